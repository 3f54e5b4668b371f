// SPDX-License-Identifier: GPL-2.0
#include "core/base/identity.h"

void linkmon_name_copy(char *to, size_t size, const char *outside_text)
{
	bool is_dots = !strcmp(outside_text, ".") || !strcmp(outside_text, "..");

	strscpy(to, outside_text, size);
	for (; *to; to++)
		if (is_dots || !isascii(*to) || !(isalnum(*to) || strchr("_.:-", *to)))
			*to = '_';
}

/* Orders as people count: mlx5_2 comes before mlx5_10. */
int linkmon_name_compare(const char *a, const char *b)
{
	int a_digits = 0, b_digits = 0;

	for (; *a && *a == *b; a++)
		b++;
	while (isdigit(a[a_digits]))
		a_digits++;
	while (isdigit(b[b_digits]))
		b_digits++;
	return a_digits - b_digits ?: *a - *b;
}
