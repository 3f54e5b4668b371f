# SPDX-License-Identifier: GPL-2.0
# Given ports, adds the values that their status has for KEYS.

BEGIN { count = split(ENVIRON["KEYS"], asked, " ") }
NF && read_status($1) {
	line = $1
	for (i = 1; i <= count; i++)
		line = line "\t" status[asked[i]]
	print line
}
