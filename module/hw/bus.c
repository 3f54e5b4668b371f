// SPDX-License-Identifier: GPL-2.0
#include <linux/bitfield.h>
#include <linux/pci.h>

#include "core/decode/pcie.h"
#include "hw/bus.h"
#include "hw/hw.h"

/* In a guest only the device ID tells a VF from an adapter, which is how mlx5 itself does it. */
static const struct pci_device_id mellanox_vfs[] = {
	{ PCI_VDEVICE(MELLANOX, 0x1002) },
	{ PCI_VDEVICE(MELLANOX, 0x1004) },
	{ PCI_VDEVICE(MELLANOX, 0x1012) },
	{ PCI_VDEVICE(MELLANOX, 0x1014) },
	{ PCI_VDEVICE(MELLANOX, 0x1016) },
	{ PCI_VDEVICE(MELLANOX, 0x1018) },
	{ PCI_VDEVICE(MELLANOX, 0x101a) },
	{ PCI_VDEVICE(MELLANOX, 0x101c) },
	{ PCI_VDEVICE(MELLANOX, 0x101e) },
	{ PCI_VDEVICE(MELLANOX, 0xa2d3) },
	{},
};

/* Hypervisors' bridges. Their links are made up, and hide the host's real ones. */
static const struct pci_device_id emulated_bridges[] = {
	{ PCI_VDEVICE(REDHAT, PCI_ANY_ID) },
	{ PCI_VDEVICE(VMWARE, PCI_ANY_ID) },
	{ PCI_VDEVICE(TI, 0x8233) }, /* QEMU's switch */
	{},
};

static struct pci_dev *function_of(struct device *parent)
{
	return parent && dev_is_pci(parent) ? to_pci_dev(parent) : NULL;
}

void linkmon_bus_describe(struct device *parent, struct linkmon_identity *id)
{
	id->on_pci = function_of(parent);
	id->is_virtual |= id->on_pci && function_of(parent)->is_virtfn;
}

bool linkmon_bus_is_guest_vf(struct device *parent)
{
	return function_of(parent) && pci_match_id(mellanox_vfs, function_of(parent));
}

/* By name, because after a renumbering any device may sit at a gone card's address. */
static bool is_for_a_guest(struct device *function)
{
	static const char *const drivers[] = { "vfio", "pci-stub", "pciback", "uio" };
	const struct device_driver *driver;
	bool found = false;
	int i;

	/* A driver's module is freed only after a grace period. */
	rcu_read_lock();
	driver = READ_ONCE(function->driver);
	for (i = 0; driver && i < ARRAY_SIZE(drivers); i++)
		found |= !!strstr(driver->name, drivers[i]);
	rcu_read_unlock();
	return found;
}

/* Of a device that is gone. Asks the PCI core only, so it cannot wait for hardware. */
enum linkmon_absence linkmon_bus_absence(const struct linkmon_identity *id)
{
	enum linkmon_absence absence = LINKMON_UNEXPLAINED;
	struct device *function;

	if (!id->on_pci)
		return absence;
	function = bus_find_device_by_name(&pci_bus_type, NULL, id->bus);
	if (!function || pci_channel_offline(to_pci_dev(function)))
		absence = LINKMON_LEFT_THE_BUS;
	else if (is_for_a_guest(function))
		absence = LINKMON_HANDED_OVER;
	put_device(function);
	return absence;
}

static struct linkmon_pcie_link link_of(u32 bits)
{
	/* Link Capabilities keeps its two fields where Link Status does. */
	return (struct linkmon_pcie_link){
		.generation = FIELD_GET(PCI_EXP_LNKSTA_CLS, bits),
		.lanes = FIELD_GET(PCI_EXP_LNKSTA_NLW, bits),
	};
}

static struct linkmon_pcie_link capability_of(struct pci_dev *end)
{
	u32 bits = 0;

	pcie_capability_read_dword(end, PCI_EXP_LNKCAP, &bits);
	return link_of(bits);
}

static bool faces_upstream(const struct pci_dev *function)
{
	if (!function->pcie_cap)
		return false;
	return pci_pcie_type(function) == PCI_EXP_TYPE_ENDPOINT ||
	       pci_pcie_type(function) == PCI_EXP_TYPE_LEG_END ||
	       pci_pcie_type(function) == PCI_EXP_TYPE_UPSTREAM;
}

/* During a reset or an error's recovery, a read can time out and raise an error of its own. */
static bool path_is_busy(struct pci_dev *function)
{
	for (; function; function = pci_upstream_bridge(function))
		if (function->block_cfg_access || pci_channel_offline(function))
			return true;
	return false;
}

/* Reads configuration space, so only the sampler may call it. */
int linkmon_bus_read_path(struct device *parent, struct linkmon_pcie *path)
{
	struct pci_dev *lower = function_of(parent), *upper;

	lower = lower ? pci_physfn(lower) : NULL;
	if (path_is_busy(lower))
		return -EBUSY;

	for (; lower; lower = upper) {
		struct linkmon_pcie_link upper_end = {};
		u16 status = 0;

		upper = pci_upstream_bridge(lower);
		if (upper && pci_match_id(emulated_bridges, upper))
			upper = NULL;
		if (!faces_upstream(lower))
			continue;
		if (upper)
			upper_end = capability_of(upper);
		pcie_capability_read_word(lower, PCI_EXP_LNKSTA, &status);
		linkmon_pcie_add_hop(path, pci_name(lower), link_of(status), capability_of(lower),
				     upper_end);
	}
	return 0;
}
