# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The two places that records come from.

# The histories of the ports in $WANTED, or of all, unsorted.
live_records() {
	[ ! -r "$files/summary" ] || run_awk live "$files/summary"
}

# What the kernel logged, and what the service added at stop. Arguments are journalctl's.
journal_records() {
	command -v journalctl >/dev/null || return 0
	journalctl --quiet --no-pager --output=cat "$@" \
		_TRANSPORT=kernel + SYSLOG_IDENTIFIER=ib-linkmon _UID=0 |
		grep -aE '^ib_linkmon: [0-9]{4}-[0-9T:.-]{21}Z [ -~]+$' | cut -d' ' -f2-
}

# unseen FILE: the records on standard input that are not in FILE.
unseen() {
	SEEN=$1 run_awk unseen
}
