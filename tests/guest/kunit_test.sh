# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The core's suites, under the kernel's own KUnit.

# shellcheck source=tests/guest/lib.sh
. /project/tests/guest/lib.sh

test_suites() {
	[ -e /project/ib_linkmon_kunit.ko ] || skip 'this kernel has no KUnit'
	insmod /project/ib_linkmon_kunit.ko
	# insmod succeeds whatever the results.
	dmesg | sed 's/^\[[^]]*\] //' >/tmp/ktap
	rmmod ib_linkmon_kunit
	! grep -q 'not ok' /tmp/ktap || fail "$(grep -Ev '^ *(ok|KTAP|1\.\.|# (Subtest|module|.* fail:0 ))' /tmp/ktap)"
	same "$(grep -c '^ok ' /tmp/ktap)" "$(sed -n 's/^1\.\.//p' /tmp/ktap)"

	# A test with rows is counted by its rows.
	awk '/^    # Subtest: / { suite = $3 } /^        ok / { rows = 1; $1 = $2 = ""; print "ok " suite $0 }
		/^    ok / { if (!rows) print "ok " suite " " $3; rows = 0 }' /tmp/ktap
}
