# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What the installation test does in each boot of its guest.

# shellcheck source=tests/guest/lib.sh
. /test/lib.sh
export DEBIAN_FRONTEND=noninteractive
saved=/var/lib/ib-linkmon/remember

passed() {
	echo "ok install:$1"
}

our_files() {
	find / -xdev ! -path '/test/*' \( -name '*ib-linkmon*' -o -name '*ib_linkmon*' \)
	find /run -name '*ib-linkmon*' ! -path '/run/systemd/*'
}

boot_1() {
	dpkg -i /test/old/*.deb >/tmp/log 2>&1 || fail "$(cat /tmp/log)"
	ib-linkmon check
	passed one_install_starts_the_recorder

	sim mlx5_0 flap=40:60000
	eventually status_is mlx5_0/1 drops 40
	eventually logged ' skipped '
	show mlx5_0/1 history | grep ' down ' >/test/drops
	omits "$(lsinitramfs /boot/initrd.img-*)" 'ib_linkmon.ko'
	echo width=16 >/test/link
}

boot_2() {
	eventually verdict_is 'WARNING warning:mlx5_0/1:degraded'
	passed a_port_that_boots_at_half_its_width_is_degraded
	ib-linkmon history --since 1h mlx5_0 >/tmp/history
	same "$(grep ' down ' /tmp/history)" "$(cat /test/drops)"
	omits "$(cat /tmp/history)" ' skipped '
	passed every_drop_of_the_earlier_boot_is_in_the_journal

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
	systemctl start ib-linkmon-save.service
	same "$(cat $saved)" mlx5_0/1@200
	systemctl is-active ib-linkmon-save.timer
	passed a_reload_by_hand_keeps_the_state

	mkdir -p /var/lib/prometheus/node-exporter
	systemctl enable --now ib-linkmon-metrics.timer
	eventually grep -qx 'ib_linkmon_up 1' /var/lib/prometheus/node-exporter/ib_linkmon.prom
	passed the_timer_publishes_metrics

	old=$(cat /sys/module/ib_linkmon/version)
	echo 'options ib_linkmon poll_ms=700' >>/etc/modprobe.d/ib_linkmon.conf
	dpkg -i /test/new/*.deb >/tmp/log 2>&1 || fail "$(cat /tmp/log)"
	same "$(cat /sys/module/ib_linkmon/version "$P/poll_ms" | xargs)" "$old.1 700"
	eventually verdict_is 'WARNING warning:mlx5_0/1:degraded'
	passed an_upgrade_keeps_the_state

	systemctl stop ib-linkmon
	echo 'mlx5_0/1@@' >$saved
}

boot_3() {
	eventually verdict_is OK
	same "$(cat $saved.damaged-*)" 'mlx5_0/1@@'
	contains "$(journalctl -b -u ib-linkmon)" 'remember is damaged'
	passed a_damaged_state_file_is_set_aside

	mkdir -p /lib/modules/9.9.9/build/include
	/etc/kernel/postinst.d/dkms 9.9.9 >/tmp/log 2>&1 || fail "$(cat /tmp/log)"
	contains "$(cat /tmp/log)" 'ib_linkmon does not build against'
	rm -r /lib/modules/9.9.9
	passed a_kernel_that_we_cannot_build_for_still_installs

	sim mlx5_0 hang
	eventually file_is mlx5_0/1 state 'unknown (the device does not answer)'
	dpkg -r ib-linkmon-dkms >/tmp/log 2>&1 || fail "$(cat /tmp/log)"
	contains "$(journalctl -b -u ib-linkmon)" 'gave up waiting'
	sim mlx5_0 hang=0
	eventually test ! -e /sys/module/ib_linkmon
	same "$(cat /sys/class/infiniband/mlx5_0/ports/1/counters/link_downed)" 0
	ls $saved /etc/modprobe.d/ib_linkmon.conf
	passed removal_gives_up_on_hung_firmware_and_keeps_the_configuration

	dpkg -P ib-linkmon-dkms
	same "$(our_files)" ''
	same "$(ls /etc/infiniband)" openib.conf
	passed purge_leaves_nothing
}

step=$(sed 's/.*step=//' /proc/cmdline)
"boot_$step"
echo "boot $step passed"
