# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon report

no_options "$@"
[ $# -le 1 ] || misuse 'report takes one FILE at most'
[ ! -d "${1:-}" ] || misuse "$1 is a directory; name a file in it"
select_ports
scratch
umask 077
name=ib-linkmon-$(uname -n)-$(date -u +%Y%m%dT%H%M%SZ)
archive=${1:-$name.tar.gz}
out=$tmp/$name
mkdir "$out"

# gather FILE COMMAND...: whatever it prints, if it is installed, and how it failed.
# On a sick host many of these hang, and side by side they hang only once.
gather() {
	file=$out/$1
	shift
	command -v "$1" >/dev/null || return 0
	{ limited 10 "$@" || echo "[$1 ended with status $?; 137 is our limit of 10 s]"; } >"$file" 2>&1 &
}

cp -r "$files" "$out/debugfs"
grep -rs '' "$module/parameters" "$module/version" "$module/srcversion" >"$out/module.txt" || :
{ "$self" --version && uname -a && cat /etc/os-release; } >"$out/versions.txt" 2>&1 || :
"$self" history >"$out/history.txt" 2>&1 || :
gather dmesg.txt dmesg
gather dkms.txt dkms status
gather ofed.txt ofed_info -s
gather rdma-link.txt rdma link
gather ibstat.txt ibstat
with_status virtual driver bus netdev >"$tmp/ports"
while IFS=$tab read -r port virtual driver bus netdev; do
	[ "$virtual" = no ] || continue
	label=${port%/*}-${port##*/}
	case $netdev in none | unknown) ;; *) gather "ethtool-m-$label.txt" ethtool -m "$netdev" ;; esac
	[ "$driver" != mlx5_core ] || gather "mlxlink-$label.txt" mlxlink -d "$bus" -m -c -e
done <"$tmp/ports"
wait

tar -C "$tmp" -cz "$name" >"$archive" || die "cannot write $archive"
echo "$archive"
