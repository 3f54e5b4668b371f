# SPDX-License-Identifier: GPL-2.0
# Prints each record once, unless the file SEEN has it. A rename changes only a record's device.

function identity(    port) {
	port = $2
	sub(/.*\//, "", port)
	return $1 " " port " " $3 " " $4
}

BEGIN {
	while ((getline <ENVIRON["SEEN"]) > 0)
		seen[identity()]
}
!((key = identity()) in seen) {
	seen[key]
	print
}
