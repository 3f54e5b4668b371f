/* SPDX-License-Identifier: GPL-2.0 */
/* What the PCI bus knows about an adapter. */
#ifndef LINKMON_BUS_H
#define LINKMON_BUS_H

#include "core/model/status.h"

struct device;

void linkmon_bus_describe(struct device *parent, struct linkmon_identity *id);
bool linkmon_bus_is_guest_vf(struct device *parent);
enum linkmon_absence linkmon_bus_absence(const struct linkmon_identity *id);
int linkmon_bus_read_path(struct device *parent, struct linkmon_pcie *path);

#endif
