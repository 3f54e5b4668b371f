# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The ways to follow what happens: events, the host's records, poll(), the log and the tracepoints.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

events_have() {
	contains "$(cat "$D/events")" "$1"
}

# logged_at LEVEL REGEX
logged_at() {
	contains "$(dmesg -r)" "^<$1>.*ib_linkmon: .*$2"
}

test_events_has_every_record_once_and_in_order() {
	sim add hca ports=2
	load history_len=8
	sim hca flap=30:60000
	for port in hca/1 hca/2; do
		eventually status_is $port drops 30
		eventually file_is $port state '4: ACTIVE'
	done
	eventually events_have ' - health .*verdict=CRITICAL findings=link_down'
	put ignore hca
	eventually events_have ' - health .*verdict=UNKNOWN'
	for port in hca/1 hca/2; do
		same "$(grep " $port " "$D/events" | tail -n 8)" "$(show $port history)"
	done
	same "$(awk '$4 != "seq=" ++seq[$2]' "$D/events")" ''
	same "$(dd bs=7 status=none "if=$D/events")" "$(cat "$D/events")"
}

# Every seq is there, or counted by a skipped line, and where none is skipped the drops add up.
follows_a_storm() {
	sim add hca
	load "events_len=$1"
	exec 3<"$D/events"
	sim hca flap=1000:1000 &
	: >/tmp/read
	while kill -0 $! 2>/dev/null; do
		sleep "$2"
		cat <&3 >>/tmp/read
	done
	eventually status_is hca/1 drops 1000
	put ignore hca
	eventually events_have ' - health .*verdict=UNKNOWN'
	cat <&3 >>/tmp/read
	awk '$3 == "skipped" { skipped += substr($5, 9); next } { lines++; last[$2] = substr($4, 5) }
		$3 == "down" { drops += match($0, / count=[0-9]+/) ? substr($0, RSTART + 7) : 1 }
		END { print last["-"] + last["hca/1"] - lines - skipped, skipped ? "skipped" : drops }' /tmp/read
}

test_a_reader_gets_all_of_a_storm() {
	same "$(follows_a_storm 2048 0.1)" '0 1000'
}

test_or_the_exact_count_of_what_it_lost() {
	same "$(follows_a_storm 64 6)" '0 skipped'
}

test_grep_and_tar_finish() {
	sim add hca
	load
	contains "$(grep -r ' added ' "$D")" '/events:.* hca/1 added '
	contains "$(tar -C "$D" -c . | tar -t)" '^\./events$'
}

test_a_read_at_the_end_returns_nothing_and_poll_wakes_for_more() {
	sim add hca
	load
	exec 3<"$D/events"
	contains "$(cat <&3)" ' hca/1 added '
	same "$(cat <&3)" ''
	# With -t, ash polls before it reads. Past 1, its status says that the time ran out.
	# shellcheck disable=SC2016 # ash expands it
	follow='read -r -t "$1" line <&3 && echo "$line"'
	clock
	from_ms=$now_ms
	busybox ash -c "$follow" ash 1 || clock
	between $((now_ms - from_ms)) 900 30000 'the time that poll() slept, in ms,'
	sim hca sleep_ms=1000 down &
	contains "$(busybox ash -c "$follow" ash 30)" ' hca/1 down seq=2 '
}

test_a_reader_that_fell_behind_is_told_how_far() {
	sim add hca
	load events_len=64
	exec 3<"$D/events"
	cat <&3 >/dev/null
	for _ in $(seq 100); do
		echo hca >"$P/ack"
	done
	cat <&3 >/tmp/read
	contains "$(head -n 1 /tmp/read)" '^[0-9T:.-]{26}Z - skipped uptime=[0-9.]+ records=36$'
	same "$(grep -c ' hca/1 ack ' /tmp/read) $(wc -l <"$D/events")" '64 64'
}

test_follow_outlives_a_reload_and_pins_nothing() {
	sim add mlx5_0
	load
	ib-linkmon history --follow mlx5_0 >/tmp/followed &
	eventually grep -q added /tmp/followed
	reload
	sim mlx5_0 down
	eventually grep -q ' health ' /tmp/followed
	kill $!
	same "$(cut -d' ' -f3 /tmp/followed | xargs)" 'added added down health'
}

test_the_host_is_judged_though_nobody_reads() {
	sim add hca
	load expect=absent grace_s=3
	eventually logged_at 3 ' - health seq=2 .* verdict=CRITICAL findings=missing$'
	events_have ' - health seq=1 .* verdict=WARNING findings=missing$'
}

test_a_step_of_the_clock_is_recorded() {
	load
	date -s "@$(($(date +%s) - 3600))" >/dev/null
	eventually events_have ' - clock seq=2 '
	date -s "@$(($(date +%s) + 3600))" >/dev/null
	between "$(grep ' clock seq=2 ' "$D/events" | value_of step_ms)" -3610000 -3600000 step_ms
}

test_health_wakes_poll_when_it_changes_and_only_then() {
	[ "$(uname -m)" = x86_64 ] || skip 'the helper is built for x86'
	sim add hca
	load poll_ms=100
	await-change /sys/module/ib_linkmon/health >/tmp/verdicts &
	eventually grep -q ^OK /tmp/verdicts
	await_calls hca/1 queries 25
	sim hca down
	eventually grep -q ^CRITICAL /tmp/verdicts
	same "$(cat /tmp/verdicts)" 'OK 1 of 1 port is ACTIVE
CRITICAL 1 of 1 port needs attention: hca/1 link_down'
	# A poller neither keeps the module from unloading nor sleeps on.
	rmmod ib_linkmon
	eventually refused 1 '' kill -0 $!
}

test_the_host_s_status_is_every_port_s() {
	sim add hca ports=2
	load
	same "$(grep -v ^reading_age_ms "$D/status")" \
		"$({ show hca/1 status && echo && show hca/2 status; } | grep -v ^reading_age_ms)"
}

test_log_lines_have_the_level_of_what_they_say() {
	sim add hca
	load
	sim hca down
	eventually logged_at 4 ' hca/1 down '
	eventually logged_at 3 ' hca/1 health .*verdict=CRITICAL'
	sim hca up
	eventually logged_at 6 ' hca/1 active '
	eventually logged_at 4 ' hca/1 health .*verdict=WARNING'
}

test_a_down_that_lasts_and_a_turn_to_critical_get_through_a_storm() {
	sim add hca
	load
	for _ in $(seq 80); do
		echo hca >"$P/ack"
	done
	sim hca down
	eventually logged ' hca/1 health .*verdict=CRITICAL'
	eventually logged ' hca/1 down seq=82 '
	between "$(dmesg | grep -c ' hca/1 ack ')" 40 70 'the acks in the log'
}

test_the_tracepoints_can_be_filtered() {
	sim add one
	sim add two
	load
	trace-cmd start -e ib_linkmon:ib_linkmon_record -f 'event == "down" && device == "two" && port == 1' \
		-e ib_linkmon:ib_linkmon_host -f 'level <= 3'
	sim one flap=1:100000
	sim two down
	eventually events_have ' - health .*verdict=CRITICAL'
	trace-cmd stop
	trace-cmd show | sed -n 's/.*ib_linkmon_[a-z]*: [^ ]* //p' | cut -d' ' -f1,2 | sort -u >/tmp/traced
	echo 0 >/sys/kernel/tracing/events/ib_linkmon/filter
	same "$(xargs </tmp/traced)" '- health two/1 down'
}
