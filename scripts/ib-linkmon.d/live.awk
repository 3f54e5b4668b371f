# SPDX-License-Identifier: GPL-2.0
# Given summary, prints every port's history.

NR > 1 {
	file = port_file($1, "history")
	while ((getline line <file) > 0)
		print line
	close(file)
}
