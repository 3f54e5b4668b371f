# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The ib-linkmon command.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

host() {
	sim add mlx5_0 pci="$CARD"
	sim add mlx5_1 ports=2 speed=32
	sim mlx5_1/2 down
	load "$@"
}

test_status_as_text_json_and_brief() {
	host
	same "$(ib-linkmon | sed '/^$/,$d' | cut -c1-20)" "$(cut -c1-20 "$D/summary")"
	same "$(ib-linkmon | sed '1,/^$/d')" "$(cat "$D/health")"
	omits "$(ib-linkmon)" "$(printf '\033')"
	contains "$(ib-linkmon mlx5_0)" '^port: mlx5_0/1$'
	contains "$(ib-linkmon status MLX5_1/2)" '^rate: none \(port is DOWN, Polling\)$'
	same "$(ib-linkmon status --brief)" 'OK
mlx5_0/1 ACTIVE 200 Gb/sec (4X HDR) OK
mlx5_1/1 ACTIVE 100 Gb/sec (4X EDR) OK
mlx5_1/2 DOWN none unused'

	ib-linkmon status --json >/tmp/json
	same "$(jq -c '[.health, .findings[0].code, (.ports[] | [.port, .rate_mbps, .lid])]' /tmp/json)" \
		'["OK","unused",["mlx5_0/1",200000,6],["mlx5_1/1",100000,6],["mlx5_1/2",null,null]]'
	same "$(jq -r '.ports[0] | keys_unsorted[]' /tmp/json)" "$(show mlx5_0/1 status | cut -d: -f1)"
	same "$(ib-linkmon status mlx5_1, --json | jq '.ports | length')" 2
}

test_options_and_ports_in_any_order() {
	host
	same "$(ib-linkmon --brief status mlx5_0)" "$(ib-linkmon status --brief mlx5_0)"
	same "$(ib-linkmon MLX5_0,mlx5_1/2 --json | jq -c '[.ports[].port]')" '["mlx5_0/1","mlx5_1/2"]'
	same "$(ib-linkmon --since 1h history mlx5_0 2>/dev/null)" "$(show mlx5_0/1 history)"
	same "$(ib-linkmon --gate check)" "$(ib-linkmon check --gate)"
	refused 2 "no port is called 'mlx5_9'" ib-linkmon mlx5_9
	refused 2 "unknown command 'write'" ib-linkmon write report
	refused 1 'needs root' setpriv --reuid=65534 ib-linkmon mlx5_0
}

test_every_way_to_name_a_port() {
	nic none
	sim add roce0 kind=roce netdev=none
	host
	named() {
		ib-linkmon status --json "$@" | jq -r '.ports[].port' | xargs
	}
	same "$(named mlx5_1:2) $(named 'mlx5_[01]/1') $(named "${CARD#0000:}")" 'mlx5_1/2 mlx5_0/1 mlx5_1/1 mlx5_0/1'
	same "$(ib-linkmon none --json | jq -c '.ports[] | [.port, .netdev]')" '["roce0/1","none"]'
	same "$(ib-linkmon status --json mlx5_0 | jq -c '[.host, .ports[0].netdev]')" "[\"$(uname -n)\",null]"
	ib-linkmon ack none mlx5_1:1
	same "$(ib-linkmon history none "$CARD" mlx5_1:1 2>/dev/null | awk '{ print $2, $3 }' | sort | xargs)" \
		'mlx5_0/1 added mlx5_1/1 ack mlx5_1/1 added roce0/1 ack roce0/1 added'
}

test_json_of_records_and_verdicts_is_typed() {
	host
	sim mlx5_0 down
	eventually file_has mlx5_0/1 history ' health '
	same "$(ib-linkmon history --json mlx5_0 2>/dev/null | jq -c 'select(.seq > 1) |
		[.event, .was_mbps, .findings, (.uptime | type)]' | xargs -0)" \
		'["down",200000,null,"number"]
["health",null,["link_down","dropped"],"number"]'
	same "$(ib-linkmon check --json | jq -c '[.health, .findings[0].code]')" '["CRITICAL","link_down"]'
}

test_ack_and_forget_record_who_ran_them() {
	host
	ib-linkmon ack mlx5_0
	file_has mlx5_0/1 history ' ack .* uid=0$'
	[ -e /proc/self/loginuid ] || skip 'this kernel keeps no login'
	sh -c 'echo 1234 >/proc/self/loginuid && ib-linkmon forget mlx5_0'
	file_has mlx5_0/1 history ' forget .* uid=1234$'
}

test_a_read_only_sys_and_an_absent_module() {
	cd /tmp || return
	contains "$(tar -xOf "$(ib-linkmon report)" --wildcards '*/versions.txt')" 'module is not loaded'
	host
	trap 'mount -o remount,rw /sys' EXIT
	mount -o remount,ro /sys
	for command in status history timeline baseline metrics 'report /tmp/r'; do
		# shellcheck disable=SC2086 # one word for each argument
		ib-linkmon $command >/dev/null
	done
	refused 1 'read-only here' ib-linkmon ack mlx5_0
}

test_a_terminal_gets_colour() {
	host
	sim mlx5_0 down
	eventually file_is mlx5_0/1 state '1: DOWN'
	mkdir -p /dev/pts
	mount -t devpts devpts /dev/pts
	contains "$(script -qec ib-linkmon /dev/null)" "$(printf '\033')\\[31mCRITICAL"
}

test_mistakes_are_named() {
	refused 1 'module is not loaded' ib-linkmon
	host
	refused 2 "no port is called 'mlx5_9'" ib-linkmon status mlx5_0 mlx5_9
	refused 2 "no port is called 'mlx5_0/2'" ib-linkmon history mlx5_0/2
	refused 2 "unknown command 'stats'; did you mean 'status'" ib-linkmon stats
	refused 2 "unknown option '--jsno'" ib-linkmon status --jsno
	refused 2 '--since needs a time' ib-linkmon history --since
	refused 2 'whole seconds' ib-linkmon qos --interval soon
	refused 3 'takes only \[--gate' ib-linkmon check --gaet
	refused 1 'needs root' setpriv --reuid=65534 ib-linkmon
	refused 2 'nothing matches "mlx5_9"' ib-linkmon ack 'mlx5_0, mlx5_9'
	refused 2 '--interval needs whole seconds' ib-linkmon qos --interval
	refused 2 'is a directory' ib-linkmon report /tmp
	for special in /dev/null /tmp /dev/fd; do
		refused 2 'not a regular file' ib-linkmon metrics $special
	done
	refused 2 'entry "a/x": PORT must' ib-linkmon forget a/x
	for command in $(ib-linkmon --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
		contains "$(ib-linkmon "$command" --help)" "^Usage: ib-linkmon $command"
	done
	refused 1 'cannot write the output' sh -c 'ib-linkmon >/dev/full'
	same "$(ib-linkmon --version)" "ib-linkmon $(cat /sys/module/ib_linkmon/version)"
}

test_a_module_that_is_still_loading_is_not_called_absent() {
	sim add stuck
	sim stuck hang
	load &
	eventually test -d "$D/devices/stuck"
	refused 1 'still taking its first readings' ib-linkmon
	wait $!
}

test_check_and_the_gate() {
	gate='setpriv --reuid=65534 env -i /bin/ib-linkmon check --gate'
	refused 3 '^UNKNOWN .*not loaded' ib-linkmon check
	refused 0 'not loaded' sh -c "$gate"
	load
	refused 3 '^UNKNOWN no RDMA device' ib-linkmon check
	refused 0 UNKNOWN sh -c "$gate"
	sim add hca
	eventually refused 0 '^OK ' ib-linkmon check
	sim hca down
	eventually refused 2 '^critical hca/1 link_down' ib-linkmon check
	refused 2 '^ib_linkmon: CRITICAL 1 of 1 port needs attention: hca/1 link_down$' sh -c "$gate"
	sim hca up
	eventually refused 1 '^WARNING ' setpriv --reuid=65534 ib-linkmon check
	refused 0 WARNING sh -c "$gate"
	ib-linkmon ack hca/1
	verdict_is OK
}

# Counts the processes that a command starts; kernel threads can only add to it, so take the least.
forks() {
	for _ in 1 2 3; do
		read -r _ _ _ _ before </proc/loadavg
		"$@" >/dev/null 2>&1 || :
		read -r _ _ _ _ after </proc/loadavg
		echo $((after - before - 1))
	done | sort -n | head -n 1
}

test_no_command_starts_a_process_for_each_port() {
	sim add hca ports=100
	load history_len=8
	eventually grep -q '100 of 100' "$D/health"
	same "$(forks ib-linkmon check --gate)" 0
	for command in status 'status --json' check history timeline baseline 'ack *' metrics 'report /tmp/r'; do
		set -f
		# shellcheck disable=SC2086 # one word for each argument
		between "$(forks ib-linkmon $command)" 0 14 "the number of processes in $command"
	done
}

test_baseline_is_an_expect_value() {
	host grace_s=0
	same "$(ib-linkmon baseline)" "$CARD/1@200,mlx5_1/1@100"
	put expect "$(ib-linkmon baseline)"
	verdict_is 'OK info:mlx5_1/2:unused'
	sim mlx5_0 width=16 event=lid
	eventually refused 1 'faults the norm: CRITICAL .*below_expected' ib-linkmon baseline
}

test_history_merges_ports_and_says_what_it_covers() {
	host
	sim mlx5_1/1 down
	sim mlx5_0 down
	eventually status_is mlx5_0/1 drops 1
	same "$(ib-linkmon history 2>/dev/null | awk '$3 == "down" { print $2 }' | xargs)" 'mlx5_1/1 mlx5_0/1'
	same "$(ib-linkmon history mlx5_0 2>/dev/null)" "$(show mlx5_0/1 history)"
	refused 0 'recorded from .* to ' ib-linkmon history --since=1h
	refused 0 'the start of that interval was not recorded' ib-linkmon history --since 1h
	refused 0 '^ib-linkmon: nothing was recorded' ib-linkmon history --since 2d --until 1d
	refused 2 'in the future' ib-linkmon history --since 2099-01-01
}

test_times_as_people_and_slurm_write_them() {
	load
	# The message for a reversed interval shows how a time was understood.
	understood() {
		ib-linkmon history --since "$1" --until 1999-01-01 2>&1 | sed -n 's/.* is \(.*\)Z, which.*/\1/p'
	}
	for typed in 2027-01-02T03:12:00 '2027-01-02 03:12' ' 2027-01-02t03:12:00.5Z' 1798859520 \
		@1798859520 1798859520000 20270102031200 202701020312 20270102T0312 'Jan 2 2027 3:12am' \
		2027-01-02T04:12:00+01:00; do
		same "$(understood "$typed")" 2027-01-02T03:12:00
	done
	same "$(TZ=EST5 understood 2027-01-02T03:12:00)" 2027-01-02T08:12:00
	same "$(understood Yesterday)" "$(date -d yesterday +%F)T00:00:00"
	for typed in 2h -2h '2 hours' '2 Hours ago' now-2hours now-7200 120m 1h59m60s '.5h 1.5 h' \
		'1 hour and 60 minutes ago' 0d02h; do
		between $(($(date +%s) - $(date -d "$(understood "$typed")" +%s))) 7170 7230 "'$typed'"
	done
	same "$(understood 1y | cut -c1-4)" $(($(date +%Y) - 1))
	between $(($(date +%s) - $(date -d "$(understood monday)" +%s))) 0 700000 monday
	for typed in '' 5 x 1z 179885952000000000 teatime 2027-13-45 1h30 1,5h; do
		refused 2 "'$typed' is not a time" ib-linkmon history --since "$typed"
	done
	refused 2 'day first or month first' ib-linkmon history --since 01/02/2027
	ib-linkmon history --until Unknown
}

test_follow_prints_each_new_record_once() {
	host
	ib-linkmon history --follow mlx5_0 >/tmp/followed &
	eventually grep -q added /tmp/followed
	sim mlx5_1/1 down
	sim mlx5_0 down sleep_ms=100 up
	eventually grep -q 'findings=dropped$' /tmp/followed
	same "$(cat /tmp/followed)" "$(show mlx5_0/1 history)"
	rdma dev set mlx5_0 name other
	code=0
	wait $! || code=$?
	same $code 2
}

test_rails_that_fell_together_line_up() {
	host
	from=$(date +%s)
	sim mlx5_0 sleep_ms=1000 down
	sim mlx5_1/1 down
	sim mlx5_0 sleep_ms=1000 up
	eventually file_is mlx5_0/1 state '4: ACTIVE'
	ib-linkmon timeline --since $((from - 1)) >/tmp/strips
	contains "$(cat /tmp/strips)" '^mlx5_0/1 \| *=+X_+=* *\|$'
	contains "$(cat /tmp/strips)" '^mlx5_1/2 \| *_+ *\|$'
	between "$(awk '/^mlx5_.\/1/ { gap = index($0, "X") - gap } END { print gap }' /tmp/strips)" 0 2
}

test_a_strip_is_blank_where_the_state_is_not_known() {
	host poll_ms=100
	put ignore mlx5_1
	sim mlx5_0 fail=5
	eventually status_is mlx5_0/1 findings unresponsive
	await_calls mlx5_0/1 queries 3
	contains "$(ib-linkmon timeline mlx5_0)" '\| *=+ {5,}\|$'
	contains "$(ib-linkmon timeline mlx5_1/1)" '\| *=+ {40,}\|$'
	sim mlx5_0 fail=0
	await_calls mlx5_0/1 queries 15
	contains "$(ib-linkmon timeline mlx5_0)" '= {3,}=+ ?\|$'
}

test_report_finishes_while_firmware_hangs() {
	host poll_ms=100
	sim mlx5_1 hang
	cd /tmp || return
	archive=$(ib-linkmon report)
	sim mlx5_1 hang=0
	same "$(tar -xOf "$archive" --wildcards '*/mlx5_0/ports/1/rate')" '200 Gb/sec (4X HDR)'
	contains "$(tar -xOf "$archive" --wildcards '*/ibstat.txt')" 'did not end within 10 s, and was killed'
	contains "$(tar -xOf "$archive" --wildcards '*/module.txt')" 'poll_ms:100'
}

test_report_never_signals_mlxlink_and_reads_no_module() {
	roce mlx5_0 eth0
	load
	mkdir -p /tmp/mft
	cat >/tmp/mft/mlxlink <<-'END'
		#!/bin/sh
		echo "asked $*"
		until [ -e /tmp/mft/release ]; do sleep 0.1; done
		: >/tmp/mft/survived
	END
	chmod +x /tmp/mft/mlxlink
	PATH=/tmp/mft:$PATH ib-linkmon report /tmp/report.tar.gz
	: >/tmp/mft/release
	eventually test -e /tmp/mft/survived
	same "$(tar -xOf /tmp/report.tar.gz --wildcards '*/mlxlink-mlx5_0-1.txt')" "asked -d $SLOT -c -e
[mlxlink did not end within 10 s, and was left to run]"
}

# The host's fleet test feeds these lines to node_exporter and Prometheus.
test_metrics_are_published_with_or_without_the_module() {
	ib-linkmon metrics /tmp/ib.prom
	same "$(grep -v '^#' /tmp/ib.prom)" 'ib_linkmon_up 0'
	refused 1 'cannot write /nowhere/ib.prom' ib-linkmon metrics /nowhere/ib.prom

	host poll_ms=100 remember=absent/1@200
	rdma dev set mlx5_1 name 'odd "name\"'
	ib-linkmon metrics /tmp/ib.prom
	same "$(stat -c %a /tmp/ib.prom) $(grep -c '^ib_linkmon_up 1' /tmp/ib.prom)" '644 1'
	sed 's/^/@before /' /tmp/ib.prom
	sim mlx5_0 symbol_errors=1 flap=3:60000
	eventually status_is mlx5_0/1 findings flapping
	ib-linkmon metrics | sed 's/^/@after /'
}

test_a_publisher_that_fails_leaves_nothing() {
	mkdir -p /tmp/textfiles
	mount -t tmpfs -o size=4k tmpfs /tmp/textfiles
	trap 'umount /tmp/textfiles' EXIT
	ib-linkmon metrics /tmp/textfiles/ib.prom
	refused 1 'No space left' ib-linkmon metrics /tmp/textfiles/ib.prom
	same "$(ls /tmp/textfiles) $(tail -n 1 /tmp/textfiles/ib.prom)" 'ib.prom ib_linkmon_up 0'
}

test_the_scheduler_snippets() {
	snippets=/project/packaging/monitoring
	mkdir -p /tmp/slurm
	printf '#!/bin/sh\nprintf "%%s|" "$@"\n' >/tmp/slurm/scontrol
	chmod +x /tmp/slurm/scontrol
	nhc="die() { echo \"\$2\"; }; . $snippets/ib_linkmon.nhc; check_ib_linkmon"
	host
	export SLURM_JOB_ID=1
	for snippet in $snippets/slurm-prolog $snippets/npd-check "$nhc"; do
		sh -c "$snippet"
	done

	sim mlx5_0 down
	eventually refused 1 'CRITICAL' $snippets/npd-check
	refused 1 'CRITICAL' sh -c "$nhc"
	refused 1 '^update\|NodeName=n1\|State=DRAIN\|Reason=ib_linkmon: CRITICAL [^|]*\|$' \
		env "PATH=$PATH:/tmp/slurm" SLURMD_NODENAME=n1 $snippets/slurm-prolog
	refused 1 'CRITICAL' env PATH=/nowhere $snippets/npd-check
	rmmod ib_linkmon
	for snippet in $snippets/slurm-prolog $snippets/npd-check "$nhc"; do
		sh -c "$snippet"
	done
}

test_the_acceptance_script_agrees_and_can_disagree() {
	nic eth0
	rxe rxe0 eth0
	host poll_ms=3600000
	refused 0 '^[1-9][0-9] agreed, 0 differed' acceptance
	sim mlx5_0 width=16 symbol_errors=9
	refused 1 "DIFFERS  ibstat rate: ib_linkmon says '200', not '100'" acceptance mlx5_0
	refused 1 'DIFFERS  sysfs symbol_error' acceptance mlx5_0
}
