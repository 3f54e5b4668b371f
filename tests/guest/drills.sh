# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Five faults to practise on, for the demo's four adapters. Needs lib.sh.

ADAPTERS='mlx5_0 mlx5_1 mlx5_2 mlx5_3'

replace_cable() {
	cx "${1%/*}" local=23 blame=0 status=1024 down sleep_ms=500 \
		"serial=B$(date +%M%S)" raw_ber=2e-9 rx3_uw=776 status=0 init up
}

switch_off() {
	for adapter in mlx5_0 mlx5_1 mlx5_2; do
		cx $adapter local=0 status=2 down
	done
}

switch_on() {
	for adapter in mlx5_0 mlx5_1 mlx5_2; do
		cx $adapter status=0 init up
	done
}

# Good links, and a recorder with no past.
start_afresh() {
	[ -z "${service:-}" ] || stop_serving
	# Or an interactive shell would announce that the service has ended.
	jobs >/dev/null
	cd / && eventually rmmod ib_linkmon
	rm -rf "$STORE" /var/lib/ib-linkmon /run/ib-linkmon
	for adapter in $ADAPTERS; do
		cx "$adapter" hang=0 local=0 blame=0 status=0 raw_ber=2e-9 rx3_uw=776 width=2 up
	done
	cx mlx5_2 speed=64
	load poll_ms=200
	# There is no switch to ask.
	serve ASK_PEERS=no
	eventually verdict_is OK
	eventually test -e /run/ib-linkmon/peers
	eventually file_has mlx5_2/1 history ' signal '
}

drill() {
	case ${1:-} in
	[1-5]) start_afresh ;;
	*) fail 'usage: drill 1|2|3|4|5' || return ;;
	esac
	case $1 in
	1)
		cx mlx5_2 raw_ber=4e-4 rx3_uw=76
		eventually status_is mlx5_2/1 findings optics,high_ber
		cx mlx5_2 local=2 blame=1 down sleep_ms=300 init up sleep_ms=2000 down sleep_ms=300 init up \
			sleep_ms=2000 down sleep_ms=300 init up
		eventually file_is mlx5_2/1 state '4: ACTIVE'
		echo 'A job has died, and this node has drained. Find the cause, mend it, and prove the repair.'
		;;
	2)
		switch_off
		eventually file_is mlx5_2/1 state '1: DOWN'
		echo 'Every job on this node has stopped. What should be repaired? Then return the node.'
		;;
	3)
		cx mlx5_0 event=fatal
		PATIENCE=90 eventually file_has mlx5_0/1 history ' reset '
		echo 'A job died a moment ago, but ibstat shows every link ACTIVE. What happened?'
		;;
	4)
		cx mlx5_1 sequence_errors=5000 gave_up=8
		eventually grep -q ' mlx5_1/1 transport ' "$STORE/current.log"
		echo 'A job has died of "retry exceeded". Is this node at fault?'
		;;
	5) echo 'The switch needs three restarts today. Do them so that nobody is paged and the node ends healthy.' ;;
	esac
}
