# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Devices that come, go, change names and share them.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

names_are() {
	same "$(cd "$D/devices" && echo *)" "$1"
}

test_history_follows_a_rename_and_a_driver_reload() {
	sim add hca pci="$CARD"
	load
	sim hca flap=1:60000
	eventually status_is hca/1 drops 1
	rdma dev set hca name ibp3s0
	names_are ibp3s0
	file_has ibp3s0/1 history ' ibp3s0/1 renamed .* was=hca$'

	rmmod ib_sim
	file_is ibp3s0/1 rate 'unknown (the device is gone)'
	insmod /project/ib_sim.ko
	sim add hca pci="$CARD" down
	eventually file_is hca/1 state '1: DOWN'
	names_are hca
	status_is hca/1 drops 1
	same "$(show hca/1 history | grep -Ec ' (added|removed|renamed) ')" 5
	history_is_whole hca/1
}

test_another_adapter_takes_a_gone_one_s_name() {
	sim add hca guid=1
	load
	sim del hca
	sim add hca guid=2
	names_are 'hca hca~1'
	eventually verdict_is 'OK info:hca~1/1:device_gone'
	status_is hca~1/1 node_guid 0000:0000:0000:0001
	put forget hca~1
	names_are hca
}

test_a_gone_adapter_does_not_answer_for_its_successor_s_address() {
	nic eth0
	sim add old kind=roce pci="$CARD" netdev=eth0
	load "expect=$CARD" grace_s=0
	sim del old
	verdict_is 'CRITICAL critical:old/1:device_gone'
	sim add new kind=roce pci="$CARD" netdev=eth0
	eventually verdict_is 'OK info:old/1:device_gone'
}

test_an_ethernet_adapter_returns_with_another_mac_s_guid() {
	nic eth0
	sim add irdma0 kind=iwarp pci="$CARD" guid=1 netdev=eth0
	load 'expect=irdma*' grace_s=0
	sim del irdma0
	sim nic eth0 speed=25000
	sim add irdma0 kind=iwarp pci="$CARD" guid=2 netdev=eth0
	eventually file_is irdma0/1 rate '25 Gb/sec (Ethernet)'
	eventually verdict_is OK
	names_are irdma0
	status_is irdma0/1 node_guid 0000:0000:0000:0002
}

test_odd_names_stay_text_and_may_clash() {
	sim add one
	sim add two
	load
	rdma dev set one name 'a "b"'
	# shellcheck disable=SC2016 # the point is that it stays text
	rdma dev set two name 'a/$b~'
	names_are 'a__b_ a__b_~1'
	contains "$(cat "$D/metrics")" '^ib_linkmon_state\{device="a__b_~1",port="1"\} 4$'
	sim del one
	status_is a__b_~2/1 state 'unknown (the device is gone)'
	status_is a__b_/1 state '4: ACTIVE'
}

test_a_move_between_namespaces_is_one_device() {
	eventually rdma system set netns exclusive
	sim add hca
	load
	sim hca event=fatal
	eventually status_is hca/1 findings device_fatal
	ip netns add inner
	rdma dev set hca netns inner
	ip netns del inner
	eventually sh -c "[ \$(grep -c ' added ' $D/devices/hca/ports/1/history) = 3 ]"
	eventually verdict_is 'CRITICAL critical:hca/1:device_fatal'
	names_are hca
	eventually rdma system set netns shared
}

test_the_last_64_gone_devices_are_kept_but_an_alarm_never_goes() {
	load history_len=8 grace_s=0
	sim add crashed down
	sim crashed event=fatal
	eventually status_is crashed/1 findings device_fatal
	sim del crashed
	sim add first down
	sim del first
	sim add sf subfunction
	status_is sf/1 virtual yes
	sim del sf
	for n in $(seq 62); do
		sim add "hca$n" down
		sim del "hca$n"
	done
	same "$(grep -c device_gone "$D/health") $(grep -c '^first/' "$D/summary")" '64 1'
	[ ! -e "$D/devices/sf" ]
	sim add last down
	sim del last
	same "$(grep -c device_gone "$D/health") $(grep -c '^first/' "$D/summary")" '64 0'
	status_is crashed/1 health CRITICAL
}

test_900_returns_leave_memory_flat() {
	cycle() {
		for _ in $(seq "$1"); do
			sim add vf down
			sim del vf
		done
		echo 2 >/proc/sys/vm/drop_caches
	}
	used_kib() {
		awk '/^(SUnreclaim|VmallocUsed):/ { sum += $2 } END { print sum }' /proc/meminfo
	}
	is_flat() {
		between $(($(used_kib) - before)) -1000000 600 'KiB gained'
	}
	load
	cycle 100
	before=$(used_kib)
	cycle 800
	# KASAN's quarantine blurs the figure; there, kmemleak is the judge.
	[ -e /sys/kernel/debug/kmemleak ] || eventually is_flat
	names_are vf
	between "$(show vf/1 history | value_of seq)" 1800 1800
	between "$(dmesg | grep -c ib_linkmon:)" 50 150 'log lines'
}

test_planes_share_an_address_but_do_not_answer_for_it() {
	sim add mlx5_0 kind=multiplane pci="$CARD" speed=256
	(sim add smi0 kind=plane ports=4 pci="$CARD" width=1 speed=256) ||
		skip 'this kernel has no sub-devices'
	load "expect=$CARD@800" grace_s=0
	same "$(head -n 1 "$D/health")" 'OK 5 of 5 ports are ACTIVE'
	status_is smi0/4 virtual yes
	status_is mlx5_0/1 width_enabled unknown
	same "$(cat "$P/remember")" "$CARD/1@800"
}

test_a_switch_has_no_link_to_record() {
	sim add sx kind=efa ports=36 switch
	sim add hca
	load
	names_are hca
	sim del sx
	verdict_is OK
}

test_a_switchdev_device_s_representors_are_listed_but_not_polled() {
	nic uplink
	(sim add esw kind=switchdev ports=300) || skip 'this kernel has 8-bit port numbers'
	sim esw/300 netdev=uplink
	load poll_ms=100
	eventually has_calls esw/299 calls 1
	sim esw zero
	await_calls esw/300 calls 10
	same "$(grep -c ' calls=0 ' "$SIM/calls")" 299
	same "$(head -n 1 "$D/health")" 'OK 1 of 300 ports is ACTIVE'
	status_is esw/1 virtual yes
	status_is esw/300 virtual no

	# An interface with no hardware behind it, such as a container's, cannot be a representor's.
	needs veth
	ip link add veth0 up type veth peer name veth1
	ip link del veth0
	await_calls esw/300 calls 10
	same "$(calls esw/1 lookups)" 0
}

test_a_representor_is_known_by_its_devlink_flavour() {
	[ -e /sys/bus/netdevsim ] || skip 'this kernel has no netdevsim'
	echo 1 1 >/sys/bus/netdevsim/new_device
	echo 1 >/sys/bus/netdevsim/devices/netdevsim1/sriov_numvfs
	devlink dev eswitch set netdevsim/netdevsim1 mode switchdev
	sim add esw kind=switchdev ports=2
	sim esw/1 "netdev=$(devlink port | awk '/flavour pcivf/ { print $5 }')"
	sim esw/2 "netdev=$(devlink port | awk '/flavour physical/ { print $5 }')"
	load
	eventually status_is esw/2 virtual no
	status_is esw/1 virtual yes
	omits "$(show esw/1 status)" '^netdev: (none|unknown)'
	echo 1 >/sys/bus/netdevsim/del_device
	eventually file_is esw/2 state 'unknown (no netdev)'
}

test_hardware_lag() {
	nic eth0
	nic eth1
	sim add mlx5_0 kind=roce pci="$CARD" guid=1 netdev=eth0
	sim add mlx5_1 kind=roce netdev=eth1
	load "expect=$CARD,mlx5_*"
	sim del mlx5_0
	sim del mlx5_1
	form_bond
	sim add mlx5_bond_0 kind=roce pci="$CARD" guid=1 netdev=eth0
	eventually file_is mlx5_bond_0/1 rate '200 Gb/sec (Ethernet)'
	gone=info:mlx5_1/1:device_gone
	eventually verdict_is "OK $gone"

	sim nic eth0 carrier=0
	sim mlx5_bond_0 netdev=eth1
	eventually file_is mlx5_bond_0/1 rate '100 Gb/sec (Ethernet)'
	eventually verdict_is "WARNING warning:mlx5_bond_0/1:bond_degraded warning:mlx5_bond_0/1:dropped $gone"
	status_is mlx5_bond_0/1 bond_members 1/2
	status_is mlx5_bond_0/1 drops 0
	sim nic eth0 carrier=1
	eventually verdict_is "WARNING warning:mlx5_bond_0/1:dropped $gone"
	same "$(show mlx5_bond_0/1 history | grep -c ' added ') $(show mlx5_bond_0/1 history | grep -c ' rate ')" '2 2'
	never_critical
	put grace_s 0
	# A member's carrier count is believed only beside a fall that was seen.
	sim nic eth1 flap=499 carrier=0
	eventually status_is mlx5_bond_0/1 bond_members 1/2
	sim nic eth1 carrier=1
	eventually verdict_is "CRITICAL critical:mlx5_bond_0/1:flapping $gone"
	file_has mlx5_bond_0/1 health 'of bond member eth1'
	eventually status_is mlx5_bond_0/1 member_drops 501
}

test_a_failover_leaves_the_bond_s_history_unbroken() {
	nic eth0
	nic eth1
	form_bond
	sim add bond kind=mlx4_roce netdev=eth0
	load poll_ms=100
	eventually status_is bond/1 best_rate '200 Gb/sec (Ethernet)'
	sim nic eth0 carrier=0
	eventually status_is bond/1 bond_members 1/2
	sim bond netdev=eth1
	await_calls bond/1 calls 5
	status_is bond/1 best_rate '200 Gb/sec (Ethernet)'
	sim bond netdev=eth0
	sim nic eth1 carrier=0
	eventually status_is bond/1 drops 1
	status_is bond/1 netdev bond0
	same "$(show bond/1 history | grep -c ' added ')" 1
}

test_losing_a_netdev_is_recorded() {
	nic eth0
	sim add roce kind=roce netdev=eth0
	load poll_ms=100
	sim roce netdev=none
	eventually file_has roce/1 history ' no_netdev seq=2 '
	verdict_is 'WARNING warning:roce/1:disabled'
	sim roce netdev=eth0
	eventually file_has roce/1 history ' added seq=4 .* state=ACTIVE'
}

test_a_bond_of_two_adapters() {
	nic eth0
	nic eth1
	form_bond
	sim add a kind=mlx4_roce netdev=eth0
	sim add b kind=mlx4_roce netdev=eth1
	load
	eventually verdict_is OK
	omits "$(show a/1 history)" 200000
	omits "$(show b/1 history)" 200000
	sim nic eth1 carrier=0
	eventually verdict_is \
		'CRITICAL critical:b/1:link_down warning:a/1:bond_degraded warning:b/1:bond_degraded warning:b/1:dropped'
	status_is a/1 drops 0
	file_is a/1 rate '100 Gb/sec (Ethernet)'
}

test_deleting_a_netdev_is_not_held_up() {
	nic eth0
	rxe rxe0 eth0
	load
	ip link del eth0
	eventually verdict_is 'WARNING warning:rxe0/1:device_gone'
}

test_the_pcie_path_is_read_and_its_loss_noticed() {
	sim add hca pci="$CARD"
	load
	speed=$(cat "/sys/bus/pci/devices/$CARD/current_link_speed")
	status_is hca/1 pcie "${speed% PCIe} x$(cat "/sys/bus/pci/devices/$CARD/current_link_width")"
	status_is hca/1 bus "$CARD"
	verdict_is OK
	sim del hca
	echo 1 >"/sys/bus/pci/devices/$CARD/remove"
	eventually file_has hca/1 health 'it has left the PCI bus'
	echo 1 >/sys/bus/pci/rescan
	eventually file_has hca/1 health "as $CARD. Check"
}

test_a_pcie_hop_that_trained_low_is_named() {
	root_port=0000:00:03.0 card=0000:04:00.0
	sim pcie $root_port 3x16 4x16
	sim pcie $card 3x16 5x16
	sim add hca pci=$card
	load
	same "$(cat /sys/bus/pci/devices/$card/current_link_width)" 16
	status_is hca/1 pcie '8 GT/s x16'
	file_has hca/1 health "^warning hca/1 pcie_degraded: $card trained at 8 GT/s x16 where both ends support 16 GT/s x16"
}

test_a_hypervisor_s_bridges_say_nothing_of_the_slot() {
	sim pcie 0000:02:00.0 4x32 4x32
	sim pcie "$CARD" 3x16 4x16
	sim add hca pci="$CARD"
	load
	status_is hca/1 pcie '8 GT/s x16'
	verdict_is OK
}
