# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon history and timeline

# shellcheck source=scripts/ib-linkmon.d/records.sh
. "$lib/records.sh"
# shellcheck source=scripts/ib-linkmon.d/time.sh
. "$lib/time.sh"

since='' until='' follow='' wanted=''
while [ $# -gt 0 ]; do
	option=$1
	shift
	case $option in --since=* | --until=*) set -- "${option#*=}" "$@" ;; esac
	case $command:${option%%=*} in
	*:--since | *:--until) [ $# -gt 0 ] || misuse "$option needs a time" ;;
	esac
	case $command:${option%%=*} in
	*:--since) since=$(utc "$1") || exit && shift ;;
	# Slurm prints "Unknown" for the end of a job that is still running.
	*:--until) { [ "$1" = Unknown ] || until=$(utc "$1"); } || exit && shift ;;
	history:--follow | history:-f) follow=yes ;;
	*) no_options "$option" && wanted="$wanted $option" ;;
	esac
done
[ -z "$follow" ] || [ -z "$until" ] || misuse '--follow has no end, so it takes no --until'

# The journal alone is worth reading if the module is absent, but not if it is merely hidden.
if [ -e "$module/health" ] || [ -n "$follow" ] || ! command -v journalctl >/dev/null; then
	need_files
fi
scratch
export WANTED="$wanted"
live_records >"$tmp/live"
now=$(date -u +%FT%T.%6NZ)

export SINCE="$since" UNTIL="$until" NOW="$now" COLUMNS
journal_records >"$tmp/journal"
{ [ ! -s "$tmp/journal" ] || unseen "$tmp/live" <"$tmp/journal"; } | sort - "$tmp/live" >"$tmp/all"
run_awk coverage "$tmp/all"
TZ=UTC run_awk "$command" "$tmp/all"

while [ -n "$follow" ] && sleep 1; do
	# Rather than fall silent when a port is renamed.
	[ -z "$wanted" ] || [ ! -r "$files/summary" ] || run_awk select "$files/summary" >/dev/null
	mv "$tmp/live" "$tmp/before"
	live_records >"$tmp/live"
	unseen "$tmp/before" <"$tmp/live" | sort | run_awk history
done
