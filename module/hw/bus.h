/* SPDX-License-Identifier: GPL-2.0 */
/* What the PCI bus knows about an adapter. */
#ifndef LINKMON_BUS_H
#define LINKMON_BUS_H

#include <linux/types.h>

struct device;
struct linkmon_origin;
struct linkmon_pcie;

void linkmon_bus_describe(struct device *parent, struct linkmon_origin *origin);
bool linkmon_bus_is_guest_vf(struct device *parent);
bool linkmon_bus_vanished(const struct linkmon_origin *origin);
int linkmon_bus_read_path(struct device *parent, struct linkmon_pcie *path);

#endif
