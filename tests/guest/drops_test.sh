# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Every drop is counted once, whichever witness saw it.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

counts_exactly() {
	eventually status_is "$1" drops "$2"
	eventually file_is "$1" state '4: ACTIVE'
	sim add clock
	put poll_ms 100
	await_calls clock/1 queries 10
	status_is "$1" drops "$2"
	history_is_whole "$1"
}

test_1000_flaps_a_millisecond_apart() {
	sim add hca
	load history_len=8192
	sim hca zero flap=1000:1000
	counts_exactly hca/1 1000
	file_has hca/1 counters '^link_downed: 255 hardware=255 saturated$'
	between "$(calls hca/1 peak)" 1 30 'the most calls in a second'

	eventually sh -c "dmesg | grep ' hca/1 ' | tail -n 1 | grep ' skipped .* drops=1000 state=ACTIVE'"
	between "$(dmesg | grep -c ib_linkmon:)" 1 99 'log lines'
}

test_1000_flaps_whose_events_overtake_each_other() {
	sim add hca delay_us=500
	load history_len=8192
	sim hca flap=1000:0
	PATIENCE=120 counts_exactly hca/1 1000
	same "$(calls hca/1 overlaps)" 0
}

test_1000_carrier_toggles_under_rxe() {
	nic eth0
	rxe rxe0 eth0
	load history_len=8192
	# The carrier count alone is never critical, so the last fall lasts until it is seen.
	sim nic eth0 flap=999 carrier=0
	eventually file_is rxe0/1 state '1: DOWN'
	sim nic eth0 carrier=1
	counts_exactly rxe0/1 1000
	eventually status_is rxe0/1 findings flapping
	between "$(dmesg | grep -c ib_linkmon:)" 1 99 'log lines'
}

test_100_flaps_while_queries_fail() {
	sim add hca
	load poll_ms=200
	sim hca fail=5 flap=100:100
	eventually file_is hca/1 state 'unknown (query failed with error -5)'
	sim hca fail=0
	counts_exactly hca/1 100
}

test_err_for_down_and_err_for_init_are_one_drop() {
	sim add hca
	load
	sim hca down sleep_ms=200 init sleep_ms=200 up
	counts_exactly hca/1 1
}

test_setting_an_interface_down_is_no_fault() {
	nic eth0
	rxe rxe0 eth0
	load
	for _ in 1 2 3; do
		ip link set eth0 down
		eventually verdict_is 'UNKNOWN info:rxe0/1:disabled'
		ip link set eth0 up
		eventually verdict_is OK
	done
	counts_exactly rxe0/1 3
	same "$(show rxe0/1 history | grep -c ' down .* cause=admin')" 3
	omits "$(show rxe0/1 history)" ' health '
}

test_reconfiguring_a_driver_is_no_fault() {
	nic eth0
	sim add roce kind=roce netdev=eth0
	load poll_ms=100
	for _ in 1 2 3; do
		sim nic eth0 reconfigure_ms=400 sleep_ms=200
	done
	counts_exactly roce/1 3
	omits "$(show roce/1 history)" ' health |source=(event|reading)'
}

test_a_link_that_retrains_for_a_new_mtu_or_new_rings_is_no_loss() {
	nic eth0
	sim add roce kind=mlx4_roce netdev=eth0
	load
	sim nic eth0 train_ms=2000
	for change in 'ip link set eth0 mtu 9000' 'ethtool -G eth0 rx 4096' 'ethtool -G eth0 rx 512'; do
		$change
		eventually file_is roce/1 state '1: DOWN'
		eventually verdict_is OK
	done
	counts_exactly roce/1 3
	same "$(show roce/1 history | grep -c ' down .* cause=admin')" 3
	sim nic eth0 carrier=0
	eventually verdict_is 'CRITICAL critical:roce/1:link_down warning:roce/1:dropped'
}

test_link_down_events_tells_reconfiguration_from_a_drop() {
	nic eth0
	(sim nic eth0 counts_downs) || skip 'this kernel has no link_down_events'
	sim add roce kind=roce netdev=eth0
	load poll_ms=100
	sim nic eth0 reconfigure_ms=200 sleep_ms=300 flap=1
	counts_exactly roce/1 1
	verdict_is 'WARNING warning:roce/1:dropped'
}

test_a_link_down_events_that_lags_or_fails_adds_no_drop() {
	nic eth0
	(sim nic eth0 counts_downs downs=7) || skip 'this kernel has no link_down_events'
	sim add roce kind=mlx4_roce netdev=eth0
	load poll_ms=100
	sim nic eth0 downs_lag=1 carrier=0
	eventually file_is roce/1 state '1: DOWN'
	# Long enough for the episode to close.
	await_calls roce/1 calls 120
	for words in carrier=1 downs_lag=0 downs_lag=8 downs_lag=0; do
		sim nic eth0 $words
		sim roce event=lid
		await_calls roce/1 calls 5
	done
	counts_exactly roce/1 1
}

test_three_attempts_to_train_are_timed() {
	sim add hca
	load
	attempt='mark train sleep_ms=100 mark down sleep_ms=150'
	sim hca mark down sleep_ms=300 "$attempt $attempt $attempt" mark width=16 init sleep_ms=400 mark up
	eventually file_has hca/1 negotiations ' active '
	# shellcheck disable=SC2046 # one word for each mark
	set -- $(cat "$SIM/marks")
	training=$(($3 - $2 + $5 - $4 + $7 - $6))

	line=$(show hca/1 negotiations)
	contains "$line" ' hca/1 active attempts=3 .* link=2X-HDR rate_mbps=100000 was=4X-HDR was_mbps=200000$'
	for phase in training_ms:$training polling_ms:$(($8 - $1 - training)) init_ms:$(($9 - $8)) \
		total_ms:$(($9 - $1)); do
		between "$(echo "$line" | value_of "${phase%:*}")" $((${phase#*:} - 100)) \
			$((${phase#*:} + 100)) "${phase%:*}"
	done
}

test_the_errors_just_before_a_drop_are_recorded() {
	sim add hca
	load
	sim hca symbol_errors=5000 sleep_ms=100 down
	eventually file_has hca/1 history ' errors .* symbol_error=5000( around=drop)?$'
}

test_lid_sm_and_pkey_changes_are_recorded() {
	sim add hca
	load poll_ms=3600000
	sim hca lid=9 event=lid
	eventually file_has hca/1 history ' lid seq=2 .* lid=9 sm_lid=1$'
	sim hca sm_lid=4 event=sm
	eventually file_has hca/1 history ' sm seq=3 .* lid=9 sm_lid=4$'
	sim hca event=pkey
	eventually file_has hca/1 history ' pkey seq=4 '
}
