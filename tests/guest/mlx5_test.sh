# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# InfiniBand on the kernel's own mlx5 drivers, over the emulated ConnectX.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

equals_sysfs() {
	for file in state phys_state rate; do
		file_is "$1" $file "$(sysfs "$1" $file)" || return
	done
}

test_state_and_rate_equal_sysfs() {
	cx add mlx5_0
	cx add mlx5_1 kind=old_ib
	cx add mlx5_2 kind=ib_vf
	load poll_ms=200
	for device in mlx5_0 mlx5_1 mlx5_2; do
		for link in 'width=1 speed=1:2.5 Gb/sec (1X SDR)' 'width=2 speed=16 init:56 Gb/sec (4X FDR)' \
			'width=16 speed=32 armed:50 Gb/sec (2X EDR)' 'width=2 speed=64 up:200 Gb/sec (4X HDR)'; do
			cx $device "${link%:*}"
			eventually file_is $device/1 rate "${link#*:}"
			eventually equals_sysfs $device/1
		done
		cx $device down
		eventually file_is $device/1 rate 'none (port is DOWN, Polling)'
		file_is $device/1 state "$(sysfs $device/1 state)"
	done
	status_is mlx5_0/1 firmware "$(cat /sys/class/infiniband/mlx5_0/fw_ver)"
	status_is mlx5_0/1 speed_enabled SDR,DDR,QDR,FDR,EDR,HDR
	status_is mlx5_2/1 speed_enabled unknown
}

test_xdr_on_a_multi_plane_adapter() {
	cx add mlx5_0 kind=multiplane
	[ -d /sys/class/infiniband/mlx5_0 ] || skip 'this kernel does not know ConnectX-8'
	load
	file_is mlx5_0/1 rate '800 Gb/sec (4X XDR)'
	verdict_is OK
}

test_counters_equal_sysfs() {
	cx add mlx5_0 symbol_errors=7 recoveries=3 link_downed=2 rcv_errors=70000
	cx add mlx5_1 kind=ib_vf
	load
	same "$(show mlx5_0/1 counters | sed 's/: .*hardware=\([0-9]*\).*/ \1/')" \
		"$(for name in $(show mlx5_0/1 counters | cut -d: -f1); do
			echo "$name $(sysfs mlx5_0/1 "counters/$name")"
		done)"
	file_has mlx5_0/1 counters '^symbol_error: 0 hardware=7$'
	file_has mlx5_0/1 counters '^port_rcv_errors: 0 hardware=65535 saturated$'
	same "$(show mlx5_1/1 counters | grep -c ': unknown$')" 12
}

test_1000_flaps() {
	cx add mlx5_0
	load history_len=8192 poll_ms=200
	cx mlx5_0 flap=1000:1000
	PATIENCE=600 eventually status_is mlx5_0/1 drops 1000
	eventually file_is mlx5_0/1 state '4: ACTIVE'
	await_calls mlx5_0/1 ppcnt 10
	status_is mlx5_0/1 drops 1000
	history_is_whole mlx5_0/1
}

test_history_survives_a_reload_a_rescan_and_a_crash() {
	cx add mlx5_0
	load
	survives_reload_rescan_and_crash true
}

test_a_card_that_falls_off_the_bus_is_critical() {
	cx add mlx5_0
	load poll_ms=200
	cx mlx5_0 unplug
	eventually grep -q '^CRITICAL' /sys/module/ib_linkmon/health
	cx mlx5_0 plug
	PATIENCE=120 eventually verdict_is 'WARNING warning:mlx5_0/1:device_reset'
}

test_a_hang_touches_no_neighbour() {
	cx add mlx5_0
	cx add mlx5_1
	load poll_ms=200
	cx mlx5_0 hang
	eventually file_is mlx5_0/1 state 'unknown (the device does not answer)'
	cx mlx5_1 flap=1:100000
	eventually verdict_is 'CRITICAL critical:mlx5_0/1:unresponsive warning:mlx5_1/1:dropped'
	cx mlx5_0 hang=0
	eventually verdict_is 'WARNING warning:mlx5_1/1:dropped'
}

test_refused_counters_do_not_fill_the_log() {
	cx add mlx5_0
	load poll_ms=100 phy=0
	cx mlx5_0 zero refuse=ppcnt
	await_calls mlx5_0/1 port_info 30
	same "$(calls mlx5_0/1 ppcnt)" 2
	file_has mlx5_0/1 counters '^symbol_error: 0 hardware=unknown$'
}

test_configuration_space_is_left_alone_during_a_reset() {
	cx add mlx5_0 down
	load poll_ms=100
	status_is mlx5_0/1 pcie '16 GT/s x16'
	cx mlx5_0 zero resetting up
	await_calls mlx5_0/1 port_info 20
	during=$(calls mlx5_0/1 link_status_reads)
	cx mlx5_0 resetting=0
	same "$during" 0
	eventually has_calls mlx5_0/1 link_status_reads 1
}

test_reading_files_costs_no_command() {
	cx add mlx5_0
	load poll_ms=3600000
	cx mlx5_0 zero
	grep -r . "$D" >/dev/null
	same "$(calls mlx5_0/1 commands)" 0
}

test_the_emulator_catches_each_offence() {
	cx add mlx5_0
	for how in write clear latched; do
		adapters_were_left_alone
		cx mlx5_0 offend=$how
		refused 1 'a register was written' adapters_were_left_alone
		echo 0 >"$CX/offences"
	done
}

test_crashes_and_reloads() {
	cx add mlx5_0
	load
	devlink dev reload "pci/$SLOT"
	eventually has_returned 1
	eventually verdict_is OK
	never_critical
	devlink health set "pci/$SLOT" reporter fw_fatal grace_period 0
	for crash in 1 2 3; do
		cx mlx5_0 event=fatal
		PATIENCE=90 eventually has_returned $((crash + 1))
		[ $crash = 3 ] || eventually verdict_is 'WARNING warning:mlx5_0/1:device_reset'
	done
	eventually verdict_is 'CRITICAL critical:mlx5_0/1:device_reset'
	grep -qx 'ib_linkmon_resets_total{device="mlx5_0",port="1"} 3' "$D/metrics"
}

test_a_reload_that_fails_is_critical_after_grace() {
	cx add mlx5_0
	load grace_s=2
	cx mlx5_0 refuse=init_hca
	refused 1 . devlink dev reload "pci/$SLOT"
	eventually verdict_is 'CRITICAL critical:mlx5_0/1:device_gone'
}
