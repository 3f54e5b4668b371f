# SPDX-License-Identifier: GPL-2.0
Name:           ib-linkmon-dkms
Version:        %{linkmon_version}
Release:        1
Summary:        Flight recorder for RDMA links
License:        GPL-2.0-only
Source0:        ib-linkmon-%{version}.tar.gz
BuildArch:      noarch
BuildRequires:  make
Requires:       dkms gawk kmod
Requires(posttrans): dkms
Requires(preun): dkms
Recommends:     ethtool iproute
Suggests:       infiniband-diags

%description
A kernel module, built by DKMS, that records the state, rate, drops and
negotiations of every InfiniBand, RoCE, iWARP, Omni-Path and EFA port, and
says what is wrong and what to check; with the ib-linkmon tool and a service.

%prep
%setup -q -n ib-linkmon-%{version}

%install
make install PREFIX=/usr DESTDIR=%{buildroot}
mkdir -p %{buildroot}/var/lib/ib-linkmon %{buildroot}/usr/lib/dracut/dracut.conf.d
echo 'omit_drivers+=" ib_linkmon "' >%{buildroot}/usr/lib/dracut/dracut.conf.d/50-ib-linkmon.conf

%post
if [ "$1" -eq 1 ]; then
	systemctl enable ib-linkmon.service || :
fi

%preun
if [ "$1" -eq 0 ]; then
	systemctl disable ib-linkmon-metrics.timer ib-linkmon.service || :
	[ ! -d /run/systemd/system ] || systemctl stop ib-linkmon-metrics.timer ib-linkmon.service || :
	/usr/share/ib-linkmon/scripts/openibd-hook remove || :
	rm -rf /run/ib-linkmon /var/lib/prometheus/node-exporter/ib_linkmon.prom*
fi
dkms remove ib-linkmon/%{version} --all || :

%postun
[ ! -d /run/systemd/system ] || systemctl daemon-reload || :

%posttrans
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
%config(noreplace) /etc/modprobe.d/ib_linkmon.conf
/usr/bin/ib-linkmon
/usr/lib/dracut/dracut.conf.d/50-ib-linkmon.conf
/usr/lib/systemd/system/ib-linkmon*
/usr/share/bash-completion/completions/ib-linkmon
%doc /usr/share/doc/ib-linkmon
/usr/share/ib-linkmon
/usr/share/man/man8/ib-linkmon.8*
/usr/src/ib-linkmon-%{version}
%dir /var/lib/ib-linkmon
