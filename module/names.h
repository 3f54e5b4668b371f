/* SPDX-License-Identifier: GPL-2.0 */
/* Decides which device a name or a bus address stands for. The caller keeps the list still. */
#ifndef LINKMON_NAMES_H
#define LINKMON_NAMES_H

#include "device.h"

typedef void linkmon_identity_changed(struct linkmon_device *device);

struct linkmon_device *linkmon_names_find(struct list_head *devices,
					  const struct linkmon_identity *id, bool only_gone);
void linkmon_names_assign(struct list_head *devices, const char *name,
			  linkmon_identity_changed *changed);
void linkmon_names_assign_bus(struct list_head *devices, const char *bus,
			      linkmon_identity_changed *changed);
void linkmon_names_sort_in(struct list_head *devices, struct linkmon_device *device);

#endif
