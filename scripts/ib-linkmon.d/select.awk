# SPDX-License-Identifier: GPL-2.0
# Given summary, prints the ports that the arguments name.

BEGIN { choosing = read_wanted() }
NR > 1 && (!choosing || is_wanted($1)) { print $1 }
END { refuse_unfound() }
