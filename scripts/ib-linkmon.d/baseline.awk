# SPDX-License-Identifier: GPL-2.0
# Given "PORT state bus virtual rate rate_mbps", prints an expect entry for each ACTIVE port.

BEGIN { FS = "\t" }
$2 ~ /gone\)$/ || $4 == "yes" { next }
{
	split($1, name, "/")
	if (!seen[name[1]]++)
		devices_at[$3]++
}
$2 ~ /ACTIVE/ {
	device[++count] = name[1]
	bus[count] = $3
	rest[count] = "/" name[2] ($6 ~ /^[0-9]/ && $5 !~ /nominal/ ? "@" $6 / 1000 : "")
}
END {
	for (i = 1; i <= count; i++)
		text = text (i > 1 ? "," : "") (bus[i] != "none" && devices_at[bus[i]] == 1 ? bus[i] : device[i]) rest[i]
	if (!count)
		note("no physical port is ACTIVE")
	else if (length(text) > 4000)
		note(count " ports do not fit in expect's 4000 bytes; use a count, as in 'mlx5_*@400+" count "'")
	else
		print text
	exit !count || length(text) > 4000
}
