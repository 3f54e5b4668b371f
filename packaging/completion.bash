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
	1:*) words='status check why history timeline baseline ack forget maintenance peers qos report metrics serve --help' ;;
	*:--since | *:--until) words='today yesterday 1h 1d' ;;
	*:status:*) words="--json --brief ${ports[*]}" ;;
	*:check:*) words='--gate --json --since --fail-on' ;;
	*:why:*) words="--since --until --job --local --json ${ports[*]}" ;;
	*:maintenance:*) words="off 30m 2h --reason ${ports[*]}" ;;
	*:history:*) words="--since --until --follow --local --json ${ports[*]}" ;;
	*:timeline:*) words="--since --until --local --json ${ports[*]}" ;;
	*:qos:*) words="--interval --json ${ports[*]}" ;;
	*:peers:*) words="--json ${ports[*]}" ;;
	*:baseline:*) words=--json ;;
	*:ack:* | *:forget:*) words=${ports[*]} ;;
	*:report:* | *:metrics:*) compopt -o default ;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _ib_linkmon ib-linkmon
