# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Every row of the rate table, beside sysfs.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

test_all_45_widths_and_speeds() {
	sim add hca ports=45
	port=0
	for speed in 1:SDR:25 2:DDR:50 4:QDR:100 8:FDR10:100 16:FDR:140 32:EDR:250 64:HDR:500 \
		128:NDR:1000 256:XDR:2000; do
		for width in 1:1 16:2 2:4 4:8 8:12; do
			port=$((port + 1)) tenths=$((${speed##*:} * ${width#*:})) name=${speed#*:}
			gbps=$((tenths / 10)).$((tenths % 10))
			sim hca/$port "width=${width%:*}" "speed=${speed%%:*}"
			echo "$port ${gbps%.0} Gb/sec (${width#*:}X ${name%:*})"
		done
	done >/tmp/table
	load

	# sysfs calls a speed that it does not know SDR.
	case $(uname -r) in
	5.10.*) unknown_from=36 ;;
	6.1.*) unknown_from=41 ;;
	*) unknown_from=46 ;;
	esac
	table=$(cat /tmp/table)
	while read -r port rate; do
		eventually file_is "hca/$port" rate "$rate"
		[ "$port" -lt $unknown_from ] || rate=$(echo "$table" | sed -n "s/^$(((port - 1) % 5 + 1)) //p")
		same "$(sysfs "hca/$port" rate)" "$rate"
	done </tmp/table

	sim hca down
	eventually sh -c "! grep Gb/sec $D/summary $D/devices/hca/ports/*/rate"
}

test_states_equal_sysfs() {
	sim add hca
	load poll_ms=100
	for move in down train init armed up 'state=5 phys=6' 'down phys=3' phys=1 phys=7; do
		sim hca "$move"
		eventually file_is hca/1 phys_state "$(sysfs hca/1 phys_state)"
		eventually file_is hca/1 state "$(sysfs hca/1 state)"
	done
	sim hca phys=12
	eventually file_is hca/1 phys_state '12: unknown'
}

test_rxe_has_its_netdev_s_speed() {
	nic eth0
	rxe rxe0 eth0
	load
	for gbps in 1 2.5 10 25 40 50 100 200 400 800; do
		ip link set eth0 down
		sim nic eth0 "speed=$(awk "BEGIN { print $gbps * 1000 }")"
		ip link set eth0 up
		eventually file_is rxe0/1 rate "$gbps Gb/sec (Ethernet)"
	done
	status_is rxe0/1 netdev eth0
	status_is rxe0/1 lane_mbps none
}

test_rxe_without_carrier_is_down() {
	nic eth0 carrier=0 reason=5
	rxe rxe0 eth0
	load
	file_is rxe0/1 state '1: DOWN'
	file_is rxe0/1 phys_state '2: Polling'
	file_is rxe0/1 rate 'none (port is DOWN, Polling)'
	status_is rxe0/1 down_reason 'No cable'
	ip link set eth0 down
	eventually file_is rxe0/1 phys_state '3: Disabled'
}

test_an_unknown_ethernet_speed_is_not_invented_or_logged() {
	nic eth0 speed=0
	rxe rxe0 eth0
	sim add clock
	load poll_ms=100
	file_is rxe0/1 rate 'unknown (no speed from the netdev)'
	dmesg -c >/dev/null
	await_calls clock/1 queries 20
	# ib_core's own query after a late carrier event logs this too, but not for each poll.
	between "$(dmesg | grep -c 'speed is unknown')" 0 4 'log lines in 20 polls'
}

test_a_dead_port_keeps_no_rate_or_lids() {
	sim add hca ports=3 lid=868 sm_lid=334
	sim hca/2 down
	sim hca/3 down phys=3 lid=0xffff
	load
	same "$(sysfs hca/2 rate)" '10 Gb/sec (4X SDR)'
	file_is hca/2 rate 'none (port is DOWN, Polling)'
	file_is hca/3 rate 'none (port is DOWN, Disabled)'
	status_is hca/2 lid none
	status_is hca/2 sm_lid none
	same "$(grep -c '^ib_linkmon_rate_bytes_per_second' "$D/metrics")" 1
	verdict_is 'OK info:hca/2:unused info:hca/3:unused'
}

test_nonsense_touches_no_other_port() {
	sim add hca ports=4
	sim hca/1 width=3
	sim hca/2 speed=0x11
	sim hca/3 state=77
	load
	refused 1 'Invalid argument' sysfs hca/1 rate
	file_is hca/1 rate 'unknown (width code 0x3)'
	file_is hca/2 rate 'unknown (speed code 0x11)'
	file_is hca/3 state 'unknown (state code 77)'
	file_is hca/4 rate '200 Gb/sec (4X HDR)'
	file_is hca/4 health 'OK hca/4 is ACTIVE'
}

test_a_torn_reading_is_asked_again() {
	sim add hca
	load poll_ms=100
	sim hca torn=1
	await_calls hca/1 queries 4
	omits "$(show hca/1 history)" SDR
	sim hca unstable=1
	eventually file_is hca/1 rate 'unknown (unstable)'
}

test_omni_path() {
	sim add hfi1_0 kind=opa ports=3 speed=32
	sim hfi1_0/1 init
	sim hfi1_0/2 down phys=9
	sim hfi1_0/3 width=1
	load
	file_is hfi1_0/1 rate '100 Gb/sec (Omni-Path)'
	file_is hfi1_0/2 phys_state '9: Offline'
	file_is hfi1_0/3 rate 'unknown (1 to 3 lanes)'
	file_is hfi1_0/3 health 'WARNING hfi1_0/3 narrow_link'
	same "$(show hfi1_0/3 counters | sed -n 's/: unknown$//p' | xargs)" \
		'symbol_error port_rcv_switch_relay_errors VL15_dropped'
	file_has hfi1_0/3 counters '^link_downed: 0 hardware=0$'
	same "$(calls hfi1_0/1 counter_mads) $(calls hfi1_0/2 counter_mads)" '0 0'
	same "$(calls hfi1_0/1 info_mads)" 0
}

test_efa_is_nominal() {
	sim add efa_0 kind=efa speed=32
	load expect=efa_0@200 grace_s=0
	file_is efa_0/1 rate '100 Gb/sec (nominal)'
	verdict_is OK
}

test_a_driver_that_answers_zeros_raises_no_alarm() {
	sim add mana_0 kind=old_mana state=0 phys=0 width=0 speed=0
	sim add hca
	load
	verdict_is 'OK info:mana_0/1:invalid_reading'
	status_is mana_0/1 link_layer Unspecified
}

test_a_netdev_never_decides_an_infiniband_port() {
	ip link add ib0 type simnic
	sim add hca netdev=ib0
	load
	file_is hca/1 state '4: ACTIVE'
}
