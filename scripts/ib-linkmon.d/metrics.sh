# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon metrics

no_options "$@"
[ $# -le 1 ] || misuse 'metrics takes one FILE at most'

print_metrics() {
	up=0
	! cat "$files/metrics" 2>/dev/null || up=1
	printf '# HELP ib_linkmon_up Whether the module could be read.\n'
	printf '# TYPE ib_linkmon_up gauge\nib_linkmon_up %s\n' $up
}

# Without root, a module that is there would pass for one that is not.
[ ! -e "$module/health" ] || need_root
if [ $# -eq 0 ]; then
	print_metrics
elif [ -L "$1" ] || { [ -e "$1" ] && [ ! -f "$1" ]; }; then
	misuse "$1 is not a regular file, and would be replaced by one; name a file such as DIRECTORY/ib_linkmon.prom"
else
	print_metrics | replace "$1" || die "cannot write $1"
fi
