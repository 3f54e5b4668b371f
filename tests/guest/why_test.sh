# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon why, and what the service learns for it.
# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh
# shellcheck source=tests/guest/ibsim.sh
. /project/tests/guest/ibsim.sh

why_has() {
	contains "$(user ib-linkmon why)" "$1"
}

# shellcheck disable=SC2016 # the point is that it stays text
test_a_bad_cable_with_its_switch_port() {
	start_fabric
	cx add mlx5_0 'vendor=A\x22\x5c\x0a\x1b$(id)'
	rdma dev set mlx5_0 name ibsim0
	load poll_ms=100
	serve TEXTFILE_DIR=/tmp
	trap 'kill -9 $service $fabric' EXIT
	eventually grep -q ' ibsim0/1 peer .* port=7 name=leaf%20%60reboot%60' $STORE/current.log
	eventually file_has ibsim0/1 history ' signal '
	# The good spell must outlast a cell of the timeline, which shows the worst of its time.
	cx mlx5_0 sleep_ms=1500 raw_ber=4e-4 rx3_uw=76
	eventually status_is ibsim0/1 findings optics,high_ber
	eventually grep -q '^ib_linkmon_peer_info{device="ibsim0",port="1",peer="leaf `reboot` $(id);.*,peer_port="7"' /tmp/ib_linkmon.prom
	contains "$(ib-linkmon)" '^ibsim0/1 +[0-9.]+e-[45] +55.0 +-11.2  A1234 +port 7 of "leaf'
	same "$(ib-linkmon status --json | jq -c '.ports[0] | [.cable_vendor, .rx_power_dbm[3], .peer_port, (.raw_ber > 1e-5)]')" \
		'["A????$(id)",-11.2,"7",true]'
	sed 's/^/@cable /' /tmp/ib_linkmon.prom
	attempt='sleep_ms=300 train sleep_ms=300'
	clock
	from_ms=$now_ms
	cx mlx5_0 local=2 blame=1 down "$attempt" down "$attempt" init up
	eventually why_has '^  after: +ACTIVE at 200 Gb/sec \(4X HDR\), after 2 attempts$'
	clock
	outage_ms=$(show ibsim0/1 history | value_of outage_ms)
	between "$outage_ms" 1000 $((now_ms - from_ms + 10)) 'the outage, in ms,'
	outage_s=$(awk "BEGIN { printf \"%.1f\", $outage_ms / 1000 }")
	user ib-linkmon why >/tmp/why
	contains "$(head -n 1 /tmp/why)" "^ibsim0/1 fell at 20.*Z for $outage_s s: bad signal at this host's receiver"
	contains "$(cat /tmp/why)" '^  before: +raw BER rose from [0-9.]+e-9 to [0-9.]+e-[45] in under 2 min; lane 3 receives -11.2 dBm, the others -1.1'
	contains "$(cat /tmp/why)" '^  cable: +A\?{4}\$\(id\) XY-400 serial A1234, to port 7 of "leaf `reboot`'
	contains "$(tail -n 1 /tmp/why)" '^  ticket: .* ibsim0/1 at .*class signal.*A1234'
	same "$(ib-linkmon why --json | jq -c '.events[] | [.class, .count, .ports[0].port]')" '["signal",1,"ibsim0/1"]'
	contains "$(ib-linkmon timeline)" '^ +BER \| *9+[4-8]+'
	contains "$(tar -xOf "$(cd /tmp && echo "/tmp/$(ib-linkmon report)")" --wildcards '*/why.txt')" 'serial A1234, to port 7'
}

test_the_peer_is_not_asked_under_an_mkey_or_when_told_never_to() {
	start_fabric
	cx add mlx5_0
	rdma dev set mlx5_0 name ibsim0
	for case in mkey=0:no mkey=1:yes; do
		cx mlx5_0 "${case%:*}"
		load
		serve "ASK_PEERS=${case#*:}"
		trap 'kill -9 $service $fabric' EXIT
		eventually test -e /run/ib-linkmon/peers
		omits "$(cat $STORE/*.log)" ' peer '
		stop_serving
		rmmod ib_linkmon
	done
	trap 'kill -9 $fabric' EXIT
}

test_retries_pause_and_a_neighbour_with_no_drop() {
	cx add mlx5_0
	nic eth0 paused_percent=22
	sim add roce kind=roce netdev=eth0
	mkdir -p /tmp/lldp
	printf '#!/bin/sh\nprintf "lldp.eth0.%%s\\n" chassis.mac=0c:42:a1:00:00:01 '"'chassis.name=le\"af\\\\'"' port.ifname=swp7\n' >/tmp/lldp/lldpctl
	chmod +x /tmp/lldp/lldpctl
	: >/run/lldpd.socket
	load
	serve "PATH=/tmp/lldp:$PATH" ASK_PEERS=no
	trap 'kill -9 $service; rm /run/lldpd.socket' EXIT
	eventually test -e /run/ib-linkmon/peers
	begun=$(($(date +%s) + 1))
	ib-linkmon history --follow >/tmp/followed 2>/dev/null &
	follower=$!
	trap 'kill -9 $service $follower; rm /run/lldpd.socket' EXIT
	eventually grep -q ' mlx5_0/1 added ' /tmp/followed
	cx mlx5_0 sequence_errors=5000 gave_up=8
	eventually grep -q ' mlx5_0/1 transport ' /tmp/followed
	same "$(sort /tmp/followed | uniq -d)" ''
	eventually why_has '^  changed: +mlx5_0/1: between 20.* and 20.*, req_cqe_error rose by 8 \(requests that failed\), packet_seq_err rose by 5000$'
	why_has "roce/1: .*pause on priority all from the switch took up to 2[1-3]% of the link's time"
	same "$(ib-linkmon why --since $begun | sed -n '1s/ between.*//p; 2p' | xargs)" 'No link fell recorded: throughout'
	same "$(ib-linkmon history --json 2>/dev/null | jq -c 'select(.event == "transport") | .packet_seq_err')" 5000
	contains "$(ib-linkmon metrics)" 'peer="le\\"af\\\\(\\\\)?",peer_port="swp7",peer_guid="0c:42:a1:00:00:01"'
	verdict_is OK
}

test_four_ports_that_fall_in_one_second_are_one_event() {
	for n in 0 1 2 3; do
		cx add mlx5_$n local=4
	done
	load
	for n in 0 1 2 3; do
		cx mlx5_$n down
	done
	eventually sh -c "[ \$(grep -c 'link_down: .*3 other ports fell in the same second: check the switch' $D/health) = 4 ]"
	ib-linkmon why >/tmp/why 2>/dev/null
	contains "$(head -n 1 /tmp/why)" '^mlx5_0/1, mlx5_1/1, mlx5_2/1, mlx5_3/1 fell together at .*: one event, which points to a switch.$'
	omits "$(grep do: /tmp/why)" cable
	contains "$(ib-linkmon why --since now mlx5_2 2>/dev/null)" 'not back yet'
}

test_a_bad_cable_that_falls_among_others_keeps_its_own_cause() {
	for n in 0 1 2; do
		cx add mlx5_$n
	done
	load poll_ms=100
	eventually file_has mlx5_1/1 history ' signal '
	cx mlx5_1 raw_ber=4e-4
	eventually status_is mlx5_1/1 findings high_ber
	for n in 0 1 2; do
		cx mlx5_$n local=2 blame=1 down
	done
	for n in 0 1 2; do
		eventually file_has mlx5_$n/1 history ' reason '
	done
	ib-linkmon why --json 2>/dev/null | jq -r '.events[].conclusion' >/tmp/why
	contains "$(cat /tmp/why)" '^mlx5_0/1, mlx5_2/1 fell together .* points to a switch'
	contains "$(cat /tmp/why)" "^mlx5_1/1 fell at .*: bad signal at this host's receiver"
	same "$(wc -l </tmp/why)" 2
	eventually file_has mlx5_0/1 health ' 1 other port fell in the same second: check the switch'
	omits "$(show mlx5_1/1 health)" 'check the switch'
}

test_a_job_s_interval_and_its_mistakes() {
	sim add hca
	load
	sim hca flap=1:60000
	eventually file_has hca/1 history ' active '
	mkdir -p /tmp/slurm
	# shellcheck disable=SC2016 # sacct expands it
	printf '#!/bin/sh\ncase $* in *7) echo "2026-01-01T00:00:00|2026-01-01T01:00:00" ;; *8) echo "1700000000|Unknown" ;; *9) echo "None|Unknown" ;; esac\n' >/tmp/slurm/sacct
	chmod +x /tmp/slurm/sacct
	refused 1 "needs Slurm's sacct" ib-linkmon why --job 7
	PATH=/tmp/slurm:$PATH
	refused 0 '^No link fell between 2026-01-01T00:00:00Z and 2026-01-01T01:00:00Z, as far as was recorded' ib-linkmon why --job ' 7'
	refused 0 '^hca/1 fell at .* ms: no reason was recorded' ib-linkmon why --job 8
	refused 1 'job 9 has not started' ib-linkmon why --job 9
	refused 1 'does not know job 10' ib-linkmon why --job 10
	refused 2 "not a job's number" ib-linkmon why --job '7;id'
}

test_acceptance_compares_phy_with_mlxlink() {
	cx add mlx5_0
	load
	eventually file_has mlx5_0/1 phy '^cable_serial: A1234'
	mkdir -p /tmp/mft
	printf '#!/bin/sh\nprintf "Vendor Name   : \\033[32mACME\\033[0m\\nVendor Serial Number  : B9 \\n"\n' >/tmp/mft/mlxlink
	chmod +x /tmp/mft/mlxlink
	refused 1 "DIFFERS  mlxlink Vendor Serial Number: ib_linkmon says 'A1234', not 'B9'" env "PATH=/tmp/mft:$PATH" acceptance --module
	refused 1 'agrees   mlxlink Vendor Name: ACME$' env "PATH=/tmp/mft:$PATH" acceptance --module
}
