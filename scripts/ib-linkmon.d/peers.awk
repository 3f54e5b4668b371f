# SPDX-License-Identifier: GPL-2.0
# Given smpquery's answers, prints each port's far end, and writes the cache.
# Cache format 1, between tabs: LOCAL-GUID/PORT TIME TYPE GUID PORT DESCRIPTION

BEGIN {
	header = "# ib-linkmon peers, format 1"
	while ((getline line <ENVIRON["CACHE"]) > 0)
		if (split(line, field, "\t") == 6)
			cached[field[1]] = line
}

$1 == "port" {
	ports[++count] = $2
	key[count] = $3
	state[count] = $4
	split("", info)
}
$1 == "info" && match($0, /:\.+/) { info[substr($0, 6, RSTART - 6)] = substr($0, RSTART + RLENGTH) }
$1 == "description" {
	sub(/^description (Node Description:\.*)?/, "")
	sub(/\?$/, "")
	cached[key[count]] = key[count] "\t" ENVIRON["NOW"] "\t" info["NodeType"] "\t" \
		info["PortGuid"] "\t" info["LocalPort"] "\t" $0
	fresh[count]
}

function print_peer(i,    peer) {
	split(cached[key[i]], peer, "\t")
	# These two go into a command that someone will paste.
	if (peer[4] !~ /^0x[0-9a-f]+$/ || peer[5] !~ /^[0-9]+$/) {
		print ports[i] ": " (state[i] ~ /^(INIT|ARMED|ACTIVE)/ ? "no answer from the far end" : "no link") \
			", and no peer is known from earlier"
		return
	}
	gsub(/[^ -~]/, "?", peer[6])
	printf "%s: port %s of %s %s \"%s\"%s\n", ports[i], peer[5], (peer[3] == "Switch" ? "switch" : "node"),
		peer[4], peer[6], (i in fresh ? "" : " (as of " peer[2] ")")
	if (peer[3] == "Switch")
		print "    to reset it, run on another node: ibportstate -G " peer[4] " " peer[5] " reset"
}

END {
	for (i = 1; i <= count; i++)
		print_peer(i)
	print header >ENVIRON["NEW_CACHE"]
	for (name in cached)
		if (cached[name] != "")
			print cached[name] >ENVIRON["NEW_CACHE"]
}
