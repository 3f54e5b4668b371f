# SPDX-License-Identifier: GPL-2.0
# Given sorted records, prints those of the wanted ports and times.

BEGIN { choosing = read_wanted() }
$3 != "skipped" { newest[$2] = $4 }

# What the log skipped is no gap if it came from elsewhere.
$3 == "skipped" && substr(newest[$2], 5) + 0 >= value_of("last_seq") + 0 { next }

$2 != "-" && (!choosing || is_wanted($2)) && $1 >= ENVIRON["SINCE"] &&
	(ENVIRON["UNTIL"] == "" || substr($1, 1, 19) <= ENVIRON["UNTIL"])
