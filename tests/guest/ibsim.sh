# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ibsim's fabric, with a real subnet manager. Its one adapter is always called ibsim0.

start_fabric() {
	cat >/tmp/net <<-'END'
		Hca 1 "node1"
		[1] "leaf1"[7]

		Switch 8 "leaf1" # "leaf `reboot` $(id);' 3"
		[7] "node1"[1]
	END
	ibsim -s -n /tmp/net >/tmp/ibsim.log 2>&1 &
	fabric=$!
	trap 'kill -9 $fabric' EXIT
	eventually grep -q 'simulator ready' /tmp/ibsim.log

	# Only these programs see the imaginary sysfs that the preloaded library makes.
	mkdir -p /tmp/ibsim /var/cache/opensm
	for program in smpquery perfquery ibportstate opensm ib-linkmon; do
		printf '#!/bin/sh\ncd /tmp && LD_PRELOAD=/bin/libumad2sim.so exec /bin/%s "$@"\n' $program \
			>/tmp/ibsim/$program
	done
	chmod +x /tmp/ibsim/*
	PATH=/tmp/ibsim:$PATH
	# That library copies more from its own buffer than it allocated.
	echo interceptor_via_lib:libumad2sim.so >/tmp/ibsim/excused
	export ASAN_OPTIONS="${ASAN_OPTIONS:-}:suppressions=/tmp/ibsim/excused"
	opensm --log_file /tmp/opensm.log >/dev/null 2>&1 &
	fabric="$fabric $!"
	eventually sh -c 'smpquery -D portinfo 0 1 2>/dev/null | grep -q "LinkState:.*Active"'
}
