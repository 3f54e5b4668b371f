# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Times as people type them and Slurm prints them.

# utc TEXT: prints it as records begin, to the second; fails with the cause.
utc() {
	text=$(printf '%s\n' "$1" | sed -E -e 'y/ABCDEFGHIJKLMNOPQRSTUVWXYZ/abcdefghijklmnopqrstuvwxyz/' \
		-e 's/^[[:space:]]+|[[:space:]]+$//g' \
		-e 's/^([0-9]{8})t?([0-9]{2})([0-9]{2})([0-9]{2})$/\1 \2:\3:\4/' \
		-e 's/^([0-9]{9,10})([0-9]{3})?$/@\1/' \
		-e 's/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*( [0-9]+:[0-9:]+)?$/last &/' \
		-e 's/^([0-9]+) *(month|y|year)s?$/\1 \2 ago/; s/ y ago$/ year ago/' \
		-e 's/^(today|midnight)$/00:00/; s/^yesterday$/& 00:00/; s/^noon$/12:00/' \
		-e 's/^now *- *([0-9]+)$/\1s/' \
		-e 's/^(now *)?-? *([0-9]+) *(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)( ago)?$/\2 <\3/' \
		-e 's/<s.*/seconds ago/; s/<m.*/minutes ago/; s/<h.*/hours ago/; s/<d.*/days ago/; s/<w.*/weeks ago/')

	case $text in
	[0-9]/* | [0-9][0-9]/* | [0-9].[0-9]*.* | [0-9][0-9].[0-9]*.*)
		misuse "'$1' could be day first or month first; write it as 2027-01-31"
		;;
	# date(1) would take these for midnight, an hour or a time zone.
	'' | ? | [0-9]? | [0-9][0-9]? | [0-9][0-9][0-9]?) ;;
	*)
		seconds=$(date -d "$text" +%s 2>/dev/null) && [ ${#seconds} -le 11 ] &&
			date -u -d "@$seconds" +%FT%T && return
		;;
	esac
	misuse "'$1' is not a time; try 03:12, 2027-01-02T03:12:00 or 2h"
}
