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

# mlxlink holds the adapter's hardware semaphore, and a signal would leave that locked. So it gets
# a session of its own, out of reach of Ctrl-C, and we only stop waiting for it.
gather_mlxlink() {
	command -v mlxlink >/dev/null || return 0
	# shellcheck disable=SC2016 # the inner shell expands them
	setsid -f sh -c 'mlxlink -d "$1" -c -e; : >"$2"' mlxlink "$2" "$tmp/$1.done" </dev/null >>"$out/$1" 2>&1
	# shellcheck disable=SC2016
	{ limited 10 sh -c 'until [ -e "$1" ]; do sleep 0.1; done' await "$tmp/$1.done" ||
		echo '[mlxlink did not end within 10 s, and was left to run]'; } >>"$out/$1" 2>/dev/null &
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
# Neither "mlxlink -m" nor "ethtool -m": reading a cable's module wipes its latched alarms.
with_status virtual driver bus state >"$tmp/ports"
while IFS=$tab read -r port virtual driver bus state; do
	case $virtual:$driver:$state in
	no:mlx5_core:[0-9]*) gather_mlxlink "mlxlink-${port%/*}-${port##*/}.txt" "$bus" ;;
	esac
done <"$tmp/ports"
wait

# 1 says that a file grew meanwhile, as that of an mlxlink that is still running may.
{ tar -C "$tmp" -cz "$name" || [ $? -eq 1 ]; } >"$archive" || die "cannot write $archive"
echo "$archive"
