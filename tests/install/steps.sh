# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What the installation test does in each boot of its guest.

# shellcheck source=tests/guest/lib.sh
. /test/lib.sh
export DEBIAN_FRONTEND=noninteractive
saved=/var/lib/ib-linkmon/memory

passed() {
	echo "ok install:$1"
}

our_files() {
	find / -xdev ! -path '/test/*' \( -name '*ib-linkmon*' -o -name '*ib_linkmon*' \)
	find /run -name '*ib-linkmon*' ! -path '/run/systemd/*'
}

apt_install() {
	apt-get install -y "$@" >/tmp/log 2>&1 || fail "$(cat /tmp/log)"
}

# 1.0.0 stores all that it can.
boot_1() {
	apt_install /test/old/*.deb
	ib-linkmon check
	mkdir -p /srv/metrics /etc/systemd/system/ib-linkmon-metrics.service.d
	printf '[Service]\nEnvironment=TEXTFILE_DIR=/srv/metrics\n' >/etc/systemd/system/ib-linkmon-metrics.service.d/override.conf
	systemctl enable ib-linkmon-metrics.timer
	echo 'options ib_linkmon poll_ms=700 flap_window_s=400' >>/etc/modprobe.d/ib_linkmon.conf
	printf '# ib-linkmon peers, format 1\n%s/1\t2027-01-01T00:00:00Z\tSwitch\t0x0002c90300000001\t7\tleaf 3\n' \
		"$(show mlx5_0/1 status | sed -n 's/^node_guid: //p')" >/var/lib/ib-linkmon/peers

	forty_drops
	omits "$(lsinitramfs /boot/initrd.img-*)" 'ib_linkmon.ko'
	echo width=16 >/test/link
}

# More than the kernel log takes.
forty_drops() {
	sim mlx5_0 flap=40:60000
	eventually status_is mlx5_0/1 drops 40
	eventually logged ' skipped '
	show mlx5_0/1 history | grep ' down ' >>/test/drops
}

every_drop_shows() {
	"$@" ib-linkmon history mlx5_0 >/tmp/history 2>/dev/null
	same "$(grep ' down ' /tmp/history)" "$(cat /test/drops)" && omits "$(cat /tmp/history)" ' skipped '
}

boot_2() {
	eventually verdict_is 'WARNING warning:mlx5_0/1:degraded'
	eventually test -e /srv/metrics/ib_linkmon.prom
	forty_drops
	apt_install /test/new/*.deb
	eventually test -s /run/ib-linkmon/service
	same "ib-linkmon $(cat /sys/module/ib_linkmon/version "$P/poll_ms" | xargs)" "$(ib-linkmon --version) 700"
	verdict_is 'WARNING warning:mlx5_0/1:degraded'
	every_drop_shows
	every_drop_shows setpriv --reuid=65534 --regid=65534 --clear-groups
	refused 1 '^mlx5_0/1: port 7 of switch 0x0002c90300000001 "leaf 3"' ib-linkmon peers
	passed the_upgrade_keeps_the_memory_the_records_and_the_peers

	rm /srv/metrics/ib_linkmon.prom
	eventually grep -qx 'ib_linkmon_up 1' /srv/metrics/ib_linkmon.prom
	same "$(systemctl list-units --state=active,failed --no-legend --plain 'ib-linkmon*' | cut -d' ' -f1)" ib-linkmon.service
	passed the_service_publishes_metrics_where_the_timer_did

	systemctl restart openibd
	same "$(systemctl show -p Result --value openibd)" success
	omits "$(journalctl -b -u openibd)" 'in use|FAILURE'
	eventually verdict_is 'WARNING warning:mlx5_0/1:degraded'
	passed ofed_restarts_under_the_service

	for restart in 'systemctl reload openibd' '/test/openibd restart'; do
		$restart
		eventually systemctl is-active ib-linkmon
		eventually verdict_is 'WARNING warning:mlx5_0/1:degraded'
	done
	passed and_through_its_hooks

	rmmod ib_linkmon
	modprobe ib_linkmon
	eventually verdict_is 'WARNING warning:mlx5_0/1:degraded'
	same "$(cat "$P/remember")" mlx5_0/1@200
	[ ! -e /var/lib/ib-linkmon/remember ]
	passed a_reload_by_hand_keeps_the_state

	# shellcheck disable=SC2016 # the hook expands it
	printf '#!/bin/sh\necho "$IB_LINKMON_EVENT" >>/run/heard\n! touch /etc/escaped\n' >/etc/ib-linkmon/hooks.d/note
	chmod 755 /etc/ib-linkmon/hooks.d/note
	load=$(cat /sys/module/ib_linkmon/recorder)
	kill -9 "$(systemctl show -p MainPID --value ib-linkmon)"
	forty_drops
	eventually systemctl is-active ib-linkmon
	same "$(cat /sys/module/ib_linkmon/recorder)" "$load"
	eventually grep -q down /run/heard
	[ ! -e /etc/escaped ]
	rm /etc/ib-linkmon/hooks.d/note
	passed a_killed_service_comes_back_and_runs_hooks_in_its_sandbox

	apt_install --reinstall /test/new/ib-linkmon_*.deb
	[ "$(cat /sys/module/ib_linkmon/recorder)" != "$load" ]
	refused 2 flapping ib-linkmon check --gate
	eventually grep -q '^CRITICAL.* flapping' /sys/module/ib_linkmon/health
	passed a_flapping_link_is_critical_after_an_upgrade

	systemctl stop ib-linkmon
	echo 'port format=1 boot=@@' >>$saved
	rm -r /var/log/journal
}

boot_3() {
	eventually grep -q '^CRITICAL.* flapping' /sys/module/ib_linkmon/health
	passed and_after_a_reboot
	same "$(tail -n 1 $saved.damaged-*)" 'port format=1 boot=@@'
	contains "$(journalctl -b -u ib-linkmon)" 'memory is damaged'
	passed a_damaged_state_file_is_set_aside
	eventually every_drop_shows
	passed the_store_needs_no_journal

	mkdir -p /lib/modules/9.9.9/build/include
	/etc/kernel/postinst.d/dkms 9.9.9 >/tmp/log 2>&1 || fail "$(cat /tmp/log)"
	contains "$(cat /tmp/log)" 'ib_linkmon does not build against'
	rm -r /lib/modules/9.9.9
	passed a_kernel_that_we_cannot_build_for_still_installs

	timeout 450 sh -c 'until ib-linkmon check --gate >/dev/null; do sleep 2; done'
	between $(($(date +%s) - $(date -d "$(tail -n 1 /test/drops | cut -d' ' -f1)" +%s))) 399 450 'the age of the last drop'
	passed flapping_clears_when_its_window_ends

	sim mlx5_0 hang
	eventually file_is mlx5_0/1 state 'unknown (the device does not answer)'
	dpkg -r ib-linkmon-dkms ib-linkmon >/tmp/log 2>&1 || fail "$(cat /tmp/log)"
	contains "$(journalctl -b -u ib-linkmon)" 'gave up waiting'
	sim mlx5_0 hang=0
	eventually test ! -e /sys/module/ib_linkmon
	same "$(cat /sys/class/infiniband/mlx5_0/ports/1/counters/link_downed)" 0
	ls $saved /etc/modprobe.d/ib_linkmon.conf
	passed removal_gives_up_on_hung_firmware_and_keeps_the_configuration

	rm -r /etc/systemd/system/ib-linkmon-metrics.service.d /srv/metrics
	dpkg -P ib-linkmon-dkms ib-linkmon
	same "$(our_files)" ''
	same "$(ls /etc/infiniband)" openib.conf
	passed purge_leaves_nothing

	apt_install /test/new/ib-linkmon_*.deb
	systemctl is-enabled ib-linkmon
	systemctl is-active ib-linkmon
	refused 3 'not loaded' ib-linkmon check
	passed a_first_install_starts_the_service_even_without_the_module
}

step=$(sed 's/.*step=//' /proc/cmdline)
"boot_$step"
echo "boot $step passed"
