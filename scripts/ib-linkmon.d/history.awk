# SPDX-License-Identifier: GPL-2.0
# Given sorted records, prints those of the wanted ports and times.

BEGIN { choosing = read_wanted() }
$3 == "started" { run++ }
$4 ~ /^seq=/ { have[run, $2, substr($4, 5)] }

# What the log skipped is no gap if it came from elsewhere.
$3 == "skipped" && (run, $2, value_of("first_seq")) in have { next }

$2 != "-" && (!choosing || is_wanted($2)) && $1 >= ENVIRON["SINCE"] &&
	(ENVIRON["UNTIL"] == "" || substr($1, 1, 19) <= ENVIRON["UNTIL"])
