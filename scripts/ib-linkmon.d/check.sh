# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon check. The dispatcher itself answers --gate.

# shellcheck disable=SC2034 # misuse() reads it
misuse_code=3
[ $# -eq 0 ] || misuse "check takes only --gate, not '$*'"

source=$files/health
[ -r "$source" ] || source=$module/health
if ! { health=$(cat "$source"); } 2>/dev/null; then
	echo 'UNKNOWN the ib_linkmon module is not loaded; run: systemctl start ib-linkmon'
	exit 3
fi

printf '%s\n' "$health"
case $health in
OK*) exit 0 ;;
WARNING*) exit 1 ;;
CRITICAL*) exit 2 ;;
*) exit 3 ;;
esac
