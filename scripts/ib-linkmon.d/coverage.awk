# SPDX-License-Identifier: GPL-2.0
# Given sorted records, checks the arguments against them and says when anything was recording.

BEGIN {
	choosing = read_wanted()
	since = ENVIRON["SINCE"]
	until = ENVIRON["UNTIL"] == "" ? ENVIRON["NOW"] : ENVIRON["UNTIL"] "Z"
	if (since > until) {
		note("--since is " since "Z, which is " (ENVIRON["UNTIL"] == "" ? "in the future" : "after --until"))
		exit refused = 2
	}
	loaded = (getline line <(ENVIRON["FILES"] "/summary")) > 0
}

function to_second(time) {
	return substr(time, 1, 19) "Z"
}

function end_run(end, remark) {
	if (start != "" && end >= since && start <= until) {
		spans[++span_count] = "recorded from " to_second(start > since ? start : since) " to " \
			to_second(end < until ? end : until) (end < until ? remark : "")
		if (span_count == 1 && since != "" && to_second(start) > to_second(since))
			late = 1
	} else if (start != "" && end < since && remark ~ /crash/) {
		unsure = end
	} else if (end < since) {
		unsure = ""
	}
	start = ""
}

$3 == "started" { end_run(last, ", and perhaps later: no stop was logged, as after a crash") }
{
	if (start == "")
		start = $1
	last = $1
}
$3 == "stopped" { end_run($1, "") }

$2 != "-" && (!choosing || is_wanted($2)) && $4 ~ /^seq=/ {
	# With the ring's oldest evicted and no journal to fill in, a port's story starts late.
	if (!($2 in known) && $4 != "seq=1" && $3 != "renamed" && $1 > since && !late_ports++)
		late_port = $2 " has no records before " to_second($1)
	known[$2]
}

END {
	if (refused)
		exit refused
	refuse_unfound()
	if (loaded)
		end_run(ENVIRON["NOW"], "")
	else
		end_run(last, ", and perhaps later: no stop was logged")

	if (unsure != "" && (late || !span_count))
		note("an earlier recording ends at " to_second(unsure) " with no stop, as after a crash; it may have gone on")
	if (!span_count)
		note("nothing was recorded in that interval")
	else if (late)
		note("the start of that interval was not recorded")
	for (i = 1; i <= span_count; i++)
		note(spans[i])
	if (late_ports)
		note(late_port (late_ports > 1 ? ", and so with " late_ports - 1 " more ports" : "") ": older ones were evicted")
	if (!loaded)
		note("the module is not loaded, so this is from the journal alone")
}
