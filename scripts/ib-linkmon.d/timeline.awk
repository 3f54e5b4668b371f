# SPDX-License-Identifier: GPL-2.0
# Given sorted records, draws a strip for each port. A cell shows the worst that happened in it.

BEGIN {
	choosing = read_wanted()
	cells = (ENVIRON["COLUMNS"] + 0 >= 60 ? ENVIRON["COLUMNS"] : 80) - 20
	until = seconds(ENVIRON["UNTIL"] == "" ? ENVIRON["NOW"] : ENVIRON["UNTIL"]) + 1

	# From nothing to the worst.
	marks = " =i_X"
	mark_of["active"] = mark_of["ACTIVE"] = mark_of["ACTIVE_DEFER"] = "="
	mark_of["link_up"] = mark_of["armed"] = mark_of["INIT"] = mark_of["ARMED"] = "i"
	mark_of["down"] = mark_of["DOWN"] = "_"
	mark_of["removed"] = mark_of["ignored"] = mark_of["no_netdev"] = mark_of["unknown"] = " "
}

# Records come in order and in bursts, so the last answer is often the next.
function seconds(time) {
	if ((time = substr(time, 1, 19)) != known_time) {
		known_time = time
		gsub(/[-T:]/, " ", time)
		known_seconds = mktime(time)
	}
	return known_seconds
}

function cell_of(time) {
	return time < since ? -1 : int((time - since) * cells / (until - since))
}

function draw(port, cell, mark) {
	if (cell >= 0 && cell < cells && index(marks, mark) > ((port, cell) in strip ? index(marks, strip[port, cell]) : 0))
		strip[port, cell] = mark
}

function change(port, to_cell, mark,    cell) {
	for (cell = from[port] < 0 ? 0 : from[port]; state[port] != " " && cell <= to_cell && cell < cells; cell++)
		draw(port, cell, state[port])
	from[port] = to_cell
	state[port] = mark
}

function stop_all(cell,    port) {
	for (port in state)
		change(port, cell, " ")
}

NR == 1 {
	since = seconds(ENVIRON["SINCE"] == "" ? $1 : ENVIRON["SINCE"])
	if (ENVIRON["SINCE"] == "" && since < until - 86400)
		since = until - 86400
	if (since >= until)
		since = until - 1
}

$3 == "started" { stop_all(last_cell) }
{ last_cell = cell_of(seconds($1) + substr($1, 20, 7)) }
$3 == "stopped" { stop_all(last_cell) }
$2 == "-" || (choosing && !is_wanted($2)) { next }

!($2 in state) {
	ports[++port_count] = $2
	state[$2] = " "
	if (length($2) > width)
		width = length($2)
}
$3 == "renamed" {
	old = value_of("was") substr($2, index($2, "/"))
	if (old in state && state[old] != " ") {
		change($2, last_cell, state[old])
		change(old, last_cell, " ")
	}
}
$3 == "health" && /unresponsive/ && state[$2] != " " {
	before_silence[$2] = state[$2]
	change($2, last_cell, " ")
}
$3 == "health" && !/unresponsive/ && $2 in before_silence {
	if (state[$2] == " ")
		change($2, last_cell, before_silence[$2])
	delete before_silence[$2]
}
$3 == "removed" || $3 == "ignored" || $3 == "no_netdev" { delete before_silence[$2] }
$3 == "down" { draw($2, last_cell, "X") }
$3 in mark_of { change($2, last_cell, mark_of[$3]) }
$3 == "added" || $3 == "skipped" { change($2, last_cell, mark_of[value_of("state")]) }
$3 == "phys" && value_of("state") == "" { change($2, last_cell, "_") }

END {
	if (!port_count)
		exit
	stop_all((getline line <(ENVIRON["FILES"] "/summary")) > 0 ? cell_of(seconds(ENVIRON["NOW"]) + 0.999) : last_cell)
	printf "%-" width "s  %-" cells - 20 "s%s\n", "", strftime("%Y-%m-%dT%H:%M:%SZ", since),
		strftime("%Y-%m-%dT%H:%M:%SZ", until)
	for (i = 1; i <= port_count; i++) {
		line = ""
		for (cell = 0; cell < cells; cell++)
			line = line ((ports[i], cell) in strip ? strip[ports[i], cell] : " ")
		if (line ~ /[^ ]/)
			printf "%-" width "s |%s|\n", ports[i], line
	}
	print "= active   i waiting for a subnet manager   _ down   X a drop   (blank) not known"
}
