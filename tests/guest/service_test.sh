# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon serve.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

HOOKS=/etc/ib-linkmon/hooks.d

# The store's own records of a port, each once, equal its history.
is_stored() {
	same "$(cat $STORE/*.log | grep " $1 [a-z_]* seq=")" "$(show "$1" history)"
}

said_once() {
	same "$(grep -c "$1" /tmp/service.log)" 1
}

# hook NAME COMMANDS
hook() {
	mkdir -p $HOOKS
	printf '#!/bin/sh\n%s\n' "$2" >"$HOOKS/$1"
	chmod 755 "$HOOKS/$1"
}

test_it_stores_what_came_before_it_and_what_it_missed() {
	sim add hca ports=2
	load events_len=64
	sim hca flap=20:30000
	serve
	eventually is_stored hca/1
	kill -9 "$service"
	sim hca flap=20:30000
	printf '2027-01-02T03:12:00.000000Z hca/1 down seq=999 uptime=9.000000 count=12' >>$STORE/current.log
	serve
	sim hca down
	eventually file_has hca/2 history 'link_down,flapping$'
	eventually is_stored hca/1
	eventually is_stored hca/2
	said_once 'torn line'
	refused 1 'already running' ib-linkmon serve
	stop_serving
}

test_what_the_module_has_lost_too_is_named() {
	sim add hca
	load events_len=64 history_len=8
	serve
	kill -STOP "$service"
	for _ in $(seq 100); do
		echo hca >"$P/ack"
	done
	kill -CONT "$service"
	eventually grep -q ' ack seq=101 ' $STORE/current.log
	ib-linkmon history hca >/tmp/history
	same "$(awk '$3 == "skipped" { lost += substr($5, 9) } $4 ~ /^seq=/ { kept++ } END { print lost + kept }' /tmp/history)" 101
	same "$(grep -c ' ack ' /tmp/history)" 64
}

test_it_follows_reloads_and_renames_and_pins_nothing() {
	sim add hca
	serve
	for load in 1 2 3; do
		load
		sim hca flap=1:50000
		eventually sh -c "[ \$(cat $STORE/*.log | grep -c ' hca/1 active ') = $load ]"
		eventually grep -q " flap_peak=$load " /var/lib/ib-linkmon/memory
		eventually sh -c "tail -n 1 $D/events | grep -qFf - $STORE/current.log"
		module unload
	done
	load
	rdma dev set hca name other
	eventually grep -q ' other/1 renamed ' $STORE/current.log
	eventually grep -q '/1 health .* findings=flapping' $STORE/current.log
	stop_serving
	serve
	same "$(cat $STORE/*.log | grep -c '/1 added ')" 4
	ib-linkmon history >/tmp/history 2>/tmp/coverage
	same "$(grep -c ' hca/1 down ' /tmp/history) $(grep -c skipped /tmp/history)" '3 0'
	same "$(awk '$2 == "other/1" { print $3 }' /tmp/history | sort | xargs)" 'added health renamed'
	same "$(grep -c 'recorded from' /tmp/coverage)" 4
	omits "$(cat /tmp/coverage)" crash
}

test_a_name_that_is_used_again_keeps_the_ports_apart() {
	sim add a
	sim add c
	load
	sim c flap=1:50000
	eventually file_has c/1 history 'findings=dropped$'
	rdma dev set a name b
	rdma dev set c name a
	for _ in alone with_the_service after_its_restart; do
		same "$(ib-linkmon history a 2>/dev/null)" "$(show a/1 history)"
		same "$(ib-linkmon history b 2>/dev/null)" "$(show b/1 history)"
		[ -z "${service:-}" ] || stop_serving
		serve
	done
	same "$(cat $STORE/*.log | grep -c '/1 [a-z_]* seq=')" "$(cat "$D"/devices/*/ports/1/history | wc -l)"
}

test_hung_firmware_does_not_stop_it() {
	sim add stuck
	sim add well
	load poll_ms=100
	serve
	sim stuck hang
	eventually file_is stuck/1 state 'unknown (the device does not answer)'
	sim well down
	eventually grep -q ' well/1 down ' $STORE/current.log
	stop_serving
}

test_a_full_disk_loses_nothing_and_is_reported_once() {
	mkdir -p $STORE
	mount -t tmpfs -o size=64k tmpfs $STORE
	sim add hca
	load
	serve
	trap 'kill -9 $service; umount -l $STORE' EXIT
	cat /dev/zero >$STORE/filler 2>/dev/null || :
	sim hca flap=30:30000
	eventually status_is hca/1 drops 30
	eventually said_once 'No space left'
	same "$(ib-linkmon history hca | drops_in)" 30
	refused 0 'store is not up to date' user ib-linkmon history
	rm $STORE/filler
	eventually is_stored hca/1
	said_once 'No space left'
}

test_a_deleted_store_begins_again() {
	sim add hca
	load
	serve
	rm -r $STORE
	sim hca down
	eventually grep -q ' hca/1 down ' $STORE/current.log
	contains "$(head -n 1 $STORE/current.log)" ' - store .* format=1 load='
}

test_any_user_can_read_and_none_can_block() {
	sim add hca
	load
	serve
	user ib-linkmon history --follow hca >/tmp/followed &
	eventually grep -q added /tmp/followed
	sim hca down
	eventually grep -q ' health ' /tmp/followed
	same "$(cat /tmp/followed)" "$(show hca/1 history)"
	eventually refused 2 '^critical hca/1 link_down' user ib-linkmon check
	eventually refused 0 '^hca/1 DOWN none link_down$' user ib-linkmon status --brief hca
	same "$(user ib-linkmon history hca)" "$(show hca/1 history)"
	contains "$(user ib-linkmon timeline)" '^hca/1 \| *=+X_*\|$'
	refused 1 'needs root' user ib-linkmon ack hca
	refused 2 'ermission denied' user sh -c 'exec </run/ib-linkmon/lock'

	kill -9 "$service"
	eventually refused 1 'needs root while the service is not running' user ib-linkmon status
	serve
}

test_metrics_follow_each_change() {
	sim add hca
	mkdir -p /tmp/textfiles
	serve TEXTFILE_DIR=/tmp/textfiles
	grep -qx 'ib_linkmon_up 0' /tmp/textfiles/ib_linkmon.prom
	load
	PATIENCE=10 eventually grep -qx 'ib_linkmon_health 0' /tmp/textfiles/ib_linkmon.prom
	sim hca down
	PATIENCE=10 eventually grep -qx 'ib_linkmon_health 2' /tmp/textfiles/ib_linkmon.prom
	stop_serving
	same "$(grep -v '^#' /tmp/textfiles/ib_linkmon.prom) $(ls /tmp/textfiles)" 'ib_linkmon_up 0 ib_linkmon.prom'
}

# shellcheck disable=SC2016 # the hooks expand them
test_hooks_get_the_record_and_a_storm_is_bounded() {
	: >/tmp/heard
	hook slow 'exec sleep 600'
	hook note 'echo "$IB_LINKMON_PORT $IB_LINKMON_EVENT ${IB_LINKMON_VERDICT:-$IB_LINKMON_WAS_MBPS} $IB_LINKMON_MERGED" >>/tmp/heard'
	hook note~ 'echo leftover >>/tmp/heard'
	hook anyone_s 'echo unsafe >>/tmp/heard'
	chmod 777 $HOOKS/anyone_s
	sim add hca
	load
	serve
	eventually grep -q OK /tmp/heard
	sim hca down
	eventually grep -q '^- health CRITICAL' /tmp/heard
	same "$(cat /tmp/heard)" '- health OK 0
hca/1 down 200000 0
hca/1 health CRITICAL 0
- health CRITICAL 0'

	sim hca up flap=200:20000
	eventually status_is hca/1 drops 201
	ib-linkmon ack hca
	eventually sh -c 'grep "^- health" /tmp/heard | tail -n 1 | grep -q OK'
	between "$(wc -l </tmp/heard)" 6 60 'the number of runs'
	said_once 'anyone_s is not run'
	stop_serving
}
