/* SPDX-License-Identifier: GPL-2.0 */
/* What the PCI bus knows about an adapter. */
#ifndef LINKMON_PCI_H
#define LINKMON_PCI_H

#include <linux/types.h>

struct device;
struct linkmon_origin;
struct linkmon_pcie;

void linkmon_pci_identify(struct device *parent, struct linkmon_origin *origin);
bool linkmon_pci_is_guest_vf(struct device *parent);
bool linkmon_pci_vanished(const struct linkmon_origin *origin);
int linkmon_pci_read_path(struct device *parent, struct linkmon_pcie *path);

#endif
