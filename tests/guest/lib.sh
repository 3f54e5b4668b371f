# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
# What scripts in a guest share. PORT is written as the module does: mlx5_0/1.

D=/sys/kernel/debug/ib_linkmon
P=/sys/module/ib_linkmon/parameters
SIM=/sys/kernel/debug/ib_sim
CX=/sys/kernel/debug/connectx
SLOT=000c:00:00.0 # of the first emulated ConnectX
STORE=/var/log/ib-linkmon
MEMORY=/var/lib/ib-linkmon/memory
CARD=0000:03:00.0 # behind an emulated PCIe switch

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

skip() {
	echo "$1" >/tmp/skipped
	exit 0
}

sim() {
	printf '%s\n' "$*" >$SIM/control || fail "the simulator refused: $*"
}

# The emulated ConnectX, under the kernel's own mlx5 drivers.
cx() {
	if [ ! -d $CX ]; then
		[ -e /project/connectx.ko ] || skip 'the emulated ConnectX needs x86'
		needs mlx5_ib
		insmod /project/connectx.ko
	fi
	printf '%s\n' "$*" >$CX/control || fail "the emulated ConnectX refused: $*"
}

# roce NAME NETDEV [WORD...]: an emulated Ethernet adapter, whose interface is up.
roce() {
	roce_name=$1 roce_netdev=$2
	shift 2
	cx add "$roce_name" "kind=${KIND:-roce}" "$@"
	ip link set "$roce_netdev" up
	eventually grep -qx up "/sys/class/net/$roce_netdev/operstate"
}

adapters_were_left_alone() {
	[ ! -d "$CX" ] || [ "$(cat "$CX/offences")" -eq 0 ] ||
		fail 'a register was written, or a counter or a latched flag cleared'
}

load() {
	insmod /project/ib_linkmon.ko "$@"
}

reload() {
	rmmod ib_linkmon
	load "$@"
}

# put PARAMETER FORMAT: in one write, with the cause of a refusal on standard error.
put() {
	# shellcheck disable=SC2059 # tests spell control characters as printf does
	printf -- "$2" >/tmp/value
	dd if=/tmp/value "of=$P/$1" bs=8192 status=none
}

# nic NAME [WORD...]: a simulated Ethernet interface that is up.
nic() {
	ip link add "$1" type simnic
	[ $# -eq 1 ] || sim nic "$@"
	ip link set "$1" up
}

needs() {
	[ ! -d /lib/modules ] || modprobe -a "$@"
}

rxe() {
	needs rdma_rxe
	rdma link add "$1" type rxe netdev "$2"
}

# form_bond: bond0, of eth0 and eth1.
form_bond() {
	needs bonding
	[ ! -d /sys/class/net/bond0 ] || ip link del bond0
	ip link add bond0 type bond mode balance-xor miimon 50
	for member in eth0 eth1; do
		ip link set "$member" down
		ip link set "$member" master bond0
	done
	ip link set bond0 up
}

# Sets $now_ms to the uptime, to a hundredth of a second.
clock() {
	read -r now_ms _ </proc/uptime
	now_ms=$((${now_ms%.*} * 1000 + (1${now_ms#*.} - 100) * 10))
}

# eventually COMMAND...: until it succeeds; after the deadline, fails with its complaint.
eventually() {
	"$@" 2>/dev/null && return
	clock
	deadline_ms=$((now_ms + ${PATIENCE:-30} * 1000))
	until "$@" 2>/tmp/complaint; do
		clock
		[ "$now_ms" -lt "$deadline_ms" ] || fail "still not: $*" "$(cat /tmp/complaint)"
		sleep 0.03
	done
}

same() {
	[ "$1" = "$2" ] && return
	printf 'actual:   %s\nexpected: %s\n' "$1" "$2" >&2
	return 1
}

between() {
	[ "$1" -ge "$2" ] && [ "$1" -le "$3" ] && return
	echo "${4:-the value} is $1, not $2 to $3" >&2
	return 1
}

# contains TEXT REGEX and omits TEXT REGEX
contains() {
	printf '%s\n' "$1" | grep -Eq -- "$2" && return
	printf 'no line matches /%s/ in:\n%s\n' "$2" "$1" >&2
	return 1
}

omits() {
	[ -n "$1" ] || { echo "there is no text in which to miss /$2/" >&2 && return 1; }
	! printf '%s\n' "$1" | grep -E -- "$2" >&2
}

# refused CODE REGEX COMMAND...: it exits with CODE and says something that matches.
refused() {
	wanted_code=$1 wanted_text=$2 code=0
	shift 2
	said=$("$@" 2>&1) || code=$?
	same "$code" "$wanted_code" && contains "$said" "$wanted_text"
}

# show PORT FILE
show() {
	cat "$D/devices/${1%/*}/ports/${1##*/}/$2"
}

# sysfs PORT FILE
sysfs() {
	cat "/sys/class/infiniband/${1%/*}/ports/${1##*/}/$2"
}

# file_is PORT FILE TEXT
file_is() {
	read -r file_text <"$D/devices/${1%/*}/ports/${1##*/}/$2" && same "$file_text" "$3"
}

# file_has PORT FILE REGEX
file_has() {
	contains "$(show "$1" "$2")" "$3"
}

# status_is PORT KEY VALUE
status_is() {
	same "$(show "$1" status | sed -n "s/^$2: //p")" "$3"
}

# phy_is PORT KEY REGEX
phy_is() {
	contains "$(show "$1" phy | grep "^$2: ")" "^$2: $3\$"
}

# verdict_is 'VERDICT SEVERITY:PORT:CODE...': the host's whole health, without the prose.
verdict_is() {
	same "$(awk 'NR == 1 { printf "%s", $1; next }
		{ sub(/:$/, "", $3); printf " %s:%s:%s", $1, $2, $3 }' "$D/health")" "$1"
}

logged() {
	contains "$(dmesg | grep ib_linkmon:)" "$1"
}

# value_of KEY: of the last line of standard input that has KEY=.
value_of() {
	sed -n "s/.* $1=\([^ ]*\).*/\1/p" | tail -n 1
}

# calls SIM-PORT KEY, of the simulator or the emulated ConnectX
calls() {
	grep -hs "^$1 " "$SIM/calls" "$CX/calls" | value_of "$2"
}

has_calls() {
	between "$(calls "$1" "$2")" "$3" 1000000 "$2 of $1"
}

# await_calls SIM-PORT KEY N: until the module has made N more.
await_calls() {
	eventually has_calls "$1" "$2" $(($(calls "$1" "$2") + $3))
}

# Succeeds if the history's seq has no gap and its drops add up to the total.
history_is_whole() {
	same "$(show "$1" history | awk '{ seq = substr($4, 5) } NR > 1 && seq != last + 1; { last = seq }')" '' &&
		status_is "$1" drops "$(show "$1" history | drops_in)"
}

# survives_reload_rescan_and_crash COMMAND: of the emulated mlx5_0, which COMMAND then brings up.
survives_reload_rescan_and_crash() {
	cx mlx5_0 flap=1:200000
	eventually verdict_is 'WARNING warning:mlx5_0/1:dropped'
	first_drop=$(show mlx5_0/1 history | grep ' down ')
	returns=0 findings=warning:mlx5_0/1:dropped
	for upheaval in "devlink dev reload pci/$SLOT" \
		"echo 1 >/sys/bus/pci/devices/$SLOT/remove; echo 1 >/sys/bus/pci/rescan" 'cx mlx5_0 event=fatal'; do
		eval "$upheaval"
		returns=$((returns + 1))
		PATIENCE=90 eventually has_returned "$returns"
		$1
		[ $returns -lt 3 ] || findings="warning:mlx5_0/1:device_reset $findings"
		eventually verdict_is "WARNING $findings"
		eventually file_is mlx5_0/1 state '4: ACTIVE'
	done
	same "$(ls "$D/devices")" mlx5_0
	same "$(show mlx5_0/1 history | grep ' down ' | grep -v cause=admin)" "$first_drop"
	history_is_whole mlx5_0/1
	same "$(show mlx5_0/1 history | grep -c ' added ') $(show mlx5_0/1 history | grep -c ' fatal ')" '4 1'
}

has_returned() {
	same "$(show mlx5_0/1 history | awk '$3 == "removed" { gone = 1 }
		$3 == "added" && gone { returns++; gone = 0 } END { print returns }')" "$1"
}

# serve [VARIABLE=VALUE...]: starts the service as $service, and waits until its store lacks nothing.
serve() {
	rm -f /run/ib-linkmon/service
	env "ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=1" "$@" ib-linkmon serve 2>>/tmp/service.log &
	service=$!
	trap 'kill -9 $service 2>/dev/null || :' EXIT
	eventually test -s /run/ib-linkmon/service
}

stop_serving() {
	kill "$service"
	wait "$service"
}

# As "systemctl restart" does.
restart() {
	stop_serving
	module unload
	load "$@"
	serve
}

# The nearest to a reboot within one guest: what was saved is then of a boot that began a minute earlier.
shut_down() {
	stop_serving
	module unload
	rm -r /run/ib-linkmon
	booted=$(value_of boot <$MEMORY)
	sed -i "s/ boot=$booted / boot=$((booted - 60)) /" $MEMORY
}

never_critical() {
	omits "$(cat "$D/events")" verdict=CRITICAL
}

user() {
	setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
}

# drops_in: of the records on standard input.
drops_in() {
	awk '$3 == "down" { drops += match($0, / count=[0-9]+/) ? substr($0, RSTART + 7) : 1 } END { print drops + 0 }'
}
