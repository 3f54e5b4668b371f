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

/*
 * How sure it is that two devices are one adapter: zero if they are not, and more for better
 * evidence. A card keeps its GUID when the PCI buses are renumbered or it moves to another slot.
 */
int linkmon_identity_likeness(const struct linkmon_identity *a, const struct linkmon_identity *b)
{
	bool follows_mac = a->guid_follows_mac && b->guid_follows_mac;
	bool same_name = !strcmp(a->device, b->device);
	bool same_guid = a->node_guid == b->node_guid;

	if (a->port_count != b->port_count || a->is_plane != b->is_plane ||
	    strcmp(a->driver, b->driver))
		return 0;
	if (strcmp(a->bus, b->bus))
		return same_guid && a->node_guid && a->on_pci && b->on_pci && !follows_mac;
	if (!(same_guid || follows_mac) || !(same_name || a->node_guid || a->on_pci))
		return 0;
	return 2 + same_guid + 2 * same_name;
}
