# SPDX-License-Identifier: GPL-2.0
# Given summary, prints the wanted ports' histories.

BEGIN { choosing = read_wanted() }
NR > 1 && (!choosing || is_wanted($1)) {
	file = port_file($1, "history")
	while ((getline line <file) > 0)
		print line
	close(file)
}
