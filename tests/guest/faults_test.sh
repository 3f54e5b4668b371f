# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Each allocation of ours fails in turn.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

# fail_within START END: only allocations made beneath code at those addresses count.
fail_within() {
	[ -d /sys/kernel/debug/failslab ] || skip 'this kernel cannot inject faults'
	# Linux itself leaks a slab's name if this function cannot allocate.
	spared=$(grep -w -A 1 sysfs_slab_add /proc/kallsyms | cut -d' ' -f1 | xargs)
	for injector in /sys/kernel/debug/failslab /sys/kernel/debug/fail_page_alloc; do
		echo "$1" >$injector/require-start
		echo "$2" >$injector/require-end
		echo "0x${spared% *}" >$injector/reject-start
		echo "0x${spared#* }" >$injector/reject-end
		echo N >$injector/ignore-gfp-wait
		echo 0 >$injector/verbose
		echo 1000000 >$injector/times
	done
	echo 0 >/sys/kernel/debug/fail_page_alloc/min-order
}

fail_within_module() {
	text=$(cat /sys/module/ib_linkmon/sections/.text)
	# The shell's numbers are too short for a whole address.
	fail_within "$text" "0xffffffff$(printf %x $((0x${text#0xffffffff} + 0x40000)))"
}

# each_failure COMMAND CHECK: until COMMAND runs out of allocations to fail.
each_failure() {
	nth=0
	while nth=$((nth + 1)) && dmesg -c >>/tmp/earlier-dmesg; do
		outcome=0 before=$(cat /sys/kernel/debug/fail*/times)
		sh -c "echo $nth >/proc/self/fail-nth; $1" >/tmp/said 2>&1 || outcome=$?
		"$2" || fail "after failing allocation $nth"
		[ "$(cat /sys/kernel/debug/fail*/times)" != "$before" ] || break
	done
}

recorded_or_reported() {
	read -r verdict </sys/module/ib_linkmon/health
	case $verdict in
	WARNING*unmonitored) logged 'cannot record "hca": out of memory' && reported=$((reported + 1)) ;;
	*) eventually grep -q '^OK 1 of 1 ' /sys/module/ib_linkmon/health ;;
	esac
}

after_load() {
	if [ "$outcome" -eq 0 ]; then
		recorded_or_reported && rmmod ib_linkmon || return
	fi
	[ ! -e "$D" ] && [ ! -e /sys/module/ib_linkmon ]
}

test_in_load() {
	fail_within 0xffffffffa0000000 0xffffffffff000000
	sim add hca
	reported=0
	each_failure 'exec insmod /project/ib_linkmon.ko history_len=8' after_load
	between $nth 30 500 'the number of allocations'
	between $reported 3 500 'the number of failures that were reported'
}

after_add() {
	recorded_or_reported && sim del hca && { put forget hca 2>/dev/null || :; } && verdict_is UNKNOWN
}

test_in_add() {
	load
	fail_within_module
	reported=0
	each_failure "echo add hca >$SIM/control" after_add
	between $nth 20 500 'the number of allocations'
	between $reported 3 500 'the number of failures that were reported'
}

whole_or_refused() {
	[ "$outcome" -ne 0 ] || same "$(wc -l </tmp/said)" "$lines"
}

test_in_reads() {
	sim add hca
	load
	fail_within_module
	for file in "$D/summary" "$D/metrics" "$P/remember" "$D"/devices/hca/ports/1/history; do
		lines=$(wc -l <"$file")
		each_failure "exec cat $file" whole_or_refused
		between $nth 2 100 'the number of allocations'
	done
}
