# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon qos

interval=2
for argument; do
	shift
	case ${expecting:-}$argument in
	--interval) expecting=--interval= interval='' ;;
	--interval=*) interval=${argument#--interval=} expecting= ;;
	*) set -- "$@" "$argument" ;;
	esac
done
case $interval in
'' | 0* | *[!0-9]* | ?????*) misuse "--interval takes whole seconds from 1 to 9999, not '$interval'" ;;
esac

select_ports "$@"
need_programs ip:iproute2 dcb:iproute2 rdma:iproute2 ethtool:ethtool
scratch
with_status link_layer virtual state netdev |
	awk -F "$tab" -v named=$# '$2 == "Ethernet" && $4 ~ /ACTIVE/ && (named || $3 == "no") { print $1, $5 }' \
		>"$tmp/ports"
[ -s "$tmp/ports" ] || die "${*:-this host} has no ACTIVE Ethernet port, and only RoCE and iWARP use PFC"

# Sets $sysfs, and $wires to the interfaces that hold PFC and its counters.
locate() {
	sysfs=/sys/class/infiniband/${port%/*}/ports/${port##*/}
	wires=$netdev
	[ ! -e "/sys/class/net/$netdev/bonding" ] || read -r wires <"/sys/class/net/$netdev/bonding/slaves"
}

# Each sample has its own time, because going round the ports lengthens the interval.
sample() {
	read -r uptime _ </proc/uptime
	echo "sample $uptime"
	if { read -r sent <"$sysfs/counters/port_xmit_data" &&
		read -r received <"$sysfs/counters/port_rcv_data"; } 2>/dev/null; then
		echo "words $sent $received"
	else
		limited 10 rdma statistic show link "$port" 2>/dev/null || :
	fi
	for wire in $wires; do
		limited 10 ethtool -S "$wire" 2>/dev/null || :
	done
}

settings() {
	limited 10 dcb pfc show dev "${wires%% *}" prio-pfc 2>/dev/null || :
	limited 10 dcb -N app show dev "${wires%% *}" dscp-prio 2>/dev/null || :
	for gid in "$sysfs"/gid_attrs/ndevs/*; do
		! { read -r interface <"$gid"; } 2>/dev/null || echo "gid ${gid##*/} $interface"
	done
}

for_each_port() {
	index=0
	while read -r port netdev; do
		locate
		index=$((index + 1))
		"$@" >>"$tmp/facts$index"
	done <"$tmp/ports"
}

conclude() {
	PORT=$port NETDEV=$netdev run_awk qos "$tmp/vlans" "$tmp/facts$index" >&3
}

ip -details -oneline link show type vlan >"$tmp/vlans"
for_each_port settings
for_each_port sample
sleep "$interval"
for_each_port sample
for_each_port conclude 3>&1
