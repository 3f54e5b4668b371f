# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Slow, failing and hanging adapters, and what we cost a healthy one.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

test_steady_ports_cost_two_calls_a_poll() {
	sim add hca ports=2
	sim hca/2 down
	load poll_ms=200
	eventually has_calls hca/2 counter_mads 2
	clock
	from_ms=$now_ms
	sim hca zero
	await_calls hca/1 queries 10
	for port in 1 2; do
		made=$(calls hca/$port calls)
		clock
		between "$made" 16 $((2 * (now_ms - from_ms + 10) / 200 + 2)) "calls to port $port"
		same "$(calls hca/$port info_mads)" 0
	done
}

test_a_refusing_adapter_is_asked_once() {
	for how in 1 2 3; do
		sim add bridge$how width=16 refuse_mad=$how
	done
	load poll_ms=100
	await_calls bridge3/1 queries 10
	for how in 1 2 3; do
		same "$(calls bridge$how/1 counter_mads) $(calls bridge$how/1 info_mads)" '1 1'
		omits "$(show bridge$how/1 counters)" '[0-9]$'
		status_is bridge$how/1 width_enabled unknown
	done
	verdict_is OK
}

test_zeros_that_nothing_measured_are_unknown() {
	nic eth0
	nic eth1
	sim add irdma0 kind=iwarp netdev=eth0
	sim add mlx4_0 kind=mlx4_roce netdev=eth1
	sim add sf subfunction
	load
	for port in irdma0/1 mlx4_0/1 sf/1; do
		same "$(show $port counters | grep -v ^port_rcv_errors | grep -c ': unknown$')" 11
		same "$(calls $port counter_mads)" 0
	done
	# On Ethernet that one is the netdev's count of bad frames.
	file_has sf/1 counters '^port_rcv_errors: unknown$'
}

# libibmad wrote these attributes and the expectations; sysfs reads the counters a third way.
test_layouts_agree_with_libibmad_and_sysfs() {
	sim add hca
	while read -r word key value; do
		if [ "$word" != - ]; then
			sim hca "$word"
			[ ! -d "$D" ] || rmmod ib_linkmon
			load
		fi
		if [ -e "/sys/class/infiniband/hca/ports/1/counters/$key" ]; then
			eventually file_has hca/1 counters "^$key: 0 hardware=$value\$"
			same "$(cat "/sys/class/infiniband/hca/ports/1/counters/$key")" "$value"
		else
			eventually status_is hca/1 "$key" "$value"
		fi
		echo "$key"
	done </bin/mad-vectors.txt >/tmp/checked
	same "$(sort -u /tmp/checked | wc -l)" 16
}

test_totals_survive_a_reset() {
	sim add hca symbol_errors=1000
	load poll_ms=100
	sim hca symbol_errors=200
	eventually file_has hca/1 counters '^symbol_error: 200 hardware=1200$'
	sim hca reset_counters symbol_errors=5
	eventually file_has hca/1 counters '^symbol_error: 205 hardware=5$'
	eventually verdict_is 'WARNING warning:hca/1:link_errors'
}

test_a_hang_blocks_no_reader_and_no_other_device() {
	sim add stuck ports=2
	sim add fine
	load poll_ms=200
	sim stuck hang
	for file in state phys_state rate; do
		eventually file_is stuck/2 $file 'unknown (the device does not answer)'
	done
	refused 124 '' timeout 1 sh -c 'cat /sys/class/infiniband/stuck/ports/1/state >/dev/null 2>&1 & wait'
	grep -r . "$D" >/dev/null
	sim fine quiet width=16
	eventually verdict_is \
		'CRITICAL critical:stuck/1:unresponsive critical:stuck/2:unresponsive warning:fine/1:degraded'
	sim stuck hang=0
	eventually verdict_is 'WARNING warning:fine/1:degraded'
	status_is stuck/1 drops 0
}

# Many ports make the end of unloading long enough to be seen.
test_unloading_never_makes_a_healthy_host_critical() {
	sim add hca ports=60
	for _ in 1 2 3; do
		load expect=hca/1 grace_s=0 history_len=8
		eventually verdict_is OK
		rmmod ib_linkmon &
		while read -r verdict </sys/module/ib_linkmon/health; do
			echo "$verdict"
		done >/tmp/verdicts 2>/dev/null
		wait $!
		omits "$(cat /tmp/verdicts)" CRITICAL
	done
}

test_loading_does_not_wait_for_a_hang() {
	sim add stuck
	sim stuck hang
	load expect=stuck/2 grace_s=0 &
	until read -r verdict </sys/module/ib_linkmon/health; do kill -0 $!; done 2>/dev/null
	same "$verdict" 'UNKNOWN the module is loading or unloading'
	wait $!
	eventually file_has stuck/1 history ' added .* state=unknown'
	sim stuck hang=0
	eventually file_has stuck/1 history ' added .* state=ACTIVE'
}

test_removal_waits_for_the_call_in_flight() {
	sim add stuck
	load poll_ms=100
	sim stuck hang
	eventually file_is stuck/1 state 'unknown (the device does not answer)'
	sim del stuck &
	eventually file_is stuck/1 state 'unknown (the device is gone)'
	kill -0 $!
	sim stuck hang=0
	wait $!
}

test_failing_queries_are_retried_alone() {
	sim add hca
	load poll_ms=100
	sim hca fail=110
	eventually file_is hca/1 rate 'unknown (query failed with error -110)'
	sim hca zero
	eventually verdict_is 'CRITICAL critical:hca/1:unresponsive'
	between "$(calls hca/1 queries)" 5 13
	same "$(calls hca/1 counter_mads)" 0
}

test_a_wedged_rtnl_stops_nothing() {
	nic eth0
	sim add roce kind=mlx4_roce netdev=eth0
	load poll_ms=100
	sim nic eth0 hold_rtnl_ms=8000 &
	await_calls roce/1 calls 5
	sim nic eth0 carrier=0
	eventually file_is roce/1 state '1: DOWN'
	kill -0 $!
	wait $!
	omits "$(show roce/1 history)" unresponsive
}

# survives_a_flash NETDEV: of eth0's firmware, while a port is read from NETDEV.
survives_a_flash() {
	(sim nic eth0 flash_ms=1) || skip 'this kernel has no netdev instance lock'
	sim add roce kind=mlx4_roce "netdev=$1"
	load poll_ms=100
	eventually verdict_is OK
	sim nic eth0 flash_ms=10000 &
	await_calls roce/1 calls 3
	sim roce event=lid
	# A sampler that waited for the lock, holding RTNL, would make no more calls.
	await_calls roce/1 calls 10
	kill -0 $!
	wait $!
	verdict_is OK
}

test_a_firmware_update_does_not_make_us_hold_rtnl() {
	nic eth0
	survives_a_flash eth0
}

test_nor_does_one_below_a_vlan_on_a_bond() {
	needs 8021q
	nic eth0
	nic eth1
	form_bond
	ip link add link bond0 name bond0.100 up type vlan id 100
	survives_a_flash bond0.100
}

test_a_driver_with_nothing_to_tell_is_not_woken() {
	nic eth0 igb carrier=0
	rxe rxe0 eth0
	load
	file_is rxe0/1 phys_state '2: Polling'
	omits "$(dmesg)" WARNING
}

test_a_driver_that_logs_each_question_is_not_pestered() {
	nic eth0 speed=0
	nic eth1 carrier=0 refuses_reason
	sim add a kind=mlx4_roce netdev=eth0
	sim add b kind=mlx4_roce netdev=eth1
	load poll_ms=100
	await_calls a/1 calls 50
	between "$(dmesg | grep -c 'speed is not recognised')" 2 5 'questions about the speed'
	same "$(dmesg | grep -c 'refuses to give a reason')" 1
}

test_ndr_that_an_old_driver_calls_qdr() {
	info=00000000000000000000000000000000000000000000c0000000000000131302
	sim add hca speed=4 "port_info=${info}7000004700000000000000000000000000000000000000000000000004308f0f"
	load
	file_is hca/1 rate '400 Gb/sec (4X NDR)'
	omits "$(show hca/1 history)" QDR
}

test_a_fatal_event_marks_every_port_until_ack() {
	sim add hca ports=2
	load
	sim hca/1 event=fatal
	eventually verdict_is 'CRITICAL critical:hca/1:device_fatal critical:hca/2:device_fatal'
	eventually logged 'hca/2 fatal '
	put ack hca
	verdict_is OK
}
