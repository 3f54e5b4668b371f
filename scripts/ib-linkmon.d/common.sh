# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# shellcheck disable=SC2034
# What every command shares.

module=/sys/module/ib_linkmon
files=/sys/kernel/debug/ib_linkmon
state_dir=/var/lib/ib-linkmon
export LC_ALL=C PATH="${PATH:-/usr/bin:/bin}:/usr/sbin:/sbin"

note() {
	printf 'ib-linkmon: %s\n' "$*" >&2
}

die() {
	note "$@"
	exit 1
}

misuse() {
	note "$*; see ib-linkmon --help"
	exit "${misuse_code:-2}"
}

no_options() {
	for argument; do
		case $argument in -*) misuse "unknown option '$argument'" ;; esac
	done
}

need_module() {
	[ -e $module/health ] ||
		die 'the ib_linkmon module is not loaded; run: systemctl start ib-linkmon (or modprobe ib_linkmon)'
}

need_root() {
	[ -w $module/parameters/ack ] || die "this needs root; use sudo ('ib-linkmon check' does not)"
}

need_files() {
	[ ! -r $files/summary ] || return 0
	need_module
	need_root
	[ ! -d $files ] || die 'the module is still taking its first readings; try again in two seconds'
	die 'debugfs is not available; run: mount -t debugfs none /sys/kernel/debug (or boot without debugfs=off)'
}

need_programs() {
	for program; do
		command -v "${program%%:*}" >/dev/null ||
			die "${program%%:*} is not installed; it comes with ${program#*:}"
	done
}

# run_awk NAME [ASSIGNMENT|FILE]...: outside text reaches awk only as input or environment.
run_awk() {
	awk_program=$1
	shift
	FILES=$files awk -f "$lib/common.awk" -f "$lib/$awk_program.awk" "$@"
}

# select_ports [PORT...]: sets $ports to their names, one a line; to all, given none.
select_ports() {
	no_options "$@"
	need_files
	ports=$(WANTED=$* run_awk select $files/summary) || exit
}

# with_status KEY...: a line for each of $ports, with its name and those values between tabs.
with_status() {
	printf '%s\n' "$ports" | KEYS=$* run_awk keys
}

scratch() {
	tmp=$(mktemp -d)
	trap 'rm -rf "$tmp"' EXIT
	trap 'exit 130' HUP INT TERM PIPE
}

# replace FILE: with standard input, so that a reader or a crash sees all of it or none.
replace() (
	replacement=
	# A shutdown can come at any moment of a job that runs every few seconds.
	trap 'rm -f "$replacement"' EXIT
	trap 'exit 130' HUP INT TERM
	replacement=$(mktemp "$1.XXXXXX") && cat >"$replacement" && chmod 644 "$replacement" &&
		sync "$replacement" && mv "$replacement" "$1"
)

# limited SECONDS COMMAND...: returns in time even if the command is stuck in the kernel.
limited() {
	timeout -s KILL "$@" </dev/null
}

tab='	'
