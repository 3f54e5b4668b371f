# SPDX-License-Identifier: GPL-2.0
# Given one port's settings and two samples of its counters, says where its traffic goes.

BEGIN { netdev = ENVIRON["NETDEV"] }

function rest(from,    text) {
	for (; from <= NF; from++)
		text = text (text == "" ? "" : " ") $from
	return text
}

$1 == "pfc" {
	pfc_known = 1
	pfc_list = rest(2)
	gsub(/ /, ",", pfc_list)
	for (i = 2; i <= NF; i++) {
		pfc[$i]
		mask += 2 ^ $i
	}
}
$1 == "dscp" {
	trust = "DSCP"
	if ($3 in pfc && dscp == "")
		dscp = $2
}
$1 == "vlan" {
	gsub(/[^ -~]/, "?")
	vlan[$2] = "VLAN " $3 ", egress map " (NF > 3 ? rest(4) : "empty")
	for (i = 4; i <= NF; i++)
		if (substr($i, index($i, ":") + 1) in pfc)
			lossless[$2]
}
$1 == "gid" {
	gsub(/[^ -~]/, "?")
	gid[$2] = $3
	if ($2 + 0 > last_gid)
		last_gid = $2 + 0
}

# mlx5 says rx_prio3_bytes, and mlx4 rx_prio_3_bytes.
$1 == "counter" && $3 ~ /^[rt]x_prio_?[0-7]_bytes:$/ {
	counted = 1
	bytes[substr($3, length($3) - 7, 1)] += $2 == 1 ? -$4 : $4
}
$1 == "rdma" {
	unit = $3
	rdma += ($2 == 1 ? -1 : 1) * (unit == "words" ? 4 * ($4 + $5) : $4)
}

function rate(amount) {
	return sprintf("%.3g Gb/s", amount * 8 / 1e9 / ENVIRON["INTERVAL"])
}

function rdma_rate() {
	return unit == "words" ? rate(rdma) : rdma " packets"
}

function print_facts(    i) {
	print ENVIRON["PORT"] " on " netdev
	print "  PFC: " (pfc_known ? sprintf("mask 0x%02x", mask) : "unknown") "; trust: " (trust ? trust : "PCP")
	for (i = 0; i <= last_gid; i++)
		if (i in gid)
			print "  GID " i ": " gid[i] " (" (gid[i] in vlan ? vlan[gid[i]] : "untagged") ")"
	for (i = 0; counted && i < 8; i++)
		if (bytes[i] > 0 || i in pfc)
			print "  priority " i ": " rate(bytes[i]) (i in pfc ? ", PFC" : "")
	print "  RDMA: " (unit ? rdma_rate() : "no counters")
}

function how_to_get_there(    i) {
	if (trust)
		return dscp == "" ? "the port trusts DSCP, and maps none to that. Add one with dcb app" : \
			"the port trusts DSCP. Give RDMA traffic class " dscp * 4 " (DSCP " dscp ")"
	for (i = 0; i <= last_gid && !(i in gid && gid[i] in lossless); i++)
		;
	return (0 in gid && !(gid[0] in vlan) ? "GID 0 is on the untagged interface" : "the port trusts PCP") \
		(i <= last_gid ? ". Use GID index " i ", on " gid[i] : \
			". No VLAN with a GID has an egress map to that priority; add one")
}

function conclusion(    i, busiest, total, where) {
	busiest = 0
	for (i = 0; i < 8; i++) {
		total += bytes[i]
		if (bytes[i] > bytes[busiest])
			busiest = i
	}
	where = "traffic is on priority " busiest

	if (unit && rdma <= 0)
		return "RDMA moved nothing, so there is nothing to judge. Run this again under load"
	if (!counted)
		return "this driver has no per-priority counters that we know"
	# Some TCP chatter is always counted, so "none" is under a hundredth.
	if (unit && (total <= 0 || (unit == "words" && total < rdma / 100)))
		return "RDMA moved " rdma_rate() " and no priority counter did: they do not see RDMA traffic. " \
			"Check the priority on the switch"
	if (total <= 0)
		return "nothing moved. Run this again under load"
	if (!pfc_known)
		return where "; the driver does not tell its PFC settings"
	if (!mask)
		return where "; PFC is off on every priority. If this fabric is lossless, turn it on with dcb pfc"
	if (busiest in pfc)
		return where ", which has PFC"
	return where "; PFC is on " pfc_list "; " how_to_get_there()
}

END {
	print_facts()
	print "  Conclusion: " conclusion() "."
}
