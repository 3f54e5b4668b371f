# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Parameters, as people type them, and the findings that they bring.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

test_a_bad_number_is_refused_with_the_cause() {
	load poll_ms=250
	for bad in 99 -1 abc 5s 1e3 99999999999 '\n' '1 000'; do
		dmesg -c >/dev/null
		refused 1 'Invalid argument' put poll_ms "$bad"
		logged 'poll_ms: ".*" is not a whole number from 100 to 86400000'
	done
	same "$(cat "$P/poll_ms")" 250
	put poll_ms ' 300\r\n'
	same "$(cat "$P/poll_ms")" 300

	rmmod ib_linkmon
	refused 1 'Invalid' load history_len=0
	logged 'history_len: "0" is not a whole number from 8 to 65536'
}

test_a_new_poll_ms_applies_at_once() {
	sim add hca quiet
	load poll_ms=3600000
	sim hca down
	put poll_ms 100
	eventually file_is hca/1 state '1: DOWN'
}

test_a_list_as_people_type_it() {
	sim add mlx5_0
	sim add mlx5_1 speed=32
	load grace_s=0
	put expect ' MLX5_0@200 ,\r\n\tmlx5_1@200G,\r\n'
	same "$(cat "$P/expect")" 'MLX5_0@200,mlx5_1@200G'
	verdict_is 'CRITICAL critical:mlx5_1/1:below_expected'
	put expect '\n'
	verdict_is OK
}

test_a_bad_list_leaves_the_old_one() {
	load expect=good
	for bad in a@fast a/0 a+0 a@99999999999 'a;b' "$(seq 100 502 | sed 's/^/device/' | tr '\n' ,)"; do
		dmesg -c >/dev/null
		refused 1 'Invalid argument' put expect "fine,$bad"
		logged 'expect: (entry "a.*": .+|the list has 40.. bytes)'
	done
	same "$(cat "$P/expect")" good
}

test_remember_catches_what_a_reboot_would_hide() {
	sim add narrow pci="$CARD"
	sim add dead
	sim add absent speed=128
	sim add spare down
	load
	saved=$(cat "$P/remember")
	same "$saved" "absent/1@400,dead/1@200,$CARD/1@200"

	rmmod ib_linkmon
	sim narrow width=16
	sim dead down
	sim del absent
	load grace_s=0
	verdict_is 'OK info:dead/1:unused info:spare/1:unused'
	put remember "$saved\n"
	verdict_is 'CRITICAL critical:dead/1:link_down critical:absent/1@400:missing warning:narrow/1:degraded info:spare/1:unused'
	same "$(cat "$P/remember")" "dead/1@200,$CARD/1@200,absent/1@400"

	put forget 'absent dead narrow'
	verdict_is 'OK info:dead/1:unused info:spare/1:unused'
	same "$(cat "$P/remember")" "$CARD/1@100"
}

test_memory_reaches_a_late_device_and_survives_its_rename() {
	load remember=hca/1@400
	sim add hca
	eventually verdict_is 'WARNING warning:hca/1:degraded'
	rdma dev set hca name other
	verdict_is 'WARNING warning:other/1:degraded'
	same "$(cat "$P/remember")" other/1@400
}

test_remember_is_whole_or_an_error() {
	sim add a_name_that_is_long_enough_to_fill_the_list_with_few_ports ports=70
	load history_len=8
	eventually grep -q '70 of 70' "$D/health"
	refused 1 'too long' cat "$P/remember"
	logged 'remember: the ports in use do not fit in 4000 bytes'
	same "$(grep -c '^port ' "$D/memory")" 70
}

test_an_ignored_port_is_left_alone() {
	sim add hca ports=2
	sim hca/2 down
	load expect=hca ignore=hca/2 grace_s=0 poll_ms=100
	sim hca/2 flap=3:1000 down
	await_calls hca/1 queries 5
	same "$(calls hca/2 calls)" 0
	file_is hca/2 rate 'unknown (ignored)'
	verdict_is OK
	put ignore '\n'
	eventually verdict_is 'CRITICAL critical:hca/2:link_down'
}

test_no_device_is_unknown_or_missing() {
	load grace_s=3600
	verdict_is UNKNOWN
	put expect 'mlx5_*@200+2'
	verdict_is 'WARNING warning:mlx5_*@200+2:missing'
	put grace_s 0
	verdict_is 'CRITICAL critical:mlx5_*@200+2:missing'
	sim add mlx5_0 ports=2
	eventually verdict_is OK
}

test_flapping_clears_with_time_alone_on_a_gone_device() {
	sim add hca
	load
	sim hca flap=3:60000
	eventually verdict_is 'CRITICAL critical:hca/1:flapping'
	sim del hca
	put flap_window_s 3
	eventually verdict_is 'WARNING warning:hca/1:device_gone'
	eventually logged 'hca/1 health .* findings=device_gone$'
}

test_ack_and_forget_name_what_they_did_not_find() {
	sim add hca
	load
	for parameter in ack forget; do
		refused 1 'No such file' put $parameter typo
		logged "$parameter: nothing matches \"typo\""
	done
}

test_one_of_a_guest_s_eight_functions_sticks_in_init() {
	for n in 0 1 2 3 4 5 6 7; do
		sim add mlx5_$n
	done
	load grace_s=0
	sim mlx5_5 init
	eventually verdict_is 'CRITICAL critical:mlx5_5/1:no_subnet_manager warning:mlx5_5/1:dropped'
}

test_an_unprovisioned_ethernet_port_is_fine() {
	nic eth0
	ip link add eth1 type simnic
	sim add roce kind=roce ports=2
	sim roce/1 netdev=eth0
	sim roce/2 netdev=eth1
	load grace_s=0
	verdict_is 'OK info:roce/2:disabled'
}
