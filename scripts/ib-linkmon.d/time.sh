# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Times as people type them and Slurm prints them.

# utc TEXT: prints it as records begin, to the second; fails with the cause.
utc() {
	text=$(TYPED=$1 run_awk time)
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
