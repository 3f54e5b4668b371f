# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A verdict that a scheduler can trust: memory, grace, maintenance and burn-in.
# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh
OTHER_SLOT=0000:04:00.0

gate_is_shut() {
	refused 2 "^ib_linkmon: CRITICAL.*${1:-}" user ib-linkmon check --gate
}

test_a_restart_changes_no_verdict_not_even_for_a_moment() {
	sim add flaps
	sim add crashed
	sim add dead
	sim add gone
	load grace_s=0
	serve
	sim flaps flap=5:100000
	sim crashed event=fatal
	sim dead down
	sim del gone
	before='CRITICAL critical:crashed/1:device_fatal critical:dead/1:link_down critical:flaps/1:flapping'
	before="$before critical:gone/1:device_gone warning:dead/1:dropped"
	eventually verdict_is "$before"
	stop_serving
	module unload
	gate_is_shut device_fatal
	load
	gate_is_shut device_fatal
	serve
	verdict_is "$before"
	ib-linkmon ack '*'
	ib-linkmon forget dead gone
	kill -9 "$service"
	serve
	restart
	verdict_is 'OK info:dead/1:unused'
	user ib-linkmon check --gate
}

test_a_restart_while_firmware_hangs() {
	sim add hca
	load poll_ms=100
	serve
	sim hca hang
	eventually status_is hca/1 findings unresponsive
	stop_serving
	mkdir -p /tmp/fake
	printf '#!/bin/sh\ninsmod /project/ib_linkmon.ko\n' >/tmp/fake/modprobe
	chmod +x /tmp/fake/modprobe
	PATH=/tmp/fake:$PATH module unload 2>/tmp/said
	grep -q 'gave up waiting' /tmp/said
	refused 0 'loaded again when the adapter answers' module load
	serve
	grep -q '^CRITICAL.*unresponsive' /sys/module/ib_linkmon/health
	gate_is_shut unresponsive
	sim hca hang=0
	eventually verdict_is OK
	eventually user ib-linkmon check --gate
	sim hca down
	eventually grep -q ' hca/1 down ' $STORE/current.log
}

test_a_reboot_finds_what_is_dead_slow_or_absent() {
	sim add slow pci="$CARD"
	sim add dead
	sim add absent
	sim add spare down
	load
	serve
	rmmod ib_sim
	shut_down
	insmod /project/ib_sim.ko
	load
	serve
	sim add slow pci="$CARD" width=16
	sim add dead down
	sim add spare down
	eventually verdict_is 'WARNING warning:absent/1:device_gone warning:dead/1:link_down warning:slow/1:degraded info:spare/1:unused'
	never_critical
	put grace_s 0
	verdict_is 'CRITICAL critical:absent/1:device_gone critical:dead/1:link_down warning:slow/1:degraded info:spare/1:unused'
	restart
	gate_is_shut
}

test_cards_that_moved_or_were_swapped_drain_nothing() {
	sim add used pci="$CARD" guid=1
	sim add spare pci=$OTHER_SLOT guid=2 down
	load
	serve
	shut_down
	sim del used
	sim del spare
	sim add spare pci="$CARD" guid=2 down
	sim add used pci=$OTHER_SLOT guid=1
	load grace_s=0
	serve
	verdict_is 'OK info:spare/1:unused'
	sim used flap=3:60000
	eventually status_is used/1 findings flapping
	shut_down
	sim del used
	sim add used pci=$OTHER_SLOT guid=3 speed=32
	load grace_s=0
	serve
	contains "$(cat "$D/health")" '^OK '
	file_has used~1/1 health 'another adapter has taken its place'
}

test_a_migrated_guest_s_function_and_a_clone_s_memory_raise_nothing() {
	sim add vf pci="$CARD" guid=1
	echo one >/etc/machine-id
	load
	serve
	sim del vf
	sim add vf pci=$OTHER_SLOT guid=2
	eventually verdict_is 'OK info:vf~1/1:device_gone'
	never_critical
	same "$(cat "$P/remember")" $OTHER_SLOT/1@200
	sim add absent
	eventually grep -q 'device=absent.*used=1' $MEMORY
	omits "$(cat $MEMORY)" '~|%7E'
	shut_down
	sim del absent
	echo two >/etc/machine-id
	load grace_s=0
	serve
	verdict_is OK
	grep -q 'from another machine' /tmp/service.log
}

test_a_function_given_to_a_guest_is_no_fault() {
	[ ! -d /lib/modules ] || modprobe pci-stub
	[ -d /sys/bus/pci/drivers/pci-stub ] || skip 'this kernel has no pci-stub'
	sim add hca pci="$CARD"
	load grace_s=0
	sim del hca
	verdict_is 'CRITICAL critical:hca/1:device_gone'
	[ ! -e "/sys/bus/pci/devices/$CARD/driver" ] || echo "$CARD" >"/sys/bus/pci/devices/$CARD/driver/unbind"
	echo pci-stub >"/sys/bus/pci/devices/$CARD/driver_override"
	trap 'echo $CARD >/sys/bus/pci/drivers/pci-stub/unbind' EXIT
	echo "$CARD" >/sys/bus/pci/drivers_probe
	eventually verdict_is 'UNKNOWN info:hca/1:device_gone'
}

test_1_0_0_s_memory_is_taken_in_and_a_bad_entry_loses_only_itself() {
	old=/var/lib/ib-linkmon/remember
	sim add hca width=16
	mkdir -p "${old%/*}"
	printf '\357\273\277# by hand\r\nmlx5_0/1@, HCA/1@200 # rail 0\r\nabsent/1@400,r~1/1,other/1@40\0\0\0' >$old
	cp $old /tmp/damaged
	load
	serve
	verdict_is 'WARNING warning:hca/1:degraded warning:absent/1@400:missing'
	cmp /tmp/damaged $old.damaged-*
	[ ! -e $old ]
	stop_serving
	sed -i '1i port format=1 boot=1 device=torn port=\n# a comment' $MEMORY
	sed -i 's/$/\r/' $MEMORY
	reload grace_s=0
	serve
	verdict_is 'CRITICAL critical:absent/1@400:missing warning:hca/1:degraded'
	same "$(grep -c 'is damaged' /tmp/service.log)" 2
}

test_memory_of_300_ports() {
	sim add a_long_name_for_an_adapter ports=150
	sim add a_long_name_for_another ports=150
	load history_len=8
	eventually grep -q '300 of 300' "$D/health"
	serve
	shut_down
	sim del a_long_name_for_another
	load history_len=8 grace_s=0
	serve
	same "$(grep -c '^critical a_long_name_for_another/.* device_gone: ' "$D/health") $(wc -l <"$D/health")" '150 151'
}

# shellcheck disable=SC2016 # the point is that it stays text
test_maintenance_is_recorded_and_outlasts_a_reboot() {
	sim add a
	sim add b
	load
	serve
	ib-linkmon maintenance ' 1H 30m' --reason 'leaf "3"; $(id)' a
	sim a flap=3:60000 down
	eventually verdict_is 'CRITICAL critical:a/1:link_down'
	same "$(show a/1 history | grep ' down ' | grep -vc cause=planned || :)" 0
	same "$(ib-linkmon history --json a 2>/dev/null | jq -r 'select(.event == "maintenance") | "\(.uid) \(.reason)"')" '0 leaf "3"; $(id)'
	same "$(grep ^ib_linkmon_maintenance "$D/metrics" | xargs)" 'ib_linkmon_maintenance 0 ib_linkmon_maintenance{device=a,port=1} 1'
	ib-linkmon maintenance 2h
	shut_down
	sim add new
	load
	serve
	sim a up flap=3:60000
	sim new flap=3:60000
	eventually status_is new/1 drops 3
	eventually verdict_is OK
	same "$(ib-linkmon maintenance | grep -c ' until 20')" 3
	ib-linkmon maintenance OFF
	ib-linkmon maintenance 1s b
	eventually file_has b/1 history 'ended=on_time'
	sim b flap=1:60000
	eventually verdict_is 'WARNING warning:b/1:dropped'
}

test_what_makes_no_sense_is_refused_and_changes_nothing() {
	sim add hca
	load
	for bad in '2:has no unit' 'soon:not a duration' '1M:minutes or months' '0m:from 1s to 30d' '31d:from 1s to 30d' \
		'2h ago:not a duration' '1,5h:not a duration' 'hca:not a duration'; do
		refused 2 "${bad#*:}" ib-linkmon maintenance "${bad%:*}"
	done
	refused 2 "no port is called 'typo'" ib-linkmon maintenance 1h hca typo
	refused 2 'the limit is 100' ib-linkmon maintenance 1h --reason "$(printf %0101d 0)"
	refused 1 'needs root' user ib-linkmon maintenance 1h
	refused 1 Invalid put maintenance '1h hca'
	logged 'maintenance: it must begin with whole seconds'
	refused 1 Invalid put memory 'port format=2'
	logged 'memory: a line is left out, because it is not of format 1'
	omits "$(show hca/1 history)" maintenance
	refused 3 "no finding is called 'degarded'; there are: .* degraded" ib-linkmon check --fail-on dropped,degarded
	refused 3 'needs the code' ib-linkmon check --gate --fail-on ,
	refused 3 'not a time' ib-linkmon check --since soon
}

test_burn_in_and_a_stricter_gate() {
	sim add hca
	load
	serve
	begun=$(($(date +%s) + 1))
	eventually refused 0 '^OK nothing went wrong since' user ib-linkmon check --since $begun
	refused 3 '^warning - unrecorded' ib-linkmon check --since 1h
	refused 2 'not all was recorded' ib-linkmon check --since 1h --gate
	sim hca width=16 event=lid
	eventually verdict_is 'WARNING warning:hca/1:degraded'
	user ib-linkmon check --gate --fail-on dropped
	refused 2 'CRITICAL by --fail-on degraded' user ib-linkmon check --gate --fail-on ' Dropped, DEGRADED,'
	sim hca width=2 flap=2:60000
	eventually verdict_is 'WARNING warning:hca/1:dropped'
	ib-linkmon ack hca
	verdict_is OK
	same "$(ib-linkmon check --since $begun --json | jq -c '[.health, .findings[].code] - ["link_down"]')" \
		'["CRITICAL","degraded","dropped"]'
	begun=$(($(date +%s) + 1))
	eventually refused 0 '^OK ' ib-linkmon check --since $begun
	restart
	refused 3 'nothing was recording at' ib-linkmon check --since $begun
}
