# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
# What every host-side test script shares: the project's root and the cache.

set -eu
unset MAKEFLAGS KVER KDIR PREFIX DESTDIR

top=$(cd "$(dirname "$0")" && until [ -f dkms.conf ]; do cd ..; done && pwd)
lab=$top/tests/lab
cache=${IB_LINKMON_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ib_linkmon}
PATH=$PATH:/usr/sbin:/sbin
# The compiler of Debian 12's kernels, which newer Debian and Ubuntu also have.
gcc='gcc-12'
sanitize='-fsanitize=address,undefined -fno-sanitize-recover=all'
mkdir -p "$cache"

say() {
	printf '==> %s\n' "$*" >&2
}

die() {
	printf '%s: %s\n' "${0##*/}" "$*" >&2
	exit 1
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
	quiet_output=$("$@" 2>&1) || {
		printf '%s\n' "$quiet_output" >&2
		return 1
	}
}

# once DIR KEY COMMAND...: fills DIR by COMMAND, unless it is complete for KEY.
once() {
	once_dir=$1 once_key=$2
	shift 2
	mkdir -p "${once_dir%/*}"
	(
		flock 9
		[ "$(cat "$once_dir/.complete" 2>/dev/null)" != "$once_key" ] || exit 0
		rm -rf "$once_dir"
		mkdir "$once_dir"
		"$@"
		printf '%s\n' "$once_key" >"$once_dir/.complete"
	) 9>"$once_dir.lock"
}

# unpack SUITE DIR PACKAGE,... [OPTION...]: Debian's packages and what they
# need, as plain files. Nothing is installed and no script of theirs runs.
unpack() {
	unpack_suite=$1 unpack_dir=$2 unpack_packages=$3
	shift 3
	say "downloading $unpack_packages from Debian $unpack_suite"
	quietly mmdebstrap --variant=extract --mode=chrootless \
		--keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
		--dpkgopt='path-exclude=/usr/share/doc/*' \
		--include="$unpack_packages" "$@" "$unpack_suite" "$unpack_dir"
}

# copy_sources DIR: the working tree without build products, times kept.
copy_sources() {
	mkdir -p "$1"
	tar -C "$top" --exclude=.git --exclude=./build \
		--exclude-from="$top/.gitignore" -c . |
		tar -C "$1" -x
}

# archive DIR: an initramfs of it, on standard output.
archive() {
	(cd "$1" && find . | cpio --quiet -o -H newc -R 0:0)
}

# scratch: sets $tmp to a directory that goes when the script ends.
scratch() {
	tmp=$(mktemp -d)
	trap 'rm -rf "$tmp"' EXIT
	trap 'exit 130' INT TERM
}

# qemu amd64|arm64 ARGUMENT...: a machine with no network. ACCEL=kvm is much faster, where it is allowed.
# Threaded emulation can crash a kernel that is patching its own code, so it is not the default.
qemu() {
	qemu_machine="qemu-system-x86_64 -M q35 -accel ${ACCEL:-tcg,thread=single}"
	[ "$1" = amd64 ] || qemu_machine='qemu-system-aarch64 -M virt -cpu neoverse-n1 -accel tcg,thread=single'
	shift
	# shellcheck disable=SC2086 # one word for each argument
	timeout --foreground "${TIMEOUT:-3000}" $qemu_machine -nodefaults -nic none \
		-smp "${CPUS:-2}" -m "${MEMORY:-1024}" -display none -no-reboot "$@"
}
