# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What needs tools outside the kernel, and the five cases that this product began with.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh
# shellcheck source=tests/guest/ibsim.sh
. /project/tests/guest/ibsim.sh

test_case_a_dead_port_s_junk_rate() {
	sim add mthca0 ports=2 speed=2
	sim mthca0/2 down
	for junk in 0x11 1; do
		sim mthca0/2 junk_speed=$junk
		load
		same "$(ib-linkmon status --brief)" 'OK
mthca0/1 ACTIVE 20 Gb/sec (4X DDR) OK
mthca0/2 DOWN none unused'
		file_is mthca0/2 rate 'none (port is DOWN, Polling)'
		rmmod ib_linkmon
	done
}

test_case_an_800g_link() {
	sim add mlx5_0 speed=256
	load
	same "$(ib-linkmon status --json | jq -c '.ports[0] | [.rate, .lane_mbps]')" \
		'["800 Gb/sec (4X XDR)",200000]'
}

test_case_a_link_that_boots_at_1x() {
	rm -rf /var/lib/ib-linkmon
	start_fabric
	sim add ibsim0 speed=1 down
	load remember=ibsim0/1@10
	refused 0 'no link, and no peer is known' ib-linkmon peers
	sim ibsim0 width=1 init sleep_ms=200 up
	eventually refused 1 'narrow_link: .*Reset the switch port from another node' ib-linkmon check
	file_has ibsim0/1 negotiations ' active .* link=1X-SDR '

	ib-linkmon peers >/tmp/peers
	contains "$(cat /tmp/peers)" '^ibsim0/1: port 7 of switch 0x[0-9a-f]{16} "leaf.*"$'
	reset=$(sed -n 's/.*run on another node: //p' /tmp/peers)
	contains "$reset" '^ibportstate -G 0x[0-9a-f]{16} 7 reset$'
	contains "$(sh -c "${reset% reset} query")" 'Port info: Lid [0-9]+ port 7'

	sim ibsim0 down
	eventually file_is ibsim0/1 state '1: DOWN'
	contains "$(ib-linkmon peers)" '^ibsim0/1: port 7 of switch .* \(as of 20.*Z\)$'
	omits "$(ib-linkmon peers)" ibportstate
	sim ibsim0 width=2 up
	eventually file_is ibsim0/1 rate '10 Gb/sec (4X SDR)'
	refused 0 'agrees   perfquery link_error_recovery' sh -c 'acceptance || :'
}

# As 1.0.0 wrote it, but for a damaged line and an editor's line ends.
test_an_old_answer_stays_text_and_gives_no_command() {
	sim add hca
	load
	mkdir -p /var/lib/ib-linkmon
	# shellcheck disable=SC2016 # the point is that it stays text
	printf '# ib-linkmon peers, format 1\r\ntorn\t\n%s/1\t2027-01-01T00:00:00Z\tSwitch\t0x0002c90300000001\t3\t%b\r\n' \
		"$(show hca/1 status | sed -n 's/^node_guid: //p')" 'a\033[2J\t$(id) "; reboot' >/var/lib/ib-linkmon/peers
	refused 1 'left out 1 damaged line' ib-linkmon peers
	refused 1 'nobody answered' ib-linkmon peers
	# shellcheck disable=SC2016
	same "$(ib-linkmon peers 2>&1 | sed /nobody/d)" \
		'hca/1: port 3 of switch 0x0002c90300000001 "a?[2J?$(id) "; reboot" (as of 2027-01-01T00:00:00Z)
    no answer from the far end now, and the cable may have moved since'
	same "$(ib-linkmon peers --json | jq -c '.ports[] | [.answered, .peer_port, .reset_command]')" '[false,3,null]'
}

test_case_a_negotiation_that_fails() {
	sim add mlx5_0 down
	load poll_ms=100
	refused 3 'unused: never linked, Polling.*mlxlink.*swap one part at a time' ib-linkmon check
	attempt='train sleep_ms=400 down sleep_ms=200'
	sim mlx5_0 "$attempt $attempt $attempt"
	eventually refused 1 'negotiation_failing: 3 attempts.*enabled speeds SDR,DDR,QDR,FDR,EDR' ib-linkmon check
	sim mlx5_0 speed=16 up
	eventually file_is mlx5_0/1 rate '56 Gb/sec (4X FDR)'
	verdict_is OK
}

concludes() {
	contains "$(ib-linkmon qos --interval 1 "$1")" "Conclusion: $2"
}

test_case_roce_that_misses_its_pfc_priority() {
	needs 8021q
	nic eth0 speed=40000 pfc=0x08 mlx4_names busy_priorities=0x01
	sim add mlx4_0 kind=mlx4_roce netdev=eth0 traffic
	ip address add 192.0.2.1/24 dev eth0
	ip link add link eth0 name eth0.100 up type vlan id 100 ingress-qos-map 5:1 egress-qos-map 0:3 1:3
	ip address add 198.51.100.1/24 dev eth0.100
	eventually grep -qs eth0.100 /sys/class/infiniband/mlx4_0/ports/1/gid_attrs/ndevs/*
	load
	file_is mlx4_0/1 rate '40 Gb/sec (Ethernet)'

	concludes mlx4_0 'traffic is on priority 0; PFC is on 3; GID 0 is on the untagged interface. Use GID index [0-9], on eth0.100'
	contains "$(ib-linkmon qos --interval 1)" '^  GID [0-9]: eth0.100 \(VLAN 100, egress map 0:3 1:3\)$'
	sim nic eth0 busy_priorities=0
	concludes mlx4_0 'RDMA moved .* Gb/s and no priority counter did'
	sim nic eth0 busy_priorities=0x08 mlx4_names=0
	concludes mlx4_0 'traffic is on priority 3, which has PFC'
}

test_qos_with_dscp_no_pfc_or_no_traffic() {
	nic eth0 pfc=0x08 busy_priorities=0x01
	sim add mlx5_0 kind=roce netdev=eth0 traffic
	sim add hca
	rxe rxe0 eth0
	load
	dcb app add dev eth0 dscp-prio 26:3
	concludes mlx5_0 'traffic is on priority 0; PFC is on 3; the port trusts DSCP. Give RDMA traffic class 104'
	sim nic eth0 pfc=0
	concludes mlx5_0 'traffic is on priority 0; PFC is off on every priority'
	concludes rxe0 'RDMA moved nothing'
	refused 1 'hca has no ACTIVE Ethernet port' ib-linkmon qos hca
}

# The simulator moves 4 bytes a microsecond.
test_qos_rates_allow_for_a_slow_driver() {
	nic eth0 pfc=0x01 busy_priorities=0x01
	sim add mlx5_0 kind=roce netdev=eth0 traffic
	load
	sim nic eth0 statistics_ms=1500
	contains "$(ib-linkmon qos --interval 1)" '^  RDMA: 0\.0(29|3[0-4]?)[0-9]? Gb/s$'
}

test_qos_concludes_nothing_from_one_sample() {
	nic eth0 pfc=0x08 busy_priorities=0x08 reset_after=1
	sim add mlx5_0 kind=roce netdev=eth0 traffic
	load
	same "$(ib-linkmon qos --interval 1)" 'mlx5_0/1: a sample failed, or a counter was reset. Run this again.'
}

test_qos_knows_broadcom_s_counters_and_names_a_pause() {
	nic eth0 pfc=0x08 busy_priorities=0x08 bnxt_names
	sim add bnxt_re0 kind=roce netdev=eth0 traffic
	load
	concludes eth0 'traffic is on priority 3, which has PFC'
	sim nic eth0 pfc=0 paused_percent=22
	ib-linkmon qos --interval 1 --json >/tmp/json
	contains "$(jq -r '.ports[0].conclusion' /tmp/json)" "^global pause from the switch took 2[1-3]% of the link's time"
	same "$(jq -c '.ports[0].pauses[] | [.priority, .sender, (.share * 10 | floor)]' /tmp/json)" '[null,"switch",2]'
}

test_qos_reads_the_real_mlx5_driver() {
	roce mlx5_0 eth0
	load
	contains "$(ib-linkmon qos --interval 1)" '^  GID 0: eth0 \(untagged\)$'
}

test_qos_finds_the_vlan_above_a_member_s_bond() {
	needs 8021q
	nic eth0 pfc=0x08 busy_priorities=0x01
	nic eth1
	form_bond
	sim add a kind=roce netdev=eth0 traffic
	sim add b kind=roce netdev=eth1
	ip link add link bond0 name bond0.100 up type vlan id 100 egress-qos-map 0:3
	ip address add 198.51.100.1/24 dev bond0.100
	eventually grep -qs bond0.100 /sys/class/infiniband/a/ports/1/gid_attrs/ndevs/*
	load
	eventually status_is a/1 netdev eth0
	concludes a 'traffic is on priority 0; PFC is on 3; .*Use GID index [0-9], on bond0.100'
}
