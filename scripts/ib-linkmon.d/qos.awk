# SPDX-License-Identifier: GPL-2.0
# Given the VLANs, then one port's settings and two samples of its counters, says where its traffic goes.

# Of a word such as "26:3".
function left(pair) { return substr(pair, 1, index(pair, ":") - 1) }
function right(pair) { return substr(pair, index(pair, ":") + 1) }

$1 ~ /^[0-9]+:$/ && match($0, / vlan protocol [^ ]+ id [0-9]+/) {
	id = substr($0, RSTART, RLENGTH)
	sub(/.* /, "", id)
	map = match($0, /egress-qos-map [{] [0-9: ]+ [}]/) ? substr($0, RSTART + 17, RLENGTH - 19) : ""
	name = $2
	sub(/@[^@]*$/, "", name)
	gsub(/[^ -~]/, "?", name)
	vlan[name] = "VLAN " id ", egress map " (map == "" ? "empty" : map)
	for (i = split(map, pairs, " "); i; i--)
		maps_to[name, right(pairs[i])]
}
$1 == "prio-pfc" {
	pfc_known = 1
	for (i = 2; i <= NF; i++)
		if (right($i) == "on") {
			pfc[left($i)]
			pfc_list = pfc_list (mask ? "," : "") left($i)
			mask += 2 ^ left($i)
		}
}
$1 == "dscp-prio" && NF > 1 {
	trust = "DSCP"
	for (i = NF; i > 1; i--)
		if (right($i) in pfc)
			dscp = left($i)
}
$1 == "gid" {
	gsub(/[^ -~]/, "?")
	gid[$2] = $3
	if ($2 + 0 > last_gid)
		last_gid = $2 + 0
}

# What follows counts against the first sample, and for the second.
$1 == "sample" {
	sign = sign ? 1 : -1
	seconds += sign * $2
}
# mlx5 says rx_prio3_bytes, and mlx4 rx_prio_3_bytes or, for untagged frames, rx_novlan_bytes.
$1 ~ /^[rt]x_(prio_?[0-7]|novlan)_bytes:$/ {
	counted = 1
	unpaired["priority"] += sign
	bytes[substr($1, length($1) - 7, 1) + 0] += sign * $2
}
$1 == "words" {
	unit = "words"
	unpaired[unit] += sign
	rdma += sign * 4 * ($2 + $3)
}
$1 == "link" {
	for (i = 3; i < NF; i += 2)
		if (tolower($i) ~ /pkts|packets|requests/) {
			unit = "packets"
			unpaired[unit] += sign
			rdma += sign * $(i + 1)
		}
}

function rate(amount) {
	return sprintf("%.3g Gb/s", amount * 8 / 1e9 / seconds)
}

function rdma_rate() {
	return unit == "words" ? rate(rdma) : rdma " packets"
}

function print_facts(    i) {
	print ENVIRON["PORT"] " on " ENVIRON["NETDEV"]
	print "  PFC: " (pfc_known ? sprintf("mask 0x%02x", mask) : "unknown") "; trust: " (trust ? trust : "PCP")
	for (i = 0; i <= last_gid; i++)
		if (i in gid)
			print "  GID " i ": " gid[i] " (" (gid[i] in vlan ? vlan[gid[i]] : "untagged") ")"
	for (i = 0; counted && i < 8; i++)
		if (bytes[i] > 0 || i in pfc)
			print "  priority " i ": " rate(bytes[i] + 0) (i in pfc ? ", PFC" : "")
	print "  RDMA: " (unit ? rdma_rate() : "no counters")
}

function is_lossless(interface,    priority) {
	for (priority in pfc)
		if ((interface, priority) in maps_to)
			return 1
}

function how_to_get_there(    i) {
	if (trust)
		return dscp == "" ? "the port trusts DSCP, and maps none to that. Add one with dcb app" : \
			"the port trusts DSCP. Give RDMA traffic class " dscp * 4 " (DSCP " dscp ")"
	for (i = 0; i <= last_gid && !(i in gid && is_lossless(gid[i])); i++)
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

	if (unit && !rdma)
		return "RDMA moved nothing, so there is nothing to judge. Run this again under load"
	if (!counted)
		return "this driver has no per-priority counters that we know"
	# Some TCP chatter is always counted, so "none" is under a hundredth.
	if (unit && (!total || (unit == "words" && total < rdma / 100)))
		return "RDMA moved " rdma_rate() " and no priority counter did: they do not see RDMA traffic. " \
			"Check the priority on the switch"
	if (!total)
		return "nothing moved. Run this again under load"
	if (!pfc_known)
		return where "; the driver does not tell its PFC settings"
	if (!mask)
		return where "; PFC is off on every priority. If this fabric is lossless, turn it on with dcb pfc"
	if (busiest in pfc)
		return where ", which has PFC"
	return where "; PFC is on " pfc_list "; " how_to_get_there()
}

function samples_match(    key) {
	for (key in unpaired)
		if (unpaired[key])
			return 0
	for (key in bytes)
		if (bytes[key] < 0)
			return 0
	return rdma >= 0
}

END {
	if (!samples_match()) {
		print ENVIRON["PORT"] ": a sample failed, or a counter was reset. Run this again."
		exit
	}
	print_facts()
	print "  Conclusion: " conclusion() "."
}
