# SPDX-License-Identifier: GPL-2.0
%global debug_package %{nil}

Name:           ib-linkmon
Version:        %{linkmon_version}
Release:        1
Summary:        Flight recorder for RDMA links: the tool and the service
License:        GPL-2.0-only
Source0:        ib-linkmon-%{version}.tar.gz
BuildRequires:  gcc json-c-devel libmnl-devel make rdma-core-devel
Requires:       kmod tar
Recommends:     ib-linkmon-dkms
Conflicts:      ib-linkmon-dkms < 2.0.0

%description
Shows what each RDMA link is doing, what happened to it and what to check. Its
service stores every record of the ib_linkmon kernel module, keeps that module's
memory across reboots, publishes metrics and runs hooks.

%package dkms
Summary:        Flight recorder for RDMA links: the kernel module
BuildArch:      noarch
Requires:       dkms ib-linkmon >= %{version}
Requires(posttrans): dkms
Requires(preun): dkms

%description dkms
A kernel module, built by DKMS, that records the state, rate, drops and
negotiations of every InfiniBand, RoCE, iWARP, Omni-Path and EFA port, and
says what is wrong and what to check.

%prep
%setup -q

%install
make install PREFIX=/usr DESTDIR=%{buildroot}
mkdir -p %{buildroot}/var/lib/ib-linkmon %{buildroot}/var/log/ib-linkmon %{buildroot}/usr/lib/dracut/dracut.conf.d
echo 'omit_drivers+=" ib_linkmon "' >%{buildroot}/usr/lib/dracut/dracut.conf.d/50-ib-linkmon.conf

%pre
# While its files are still there, because 1.0.0 stores its records only as it stops.
if [ -d /run/systemd/system ] && [ -e /usr/share/ib-linkmon/scripts/service ]; then
	systemctl stop ib-linkmon-metrics.timer ib-linkmon.service || :
fi

%post
/usr/share/ib-linkmon/scripts/upgrade || :
# 1.0.0 had the service in the other package, and whoever disabled it there meant to.
if [ "$1" -eq 1 ] && [ ! -e /usr/share/ib-linkmon/scripts/service ]; then
	systemctl enable ib-linkmon.service || :
fi

%preun
if [ "$1" -eq 0 ]; then
	systemctl disable ib-linkmon.service || :
	[ ! -d /run/systemd/system ] || systemctl stop ib-linkmon.service || :
	/usr/share/ib-linkmon/scripts/openibd-hook remove || :
	rm -rf /run/ib-linkmon /var/lib/prometheus/node-exporter/ib_linkmon.prom* \
		/var/lib/node_exporter/textfile_collector/ib_linkmon.prom*
fi

%postun
[ ! -d /run/systemd/system ] || systemctl daemon-reload || :

%posttrans
if [ -d /run/systemd/system ] && systemctl daemon-reload && systemctl -q is-enabled ib-linkmon.service; then
	systemctl restart ib-linkmon.service || :
fi

%preun dkms
if [ "$1" -eq 0 ] && [ -d /run/systemd/system ]; then
	systemctl stop ib-linkmon.service || :
fi
dkms remove ib-linkmon/%{version} --all || :

%posttrans dkms
# Here, because in an upgrade the old package's scriptlets run after the new one's "post".
dkms add ib-linkmon/%{version} || :
for headers in /lib/modules/*/build; do
	[ -d "$headers" ] || continue
	release=$(basename "$(dirname "$headers")")
	dkms install ib-linkmon/%{version} -k "$release" ||
		echo "ib_linkmon does not build for $release, which will run without it" >&2
done
if [ -d /run/systemd/system ] && systemctl daemon-reload && systemctl -q is-enabled ib-linkmon.service; then
	systemctl restart ib-linkmon.service || :
fi

%files
%license LICENSE
%dir /etc/ib-linkmon
%dir /etc/ib-linkmon/hooks.d
/usr/bin/ib-linkmon
/usr/lib/systemd/system/ib-linkmon.service
/usr/share/bash-completion/completions/ib-linkmon
%doc /usr/share/doc/ib-linkmon
/usr/share/ib-linkmon
/usr/share/man/man8/ib-linkmon.8*
%dir /var/lib/ib-linkmon
%dir /var/log/ib-linkmon

%files dkms
%config(noreplace) /etc/modprobe.d/ib_linkmon.conf
/usr/lib/dracut/dracut.conf.d/50-ib-linkmon.conf
/usr/src/ib-linkmon-%{version}
