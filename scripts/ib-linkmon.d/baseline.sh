# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon baseline

[ $# -eq 0 ] || misuse "baseline takes no argument, but got '$1'"
select_ports
read -r verdict <"$files/health"
case $verdict in
OK*) ;;
*) die "a baseline would make this host's faults the norm: $verdict" ;;
esac

with_status state bus virtual rate rate_mbps | run_awk baseline
