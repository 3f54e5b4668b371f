# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# bash completion for ib-linkmon

_ib_linkmon() {
	local word=${COMP_WORDS[COMP_CWORD]} words='' port
	local -a ports=()

	# Names from sysfs, which needs no root; only those that are safe to expand.
	for port in /sys/class/infiniband/*/ports/*; do
		port=${port#/sys/class/infiniband/}
		[[ $port =~ ^[A-Za-z0-9_.:/-]+$ ]] && ports+=("${port/\/ports/}")
	done

	case $COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]} in
	1:*) words='status check history timeline baseline ack forget peers qos report metrics --help' ;;
	*:--since | *:--until) words='today yesterday 1h 1d' ;;
	*:status:*) words="--json --brief ${ports[*]}" ;;
	*:check:*) words=--gate ;;
	*:history:*) words="--since --until --follow ${ports[*]}" ;;
	*:timeline:*) words="--since --until ${ports[*]}" ;;
	*:qos:*) words="--interval ${ports[*]}" ;;
	*:ack:* | *:forget:* | *:peers:*) words=${ports[*]} ;;
	*:report:* | *:metrics:*) compopt -o default ;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _ib_linkmon ib-linkmon
