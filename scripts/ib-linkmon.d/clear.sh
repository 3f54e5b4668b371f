# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon ack and forget. The module parses and matches the list.

no_options "$@"
[ $# -gt 0 ] || misuse "$command which ports? '*' is all of them"
need_module
need_root

# In one write, since each write is a list of its own.
if ! { printf '%s,' "$@" | tr '\n' , | dd "of=$module/parameters/$command" ibs=1 obs=8192; } 2>/dev/null; then
	cause=$(dmesg | sed -n "s/.*ib_linkmon: $command: //p" | tail -n 1)
	die "$command: ${cause:-the module refused the list}"
fi
