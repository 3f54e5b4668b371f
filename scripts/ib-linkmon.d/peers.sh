# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon peers. The only command that sends anything on the wire: two Gets, one hop.

select_ports "$@"
need_programs smpquery:infiniband-diags
scratch
cache=$state_dir/peers

ask() {
	limited 10 smpquery -C "${port%/*}" -P "${port##*/}" -D "$1" "0,${port##*/}" 2>/dev/null
}

with_status link_layer virtual state node_guid >"$tmp/ports"
while IFS=$tab read -r port layer virtual state guid; do
	[ "$layer:$virtual" = InfiniBand:no ] || continue
	echo "port $port $guid/${port##*/} ${state#*: }"
	case $state in [2-5]:*) ;; *) continue ;; esac
	ask nodeinfo >"$tmp/answer" || continue
	sed 's/^/info /' "$tmp/answer"
	# Whatever the description holds, it stays on one line.
	printf 'description %s\n' "$(ask nodedesc | tr -c ' -~' '?')"
done <"$tmp/ports" >"$tmp/answers"

[ -s "$tmp/answers" ] || die 'only physical InfiniBand ports have a peer to ask; on Ethernet, use LLDP'
CACHE=$cache NEW_CACHE=$tmp/cache NOW=$(date -u +%FT%TZ) run_awk peers "$tmp/answers"
mkdir -p "$state_dir"
replace "$cache" <"$tmp/cache" || die "cannot write $cache"
