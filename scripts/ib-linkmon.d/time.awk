# SPDX-License-Identifier: GPL-2.0
# Rewrites the time in TYPED, as people type it and Slurm prints it, for date(1).

function seconds_in(unit) {
	if (unit ~ /^(s|secs?|seconds?)$/) return 1
	if (unit ~ /^(m|mins?|minutes?)$/) return 60
	if (unit ~ /^(h|hrs?|hours?)$/) return 3600
	if (unit ~ /^(d|days?)$/) return 86400
	if (unit ~ /^(w|weeks?)$/) return 604800
}

# The seconds in "1.5h", "now-2hours" or the module's own "4m12s"; "" if it is no such thing.
function span(text,    total, term, unit) {
	if (text ~ /^now *- *[0-9]+$/)
		text = text "s"
	sub(/^(now *)?-? */, "", text)
	sub(/ ago$/, "", text)
	while (match(text, /^[0-9]*\.?[0-9]+ *[a-z]+/)) {
		term = unit = substr(text, 1, RLENGTH)
		text = substr(text, RLENGTH + 1)
		sub(/^[0-9. ]+/, "", unit)
		if (!seconds_in(unit))
			return ""
		total += term * seconds_in(unit)
		sub(/^,? *(and )?/, "", text)
	}
	return text == "" ? total : ""
}

function for_date(text,    seconds, shape) {
	if ((seconds = span(text)) != "")
		return sprintf("%.0f seconds ago", seconds)
	if (text ~ /^[0-9]+ *(months?|y|years?)$/)
		return (text + 0) (text ~ /month/ ? " months" : " years") " ago"
	# Seconds or milliseconds since 1970, or a date and time with no punctuation.
	shape = text
	gsub(/[0-9]/, "9", shape)
	if (shape ~ /^9999999999?$|^9999999999999$/)
		return "@" substr(text, 1, 10)
	if (shape ~ /^99999999t?9999(99)?$/) {
		sub(/t/, "", text)
		return substr(text, 1, 8) " " substr(text, 9, 2) ":" substr(text, 11, 2) ":" substr(text "00", 13, 2)
	}
	if (text ~ /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*( [0-9]+:[0-9:]+)?$/)
		return "last " text
	return text in named ? named[text] : text
}

BEGIN {
	named["today"] = named["midnight"] = "00:00"
	named["yesterday"] = "yesterday 00:00"
	named["noon"] = "12:00"

	typed = tolower(ENVIRON["TYPED"])
	gsub(/^[ \t\r\n]+|[ \t\r\n]+$/, "", typed)
	print for_date(typed)
}
