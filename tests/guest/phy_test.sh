# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Physical evidence, on the kernel's own mlx5 drivers over the emulated ConnectX.
# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

# falls WORD...: and comes back, once its reason has been read.
falls() {
	reasons=$(show mlx5_0/1 history | grep -c ' reason ' || :)
	cx mlx5_0 local=0 remote=0 blame=0 status=0 "$@" down
	eventually sh -c "[ \$(grep -c ' reason ' $D/devices/mlx5_0/ports/1/history) -gt $reasons ]"
	advice=$(show mlx5_0/1 health)
	cx mlx5_0 up
	eventually file_is mlx5_0/1 state '4: ACTIVE'
}

last_reason_has() {
	contains "$(show mlx5_0/1 history | grep ' reason ' | tail -n 1)" \
		"of_seq=$(show mlx5_0/1 history | grep ' down ' | value_of seq) $1"
}

a_case_for_each_class() {
	eventually phy_is mlx5_0/1 raw_ber '(1\.[89]|2\.0)e-9'
	falls local=2 blame=1
	last_reason_has 'class=signal local=2 blame=local raw_ber=[0-9.]+e-9 temperature_c=55.0 rx_dbm=-1.1,-1.1,-1.1,-1.1 .*serial=A1234$'
	contains "$advice" 'high bit error rate.*clean or replace the cable'
	for case in 'cable:local=23 status=1024' 'command:local=22 status=1' flow_control:local=12 peer:local=33; do
		falls "${case#*:}"
		last_reason_has "class=${case%:*} "
	done
	omits "$advice" cable
	falls local=4 remote=17
	eventually last_reason_has 'class=peer local=4 remote=17'
	omits "$(show mlx5_0/1 health)" cable
	falls local=1
	last_reason_has 'class=unknown local=1'
}

test_infiniband_has_a_case_for_each_class() {
	cx add mlx5_0
	load poll_ms=100
	a_case_for_each_class
	eventually phy_is mlx5_0/1 tx_power_dbm '[0-9].*'
	same "$(show mlx5_0/1 phy | grep -Ev '^(raw_ber|corrected_bits|fec_histogram|cable_age_s|rx_power_dbm|symbol_ber|effective_ber):' | xargs)" \
		'firmware_status: 0 (no fault) fec: RS544 effective_errors: 0 symbol_errors: 0 pause_frames: none cable_type: optical cable_vendor: ACME cable_part: XY-400 cable_serial: A1234 temperature_c: 55.0 tx_power_dbm: 0.0,0.0,0.0,0.0'
}

test_and_so_has_ethernet() {
	roce mlx5_0 eth0
	load poll_ms=100
	a_case_for_each_class
}

test_totals_equal_ethtool_s_and_survive_a_clear() {
	roce mlx5_0 eth0 raw_ber=0e-0
	cx mlx5_0 clear_phy
	load poll_ms=100
	cx mlx5_0 raw_ber=1e-7 sleep_ms=500 residue=3 pauses=5 raw_ber=0e-0
	theirs() {
		ethtool -S eth0 | sed -n "s/^ *$1: //p"
	}
	corrected=$(theirs rx_corrected_bits_phy)
	between "$corrected" 10000 1000000
	eventually phy_is mlx5_0/1 corrected_bits "$corrected"
	phy_is mlx5_0/1 effective_errors "$(theirs rx_pcs_symbol_err_phy)"
	eventually phy_is mlx5_0/1 pause_frames "$(theirs rx_pause_ctrl_phy)"
	cx mlx5_0 clear_phy residue=1
	eventually phy_is mlx5_0/1 effective_errors 4
	phy_is mlx5_0/1 corrected_bits "$corrected"
	eventually phy_is mlx5_0/1 fec_histogram '[1-9][0-9]+(,[0-9]+){15}'
}

test_a_rising_error_rate_warns_before_the_first_drop() {
	cx add mlx5_0 raw_ber=1e-7
	load poll_ms=100
	eventually file_has mlx5_0/1 history ' signal .* raw_ber=(1.0e-7|9.9e-8) '
	verdict_is OK
	cx mlx5_0 raw_ber=2e-4
	eventually verdict_is 'WARNING warning:mlx5_0/1:high_ber'
	file_has mlx5_0/1 health 'up from (1.0e-7|9.9e-8)'
	status_is mlx5_0/1 drops 0
}

test_an_optic_that_overheats() {
	cx add mlx5_0 rx3_uw=76
	load poll_ms=100
	file_has mlx5_0/1 health "optics: lane 3 receives -11.2 dBm, and the module's own limit is -10.0"
	cx mlx5_0 rx3_uw=0 temperature=80
	eventually file_has mlx5_0/1 health 'optics: its module is at 80.0 C'
	falls local=25 status=1030
	contains "$advice" 'link_down: .*module too hot.*check the cooling'
	omits "$advice" cable
	cx mlx5_0 temperature=50
	eventually verdict_is 'WARNING warning:mlx5_0/1:dropped'
	last_reason_has 'class=thermal local=25 status=1030 .*temperature_c=80.0'
	file_has mlx5_0/1 health 'check the cooling'
}

test_a_cable_with_no_partner_is_no_empty_cage() {
	cx add mlx5_0 down status=2 cable_type=3
	cx add mlx5_1 down status=1024 cable_type=4
	cx add mlx5_2 down status=39
	load poll_ms=500
	file_has mlx5_0/1 health 'unused: never linked, Polling \(firmware status 2: no partner\). A cable is in \(ACME XY-400\)'
	file_has mlx5_1/1 health 'unused: .*The cage is empty'
	phy_is mlx5_1/1 cable_type none
	eventually file_has mlx5_2/1 health '^warning .* negotiation_failing: a partner is there, but firmware says: no speed in common'
	file_has mlx5_2/1 health 'unused: .*\. A partner is there: compare'
	show mlx5_2/1 health | sed 's/^/@/'
	cx mlx5_0 cable_type=4
	eventually file_has mlx5_0/1 history ' cable seq=[0-9]+ uptime=[0-9.]+ was_serial=A1234$'
}

# Fall number N has the reason 2 + N % 8, so each line can be checked against the drops before it.
test_in_a_storm_no_reason_is_another_drop_s() {
	cx add mlx5_0 numbered
	load history_len=8192
	cx mlx5_0 flap=20:150000 flap=30:20000 flap=150:1000
	eventually status_is mlx5_0/1 drops 200
	eventually last_reason_has "class=signal local=$((2 + 200 % 8))"
	show mlx5_0/1 history | awk '$3 == "down" { falls += match($0, / count=[0-9]+/) ? substr($0, RSTART + 7) : 1; last[substr($4, 5)] = falls }
		$3 == "reason" { given++; wrong += substr($8, 7) != 2 + last[substr($6, 8)] % 8 } END { print given, wrong + 0 }' >/tmp/counts
	read -r given wrong </tmp/counts
	same "$wrong" 0
	between "$given" 5 200 'the number of reasons'
	echo "@$given reasons for 200 drops"
}

# It is no fall of the link, and leaves the last one's page as it was.
test_a_fall_to_init_gets_no_reason() {
	cx add mlx5_0 numbered
	load poll_ms=200
	eventually file_has mlx5_0/1 history ' cable '
	cx mlx5_0 flap=1:150000
	eventually last_reason_has 'class=signal local=3'
	eventually file_is mlx5_0/1 state '4: ACTIVE'
	cx mlx5_0 init sleep_ms=300 up
	eventually status_is mlx5_0/1 drops 2
	await_calls mlx5_0/1 ppcnt 10
	same "$(show mlx5_0/1 history | grep -c ' reason ')" 1
}

test_older_firmware_is_unknown_and_left_alone() {
	cx add mlx5_0 blank
	cx add mlx5_1
	cx mlx5_1 refuse=pddr
	load poll_ms=100
	for id in mlx5_0 mlx5_1; do
		cx $id flap=1:300000
		eventually status_is $id/1 findings dropped
		await_calls $id/1 port_info 10
		cx $id zero flap=1:300000
		await_calls $id/1 port_info 20
		same "$(calls $id/1 pddr)" 0
		phy_is $id/1 firmware_status unknown
		phy_is $id/1 cable_type unknown
	done
	phy_is mlx5_0/1 raw_ber unknown
}

test_a_slow_optic_is_no_hung_adapter() {
	cx add mlx5_0
	load poll_ms=100
	cx mlx5_0 module_ms=3500 temperature=60
	until phy_is mlx5_0/1 temperature_c 60.0 2>/dev/null; do
		file_is mlx5_0/1 state '4: ACTIVE'
	done
	cx mlx5_0 module_ms=0 temperature=61
	await_calls mlx5_0/1 port_info 20
	phy_is mlx5_0/1 temperature_c 60.0
	verdict_is OK
}

test_a_wide_counter_takes_over_from_a_full_one() {
	cx add mlx5_0 wide symbol_errors=70000
	load poll_ms=100
	eventually file_has mlx5_0/1 counters '^symbol_error: 0 hardware=70000$'
	cx mlx5_0 symbol_errors=500
	eventually verdict_is 'WARNING warning:mlx5_0/1:link_errors'
	file_has mlx5_0/1 counters '^symbol_error: 500 hardware=70500$'
}

test_phy_0_reads_no_register() {
	cx add mlx5_0
	roce mlx5_1 eth0
	cx mlx5_0 zero
	cx mlx5_1 zero
	load phy=0 poll_ms=100
	for id in mlx5_0 mlx5_1; do
		cx $id down sleep_ms=1200 up
		eventually status_is $id/1 findings dropped
		await_calls $id/1 commands 30
		same "$(calls $id/1 outside_reads) $(calls $id/1 pddr)" '0 0'
	done
	put phy Y
	eventually phy_is mlx5_0/1 cable_serial A1234
}

# The budget is 1.2 commands a second, which is six a poll; this leaves two of them to the service.
test_a_steady_port_costs_few_commands_and_still_sees_a_silent_change() {
	cx add mlx5_0
	load poll_ms=100
	cx mlx5_0 zero
	await_calls mlx5_0/1 port_info 44
	counts=$(cat "$CX/calls")
	between "$(echo "$counts" | value_of commands)" 100 $(($(echo "$counts" | value_of port_info) * 12 * 4 / 11 + 8)) commands
	put poll_ms 1000
	cx mlx5_0 quiet lid=77
	PATIENCE=5 eventually status_is mlx5_0/1 lid 77
}

test_addresses_and_the_mtu_under_a_live_link() {
	cx add mlx5_0
	roce mlx5_1 eth0
	ip address add 192.0.2.1/24 dev eth0
	ip address add 198.51.100.1/24 dev eth0
	gid=0000:0000:0000:0000:0000:ffff:c633:6401
	eventually grep -qs $gid /sys/class/infiniband/mlx5_1/ports/1/gids/*
	load
	status_is mlx5_0/1 pkey 0xffff
	cx mlx5_0 pkey=0x8001 event=pkey
	eventually file_has mlx5_0/1 history ' pkey .* index=0 pkey=0x8001 was=0xffff$'
	status_is mlx5_0/1 pkey "$(sysfs mlx5_0/1 pkeys/0)"
	ip address flush dev eth0 scope global
	ip address add 198.51.100.1/24 dev eth0
	ip link set eth0 mtu 9000
	eventually file_has mlx5_1/1 history " gid .* index=[23] gid=$gid was="
	eventually file_has mlx5_1/1 history " gid .* index=[45] gid=none was=$gid\$"
	eventually file_has mlx5_1/1 history ' mtu .* mtu=9000 was=1500$'
	verdict_is OK
}

test_another_driver_tells_its_fec_cable_and_crc_errors() {
	nic eth0 has_module
	sim add roce kind=roce netdev=eth0
	load poll_ms=100
	eventually phy_is roce/1 cable_serial S123
	same "$(show roce/1 phy | grep -E '^(fec|temperature_c|rx_power_dbm):' | xargs)" 'fec: RS temperature_c: 41.5 rx_power_dbm: 0.0,-3.0,-40.0,-40.0'
	sim nic eth0 crc_errors=30000
	eventually verdict_is 'WARNING warning:roce/1:link_errors'
}
