// SPDX-License-Identifier: GPL-2.0
/* Makes QEMU's PCIe functions report other links than the one lane that all of them have. */
#include <linux/pci.h>

#include "sim.h"

static struct forgery {
	struct pci_dev *function;
	u32 trained;
	u32 capable;
} forgeries[4];

/* Every bus of the guest has the same. */
static struct pci_ops *real_ops, forging_ops;

static int forging_read(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 *value)
{
	int error = real_ops->read(bus, devfn, where, size, value);
	const struct forgery *forgery;

	for (forgery = forgeries; forgery < forgeries + ARRAY_SIZE(forgeries); forgery++) {
		const struct pci_dev *function = forgery->function;

		if (!function || function->bus != bus || function->devfn != devfn)
			continue;
		if (where == function->pcie_cap + PCI_EXP_LNKSTA)
			*value = forgery->trained;
		else if (where == function->pcie_cap + PCI_EXP_LNKCAP)
			*value = forgery->capable;
	}
	return error;
}

/* @links is what it trained at and what it supports, as generation and lanes: "3x16 4x16". */
int sim_pci_forge(const char *address, const char *links)
{
	struct forgery *forgery = forgeries;
	u32 generation[2], lanes[2];
	struct device *device;

	if (!links ||
	    sscanf(links, "%ux%u %ux%u", generation, lanes, generation + 1, lanes + 1) != 4)
		return -EINVAL;
	while (forgery->function)
		if (++forgery == forgeries + ARRAY_SIZE(forgeries))
			return -ENOSPC;
	device = bus_find_device_by_name(&pci_bus_type, NULL, address);
	if (!device)
		return -ENODEV;

	*forgery = (struct forgery){
		.function = to_pci_dev(device),
		.trained = lanes[0] << PCI_EXP_LNKSTA_NLW_SHIFT | generation[0],
		.capable = lanes[1] << PCI_EXP_LNKSTA_NLW_SHIFT | generation[1],
	};
	real_ops = real_ops ?: forgery->function->bus->ops;
	forging_ops = *real_ops;
	forging_ops.read = forging_read;
	pci_bus_set_ops(forgery->function->bus, &forging_ops);
	return 0;
}

void sim_pci_exit(void)
{
	struct forgery *forgery;

	for (forgery = forgeries; forgery < forgeries + ARRAY_SIZE(forgeries); forgery++) {
		if (forgery->function)
			pci_bus_set_ops(forgery->function->bus, real_ops);
		pci_dev_put(forgery->function);
	}
}
