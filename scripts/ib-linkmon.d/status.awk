# SPDX-License-Identifier: GPL-2.0
# Given summary and health, presents the wanted ports in one STYLE.

BEGIN {
	choosing = read_wanted()
	style = ENVIRON["STYLE"]
	colours["OK"] = 32
	colours["WARNING"] = colours["warning"] = 33
	colours["CRITICAL"] = colours["critical"] = 31
}

NR == 1 { header = $0; next }
NR == FNR {
	if (!choosing || is_wanted($1)) {
		ports[++port_count] = $1
		rows[port_count] = $0
		shown[$1]
	}
	next
}
FNR == 1 { verdict = $1; headline = $0; next }
!choosing || $2 in shown {
	findings[++finding_count] = $0
	if (!($2 in severity))
		severity[$2] = $1
}

END {
	refuse_unfound()
	if (style == "json")
		print_json()
	else if (style == "brief")
		print_brief()
	else
		print_table()
}

function paint(text, as) {
	return ENVIRON["COLOUR"] && as in colours ? "\033[" colours[as] "m" text "\033[0m" : text
}

function print_table(    i, key, count) {
	print header
	for (i = 1; i <= port_count; i++)
		print paint(rows[i], severity[ports[i]])
	for (i = 1; choosing && i <= port_count; i++) {
		print ""
		count = read_status(ports[i])
		for (key = 1; key <= count; key++)
			print keys[key] ": " status[keys[key]]
	}
	if (!choosing)
		print "\n" paint(headline, verdict)
	else if (finding_count)
		print ""
	for (i = 1; i <= finding_count; i++)
		print paint(findings[i], substr(findings[i], 1, index(findings[i], " ") - 1))
}

# Nothing that differs between two hosts in the same condition.
function print_brief(    i, words, seen) {
	print paint(verdict, verdict)
	for (i = 1; i <= port_count; i++)
		print_brief_row(rows[i])
	for (i = 1; i <= finding_count; i++) {
		split(findings[i], words, /:? /)
		if (!(words[2] in shown) && !seen[words[1], words[3]]++)
			print words[1], words[3]
	}
}

function print_brief_row(row,    cells, count) {
	count = split(row, cells, /  +/)
	print cells[1], cells[2], cells[4], cells[count]
}

function quote(text) {
	gsub(/[\\"]/, "\\\\&", text)
	return "\"" text "\""
}

function json_value(key, value) {
	if (value ~ /^(none|unknown)( \(|$)/)
		return "null"
	return key ~ /(_mbps|_ms|_s|lid)$|^(mtu|drops|raw_.*)$/ ? value : quote(value)
}

function print_json(    i, key, count, words, line, separator) {
	printf "{\"health\": %s, \"summary\": %s,\n \"findings\": [", quote(verdict), quote(headline)
	for (i = 1; i <= finding_count; i++) {
		split(findings[i], words, /:? /)
		printf "%s\n  {\"severity\": %s, \"port\": %s, \"code\": %s, \"text\": %s}",
			(i > 1 ? "," : ""), quote(words[1]), quote(words[2]), quote(words[3]),
			quote(substr(findings[i], index(findings[i], words[3] ": ") + length(words[3]) + 2))
	}
	printf "],\n \"ports\": ["
	for (i = 1; i <= port_count; i++) {
		if (!(count = read_status(ports[i])))
			continue
		line = ""
		for (key = 1; key <= count; key++)
			line = line (key > 1 ? ", \"" : "{\"") keys[key] "\": " json_value(keys[key], status[keys[key]])
		printf "%s\n  %s}", separator, line
		separator = ","
	}
	print "]}"
}
