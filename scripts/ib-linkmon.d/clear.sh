# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon ack and forget. The module parses and matches the list.

no_options "$@"
[ $# -gt 0 ] || misuse "$command which ports? '*' is all of them"
need_module
need_root

# One entry a write, so that a mistyped one cannot hide behind one that matches.
set -f
code=0
IFS=", $tab$(printf '\r\n.')"
IFS=${IFS%.}
# shellcheck disable=SC2048 # entries may be separated as in any list
for entry in $*; do
	[ -n "$entry" ] || continue
	{ printf %s "$entry" >"$module/parameters/$command"; } 2>/dev/null && continue
	cause=$(dmesg | sed -n "s/.*ib_linkmon: $command: //p" | tail -n 1)
	note "$command: ${cause:-the module refused $entry}"
	code=2
done

read -r verdict <"$module/health"
case $verdict in WARNING* | CRITICAL*) note "still $verdict" ;; esac
exit $code
