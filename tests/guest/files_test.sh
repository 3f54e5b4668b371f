# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# How the files behave, whatever they say.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

test_a_drop_and_recovery_have_true_times() {
	load
	sim add hca
	eventually file_is hca/1 state '4: ACTIVE'
	before=$(date -u +%FT%T)
	sim hca mark down sleep_ms=700 init sleep_ms=300 mark up
	eventually file_has hca/1 history ' active '
	# shellcheck disable=SC2046 # one word for each mark
	set -- $(cat "$SIM/marks")

	down=$(show hca/1 history | grep ' down ')
	contains "$down" ' source=event was=4X-HDR was_mbps=200000'
	same "$(printf '%s\n' "$before" "$down" "$(date -u +%FT%T)~" | sort | sed -n 2p)" "$down"
	between "$(echo "$down" | value_of uptime | sed 's/\.\(...\).*/\1/')" "$1" $(($1 + 100))
	between "$(show hca/1 history | value_of outage_ms)" $(($2 - $1 - 100)) $(($2 - $1 + 100))
	status_is hca/1 drops 1
}

test_a_silent_change_is_found_by_polling() {
	sim add hca quiet
	load poll_ms=300
	sim hca down
	eventually file_has hca/1 history ' down .* within_ms=[0-9]+ source=reading'
}

test_any_buffer_size_reads_the_same() {
	sim add hca
	load
	sim hca flap=3:60000
	eventually status_is hca/1 drops 3
	eventually status_is hca/1 findings flapping
	eventually file_has hca/1 counters '^link_downed: 3 '
	for file in state phys_state rate history negotiations counters; do
		same "$(dd bs=1 status=none "if=$D/devices/hca/ports/1/$file")" "$(show hca/1 $file)"
	done
	same "$(show hca/1 history | sort)" "$(show hca/1 history)"
}

test_one_open_file_is_one_view() {
	sim add hca
	load
	exec 3<"$D/devices/hca/ports/1/status"
	read -r _ <&3
	sim hca down
	eventually file_is hca/1 state '1: DOWN'
	contains "$(cat <&3)" '^state: 4: ACTIVE$'
}

test_reads_make_no_call() {
	sim add hca ports=2
	load poll_ms=3600000
	eventually has_calls hca/2 counter_mads 1
	sim hca zero
	grep -r . "$D" >/dev/null
	cat /sys/module/ib_linkmon/health "$P/remember" >/dev/null
	same "$(calls hca/1 calls) $(calls hca/2 calls)" '0 0'
	same "$(find "$D" -type f ! -perm 0444)" ''
}

test_the_ring_evicts_and_the_totals_do_not() {
	sim add hca
	load history_len=8
	sim hca flap=10:60000
	eventually status_is hca/1 drops 10
	same "$(show hca/1 history | wc -l)" 8
	omits "$(show hca/1 history)" ' seq=1 '
}

test_the_verdict_needs_no_root() {
	sim add hca
	load
	same "$(setpriv --reuid=65534 cat /sys/module/ib_linkmon/health)" "$(head -n 1 "$D/health")"
}

test_summary_fits_100_columns() {
	sim add mlx5_bond_10 kind=opa ports=2 speed=32
	load
	sim mlx5_bond_10/2 train
	eventually grep -q Training "$D/summary"
	between "$(wc -L <"$D/summary")" 60 100
}

test_the_log_and_the_tracepoint_say_what_history_does() {
	sim add hca
	load
	trace-cmd start -e ib_linkmon:ib_linkmon_record
	sim hca down sleep_ms=100 train sleep_ms=300 init sleep_ms=100 up
	eventually file_has hca/1 history ' phys '
	eventually file_has hca/1 history 'findings=dropped$'
	eventually logged 'findings=dropped$'
	same "$(trace-cmd show | sed -n 's/.*ib_linkmon_record: //p')" "$(show hca/1 history | sed 1d)"
	trace-cmd stop
	same "$(dmesg | sed -n 's/.*ib_linkmon: \(.* hca\/1 \)/\1/p')" \
		"$(show hca/1 history | grep -v ' phys seq')"

	rmmod ib_linkmon
	logged 'Z - started uptime=[0-9.]+ format=1 version='
	logged 'Z - stopped '
	omits "$(dmesg)" ' removed '
}

# docs/files.md has a heading for each file, and a table row for each key and parameter.
test_the_reference_matches_the_module() {
	sim add hca
	load
	# shellcheck disable=SC2016 # Markdown
	rows() {
		sed -n "/^## $2/,/^## [^$3]/"'s/^| \(`[^|]*`\) |.*/\1/p' "/project/docs/$1" |
			tr -d '`,' | tr ' ' '\n' | sort -u
	}
	same "$(rows files.md Layout L)" "$(find "$D" -type f | sed 's|.*/||' | sort -u)"
	same "$(rows files.md status s)" "$(show hca/1 status | cut -d: -f1 | sort)"
	same "$(rows files.md phy p)" "$(show hca/1 phy | cut -d: -f1 | sort)"
	same "$(rows parameters.md Parameters P)" "$(find "$P" -type f | sed 's|.*/||' | sort)"
	same "$(rows monitoring.md Metrics M | grep -Evx 'ib_linkmon_(up|peer_info)')" \
		"$(awk '$2 == "TYPE" { print $3 }' "$D/metrics" | sort)"
}
