// SPDX-License-Identifier: GPL-2.0
#include "names.h"

/* The device that is the same adapter as @id, if there is one. */
struct linkmon_device *linkmon_names_find(struct list_head *devices,
					  const struct linkmon_identity *id, bool only_gone)
{
	struct linkmon_device *device, *found = NULL;
	int best = 0;

	list_for_each_entry(device, devices, node) {
		struct linkmon_identity known;
		int likeness;

		if ((only_gone && !device->gone) || device->id.port_count != id->port_count)
			continue;
		known = device->id;
		strscpy(known.device, device->asked_name, sizeof(known.device));
		likeness = linkmon_identity_likeness(&known, id);
		if (likeness > best) {
			best = likeness;
			found = device;
		}
	}
	return found;
}

static struct linkmon_device *holder_of(struct list_head *devices, const char *name)
{
	struct linkmon_device *device;

	list_for_each_entry(device, devices, node)
		if (!strcmp(device->id.device, name))
			return device;
	return NULL;
}

void linkmon_names_sort_in(struct list_head *devices, struct linkmon_device *device)
{
	struct linkmon_device *before;

	/* From the end, because devices mostly arrive in order. */
	list_del(&device->node);
	list_for_each_entry_reverse(before, devices, node)
		if (linkmon_name_compare(before->id.device, device->id.device) < 0)
			break;
	list_add(&device->node, &before->node);
}

/* A "~" cannot come from outside, so a name with a suffix is never asked for. */
static void give_suffix(struct list_head *devices, struct linkmon_device *device)
{
	char name[LINKMON_NAME_SIZE];
	u16 suffix = 0;

	do
		snprintf(name, sizeof(name), "%s~%u", device->asked_name, ++suffix);
	while (holder_of(devices, name));
	strscpy(device->id.device, name, sizeof(name));
}

/* A device that asks for @name, is not its @owner, and does not yet show it with a suffix. */
static struct linkmon_device *find_displaced(struct list_head *devices, const char *name,
					     const struct linkmon_device *owner)
{
	struct linkmon_device *device;

	list_for_each_entry(device, devices, node) {
		const char *shown = device->id.device;

		if (device != owner && !strcmp(device->asked_name, name) &&
		    !(str_has_prefix(shown, name) && shown[strlen(name)] == '~'))
			return device;
	}
	return NULL;
}

static bool has_better_claim(const struct linkmon_device *a, const struct linkmon_device *b)
{
	if (a->gone != b->gone)
		return b->gone;
	/* Among gone ones, the name stays where it is. */
	if (a->gone)
		return a->has_identity && !strcmp(a->id.device, a->asked_name);
	return a->turn < b->turn;
}

/* Gives @name to the present device that asked first. @changed may reorder the list. */
void linkmon_names_assign(struct list_head *devices, const char *name,
			  linkmon_identity_changed *changed)
{
	struct linkmon_device *device, *owner = NULL;

	list_for_each_entry(device, devices, node)
		if (!strcmp(device->asked_name, name) &&
		    (!owner || has_better_claim(device, owner)))
			owner = device;
	if (!owner)
		return;

	while ((device = find_displaced(devices, name, owner))) {
		give_suffix(devices, device);
		changed(device);
	}
	if (strcmp(owner->id.device, name)) {
		strscpy(owner->id.device, name, sizeof(owner->id.device));
		changed(owner);
	}
}

static bool is_at(const struct linkmon_device *device, const char *bus)
{
	return !device->id.is_plane && !strcmp(device->id.bus, bus);
}

/*
 * An address stands for the devices present there, or else for those gone from
 * there: the two that a bond replaces must not answer for it.
 */
void linkmon_names_assign_bus(struct list_head *devices, const char *bus,
			      linkmon_identity_changed *changed)
{
	unsigned int present = 0, all = 0;
	struct linkmon_device *device;

	if (!*bus)
		return;
	list_for_each_entry(device, devices, node) {
		all += is_at(device, bus);
		present += is_at(device, bus) && !device->gone;
	}

	list_for_each_entry(device, devices, node) {
		struct linkmon_identity *id = &device->id;
		enum linkmon_bus_use use = LINKMON_BUS_MATCHES;

		if (!is_at(device, bus))
			continue;
		if (device->gone && present)
			use = LINKMON_BUS_UNUSED;
		else if (id->on_pci && (present ?: all) == 1)
			use = LINKMON_BUS_IDENTIFIES;
		if (use != id->bus_use) {
			id->bus_use = use;
			changed(device);
		}
	}
}
