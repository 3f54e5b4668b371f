# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# RoCE on the kernel's own mlx5 drivers, over the emulated ConnectX.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

# drops_stay N: through several more readings.
drops_stay() {
	eventually status_is mlx5_0/1 drops "$1"
	eventually file_is mlx5_0/1 state '4: ACTIVE'
	put poll_ms 100
	await_calls mlx5_0/1 commands 20
	status_is mlx5_0/1 drops "$1"
	history_is_whole mlx5_0/1
}

reconfigure_twelve_times() {
	for n in 1 2 3 4 5 6; do
		ethtool -G eth0 rx $((256 << n % 2))
		ip link set eth0 mtu $((1500 + n))
	done
	between "$(cat /sys/class/net/eth0/carrier_down_count)" 12 100 'the carrier count'
	eventually status_is mlx5_0/1 mtu 1506
}

test_state_and_rate_equal_sysfs() {
	roce mlx5_0 eth0
	load
	for mbps in 10000 25000 40000 100000; do
		cx mlx5_0 down speed=$mbps sleep_ms=100 up
		eventually status_is mlx5_0/1 rate_mbps $mbps
		same "$(cat /sys/class/net/eth0/speed) $(sysfs mlx5_0/1 rate | cut -d' ' -f1)000" "$mbps $mbps"
		file_is mlx5_0/1 state "$(sysfs mlx5_0/1 state)"
	done
	cx mlx5_0 status=1024 down
	eventually file_is mlx5_0/1 state '1: DOWN'
	same "$(sysfs mlx5_0/1 state)" '1: DOWN'
	# Linux 5.10's driver gives no reason.
	reason=$(ethtool eth0 | sed -n 's/.*Link detected: no (\(.*\))/\1/p')
	eventually status_is mlx5_0/1 down_reason "${reason:-unknown}"
}

test_four_pulls_are_four() {
	roce mlx5_0 eth0
	load poll_ms=100
	for _ in 1 2 3 4; do
		cx mlx5_0 down
		eventually file_is mlx5_0/1 state '1: DOWN'
		cx mlx5_0 up
		eventually file_is mlx5_0/1 rate '100 Gb/sec (Ethernet)'
	done
	drops_stay 4
	same "$(show mlx5_0/1 history | grep -c ' down .* was_mbps=100000 phys=Polling$')" 4
	omits "$(show mlx5_0/1 history | grep -v ' reason ')" 'unknown|count=| rate '
}

test_1000_flaps() {
	roce mlx5_0 eth0
	load history_len=8192
	cx mlx5_0 flap=1000:1000
	drops_stay 1000
	status_is mlx5_0/1 findings flapping
}

test_a_fall_that_the_driver_missed_is_a_loss() {
	roce mlx5_0 eth0 counts_intent
	load poll_ms=100
	cx mlx5_0 quiet flap=1:0
	eventually verdict_is 'WARNING warning:mlx5_0/1:dropped'
	drops_stay 1
}

test_twelve_ring_and_mtu_changes_are_no_drops() {
	roce mlx5_0 eth0
	load poll_ms=100
	reconfigure_twelve_times
	drops_stay 0
	omits "$(show mlx5_0/1 history)" ' health '
}

test_nor_are_they_losses_in_a_guest() {
	KIND=roce_vf roce mlx5_0 eth0
	load poll_ms=100
	reconfigure_twelve_times
	await_calls mlx5_0/1 ptys 20
	omits "$(show mlx5_0/1 history)" ' health '
	same "$(calls mlx5_0/1 outside_reads)" 0
}

test_setting_down_and_up_is_no_loss_however_firmware_counts_it() {
	roce mlx5_0 eth0
	load poll_ms=100
	for intent in 0 0 1 1; do
		ip link set eth0 down
		eventually file_is mlx5_0/1 phys_state '3: Disabled'
		cx mlx5_0 counts_intent=$intent train_ms=1000
		ip link set eth0 up
		eventually verdict_is OK
	done
	drops_stay 4
	same "$(show mlx5_0/1 history | grep -c ' down .* cause=admin')" 4
}

test_history_survives_a_reload_a_rescan_and_a_crash() {
	roce mlx5_0 eth0
	load
	survives_reload_rescan_and_crash 'ip link set eth0 up'
}

test_a_steady_link_costs_only_its_registers() {
	roce mlx5_0 eth0
	load poll_ms=100
	eventually file_is mlx5_0/1 rate '100 Gb/sec (Ethernet)'
	# The driver's last carrier event may be a second late.
	await_calls mlx5_0/1 outside_reads 15
	cx mlx5_0 zero
	await_calls mlx5_0/1 outside_reads 20
	counts=$(cat "$CX/calls")
	# Each is counted on its way in, so one may not have been served yet.
	between $(($(echo "$counts" | value_of outside_reads) - $(echo "$counts" | value_of commands))) -1 1
	contains "$counts" ' ptys=0 '
}

test_a_refused_register_is_not_asked_again_and_is_no_fault() {
	roce mlx5_0 eth0
	cx mlx5_0 zero refuse=ppcnt
	load poll_ms=100
	cx mlx5_0 down sleep_ms=1500 up
	drops_stay 1
	same "$(calls mlx5_0/1 outside_reads) $(calls mlx5_0/1 pddr)" '1 0'
	verdict_is 'WARNING warning:mlx5_0/1:dropped'
}

all_three_are_unresponsive() {
	same "$(grep -c '^critical mlx5_./1 unresponsive' "$D/health") $(cut -d' ' -f1 /sys/module/ib_linkmon/health)" \
		'3 CRITICAL'
}

# A steady link, one whose reason for being down is soon asked again, and one that is hung at load.
# HANG_S=180 outlasts the driver's own time-out, twice.
test_hung_firmware_stalls_nobody() {
	roce mlx5_0 eth0
	roce mlx5_1 eth1
	roce mlx5_2 eth2
	cx mlx5_1 status=1024 down
	eventually grep -qx down /sys/class/net/eth1/operstate
	cx mlx5_2 hang
	load
	cx mlx5_0 hang
	cx mlx5_1 hang
	clock
	hung_ms=$now_ms mtu=9000
	while [ $((now_ms - hung_ms)) -lt $((${HANG_S:-22} * 1000)) ]; do
		before_ms=$now_ms mtu=$((mtu + 1))
		ip link set lo mtu $mtu
		clock
		between $((now_ms - before_ms)) 0 999 'the time that ip took, in ms,'
		[ $((now_ms - hung_ms)) -lt 17000 ] || all_three_are_unresponsive
		sleep 0.2
		clock
	done
	all_three_are_unresponsive
	for id in mlx5_0 mlx5_1 mlx5_2; do
		cx $id hang=0
	done
	eventually verdict_is 'OK info:mlx5_1/1:unused'
}

test_mlx5_core_is_neither_needed_nor_pinned() {
	[ -d /lib/modules ] || skip 'this kernel has mlx5 built in'
	same "$(modinfo -F depends /project/ib_linkmon.ko)" ib_core
	roce mlx5_0 eth0
	load poll_ms=100
	await_calls mlx5_0/1 outside_reads 2
	rmmod mlx5_ib mlx5_core
	file_is mlx5_0/1 state 'unknown (the device is gone)'
	reload
}

# The ports were in use before. Each link takes three seconds to train, every time.
test_a_whole_boot_and_routine_work_are_never_critical() {
	load poll_ms=200 "remember=$SLOT/1@100"
	put expect 'mlx5_*@100+2'
	cx add mlx5_0 kind=roce train_ms=3000
	cx add mlx5_1 kind=roce train_ms=3000
	ip link set eth0 up
	ip link set eth1 up
	eventually verdict_is OK
	reconfigure_twelve_times
	form_bond
	eventually status_is mlx5_1/1 bond_members 2/2
	eventually verdict_is OK
	ip link del bond0
	ip link set eth1 up
	devlink dev reload "pci/$SLOT"
	ip link set eth0 up
	eventually has_returned 1
	eventually verdict_is OK
	never_critical
}

test_an_interface_that_a_crash_left_down_is_nobody_s_doing() {
	roce mlx5_0 eth0
	load
	index=$(cat /sys/class/net/eth0/ifindex)
	cx mlx5_0 event=fatal
	PATIENCE=90 eventually status_is mlx5_0/1 resets 1
	[ "$(cat /sys/class/net/eth0/ifindex)" != "$index" ] || skip 'this kernel keeps the interface through a crash'
	eventually verdict_is 'WARNING warning:mlx5_0/1:disabled warning:mlx5_0/1:device_reset'
	put grace_s 0
	verdict_is 'CRITICAL critical:mlx5_0/1:disabled warning:mlx5_0/1:device_reset'
}

test_crc_errors_are_counted_as_ethtool_counts_them() {
	roce mlx5_0 eth0
	load poll_ms=100
	cx mlx5_0 rcv_errors=30000
	eventually verdict_is 'WARNING warning:mlx5_0/1:link_errors'
	file_has mlx5_0/1 counters "^port_rcv_errors: $(ethtool -S eth0 | sed -n 's/ *rx_crc_errors_phy: //p') hardware=30000\$"
}
