// SPDX-License-Identifier: GPL-2.0
/* A PCI root bus of our own. Its functions' BARs are RAM that memmap= kept from the kernel. */
#include <linux/kprobes.h>

#include "connectx.h"

/* As tests/lab/boot reserves it. */
#define WINDOW_START 0x30000000
#define WINDOW_SIZE (CX_ADAPTERS * CX_BAR_SIZE)

#define DOMAIN 0xc
#define EXPRESS_CAP 0x60
#define MSIX_CAP 0x9c
#define MSI_WINDOW 0xfee00000
#define GEN4_X16 (16 << PCI_EXP_LNKSTA_NLW_SHIFT | 4)

static const u16 device_ids[] = {
	[CX_IB] = 0x101b,	 [CX_IB_OLD] = 0x1011, [CX_IB_VF] = 0x101c,
	[CX_IB_PLANES] = 0x1023, [CX_ETH] = 0x101d,    [CX_ETH_VF] = 0x101e,
};

static struct resource window = DEFINE_RES_MEM_NAMED(WINDOW_START, WINDOW_SIZE, KBUILD_MODNAME);
static struct resource bus_numbers = { .flags = IORESOURCE_BUS };
static struct pci_sysdata sysdata = { .domain = DOMAIN, .node = NUMA_NO_NODE };
static struct pci_bus *root_bus;
static void __iomem *bars, *msi_window;

static struct cx_adapter *adapter_at(unsigned int devfn)
{
	if (PCI_FUNC(devfn) || PCI_SLOT(devfn) >= CX_ADAPTERS)
		return NULL;
	return READ_ONCE(cx_adapters[PCI_SLOT(devfn)].plugged) ? cx_adapters + PCI_SLOT(devfn) :
								 NULL;
}

static int config_read(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 *value)
{
	struct cx_adapter *cx = adapter_at(devfn);

	*value = cx ? 0 : ~0;
	if (cx && where < PCI_CFG_SPACE_SIZE)
		memcpy(value, cx->config + where, size);
	if (cx && where == EXPRESS_CAP + PCI_EXP_LNKSTA)
		cx->link_status_reads++;
	return PCIBIOS_SUCCESSFUL;
}

static int config_write(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 value)
{
	struct cx_adapter *cx = adapter_at(devfn);

	for (; cx && size-- && where < PCI_CFG_SPACE_SIZE; where++, value >>= 8)
		cx->config[where] ^= (cx->config[where] ^ value) & cx->writable[where];
	return PCIBIOS_SUCCESSFUL;
}

static struct pci_ops config_ops = { .read = config_read, .write = config_write };

struct cx_adapter *cx_bus_adapter_of(const struct device *device)
{
	const struct pci_dev *function = to_pci_dev(device);

	return function->bus->ops == &config_ops ? cx_adapters + PCI_SLOT(function->devfn) : NULL;
}

struct pci_dev *cx_bus_get_function(const struct cx_adapter *cx)
{
	return pci_get_slot(root_bus, PCI_DEVFN(cx->index, 0));
}

static void define(struct cx_adapter *cx, int where, u32 value, u32 writable)
{
	memcpy(cx->config + where, &value, sizeof(value));
	memcpy(cx->writable + where, &writable, sizeof(writable));
}

static void define_function(struct cx_adapter *cx)
{
	u32 class = cx_is_ethernet(cx) ? 0x0200 : 0x0207;

	define(cx, PCI_VENDOR_ID, device_ids[cx->kind] << 16 | PCI_VENDOR_ID_MELLANOX, 0);
	define(cx, PCI_COMMAND, PCI_STATUS_CAP_LIST << 16 | PCI_COMMAND_MEMORY, 0xffff);
	define(cx, PCI_CLASS_REVISION, class << 16, 0);
	define(cx, PCI_BASE_ADDRESS_0, WINDOW_START + cx->index * CX_BAR_SIZE, -CX_BAR_SIZE);
	define(cx, PCI_CAPABILITY_LIST, EXPRESS_CAP, 0);
	define(cx, EXPRESS_CAP, 2 << 16 | MSIX_CAP << 8 | PCI_CAP_ID_EXP, 0);
	define(cx, EXPRESS_CAP + PCI_EXP_DEVCTL, 0, 0x7fff);
	define(cx, EXPRESS_CAP + PCI_EXP_LNKCAP, GEN4_X16, 0);
	define(cx, EXPRESS_CAP + PCI_EXP_LNKCTL, GEN4_X16 << 16, 0);
	define(cx, EXPRESS_CAP + PCI_EXP_LNKCAP2, 0x1e, 0);
	define(cx, MSIX_CAP, (CX_VECTORS - 1) << 16 | PCI_CAP_ID_MSIX, 0xc0000000);
	define(cx, MSIX_CAP + PCI_MSIX_TABLE, CX_MSIX_TABLE, 0);
	define(cx, MSIX_CAP + PCI_MSIX_PBA, CX_MSIX_PENDING, 0);
}

/* Returns once the drivers have probed the new function. */
void cx_bus_insert(struct cx_adapter *cx)
{
	/* Uncached, as the driver maps it. On x86 that is still plain memory. */
	cx->bar = (void __force *)bars + cx->index * CX_BAR_SIZE;
	define_function(cx);
	mutex_lock(&cx->lock);
	cx_queues_power_on(cx);
	WRITE_ONCE(cx->plugged, true);
	mutex_unlock(&cx->lock);

	pci_lock_rescan_remove();
	pci_rescan_bus(root_bus);
	pci_unlock_rescan_remove();
}

/* At every rescan too: the PCI core would not choose an address that memmap= has reserved. */
static int claim_bar(struct notifier_block *block, unsigned long action, void *device)
{
	if (action == BUS_NOTIFY_ADD_DEVICE && cx_bus_adapter_of(device))
		pci_claim_resource(to_pci_dev((struct device *)device), 0);
	return NOTIFY_DONE;
}

static struct notifier_block bar_claimer = { .notifier_call = claim_bar };

/* In RAM one ring of the doorbell would overwrite another, so each is caught on its way. */
static int catch_doorbell(struct kprobe *probe, struct pt_regs *regs)
{
	const size_t doorbell = offsetof(struct mlx5_init_seg, cmd_dbell);
	void *address = (void *)regs_get_kernel_argument(regs, 1);
	phys_addr_t offset;

	if (offset_in_page(address) != doorbell || !is_vmalloc_addr(address))
		return 0;
	offset = slow_virt_to_phys(address) - WINDOW_START;
	if (offset < WINDOW_SIZE && offset % CX_BAR_SIZE == doorbell) {
		atomic_or(regs_get_kernel_argument(regs, 0),
			  &cx_adapters[offset / CX_BAR_SIZE].doorbell);
		cx_wake();
	}
	return 0;
}

static struct kprobe doorbell_probe = { .symbol_name = "iowrite32be",
					.pre_handler = catch_doorbell };

/* QEMU takes a CPU's write to the MSI window for a device's, so no interrupt API is needed. */
void cx_bus_interrupt(struct cx_adapter *cx)
{
	unsigned int vector;

	for_each_set_bit(vector, &cx->vectors_due, CX_VECTORS) {
		const u32 *entry = (void *)cx->bar + CX_MSIX_TABLE + vector * PCI_MSIX_ENTRY_SIZE;
		u32 offset = READ_ONCE(entry[0]) - MSI_WINDOW;

		if (READ_ONCE(entry[3]) & PCI_MSIX_ENTRY_CTRL_MASKBIT || offset >= SZ_1M)
			continue;
		__clear_bit(vector, &cx->vectors_due);
		writel(READ_ONCE(entry[2]), msi_window + offset);
	}
}

static void release_window(void)
{
	if (msi_window)
		iounmap(msi_window);
	if (bars)
		iounmap(bars);
	remove_resource(&window);
}

int cx_bus_init(void)
{
	LIST_HEAD(resources);
	int error;

	if (region_intersects(WINDOW_START, WINDOW_SIZE, IORESOURCE_SYSTEM_RAM, IORES_DESC_NONE) !=
		    REGION_DISJOINT ||
	    insert_resource(&iomem_resource, &window))
		return -EBUSY;
	bars = ioremap(WINDOW_START, WINDOW_SIZE);
	msi_window = ioremap(MSI_WINDOW, SZ_1M);
	error = bars && msi_window ? register_kprobe(&doorbell_probe) : -ENOMEM;
	if (error)
		goto release;

	pci_add_resource(&resources, &window);
	pci_add_resource(&resources, &bus_numbers);
	root_bus = pci_scan_root_bus(NULL, 0, &config_ops, &sysdata, &resources);
	if (root_bus)
		return bus_register_notifier(&pci_bus_type, &bar_claimer);

	error = -ENODEV;
	unregister_kprobe(&doorbell_probe);
release:
	release_window();
	return error;
}

void cx_bus_exit(void)
{
	struct pci_host_bridge *bridge = to_pci_host_bridge(root_bus->bridge);
	struct cx_adapter *cx;

	bus_unregister_notifier(&pci_bus_type, &bar_claimer);
	pci_lock_rescan_remove();
	pci_stop_root_bus(root_bus);
	pci_remove_root_bus(root_bus);
	pci_free_host_bridge(bridge);
	pci_unlock_rescan_remove();

	cx_for_each_adapter(cx) {
		mutex_lock(&cx->lock);
		cx->plugged = false;
		mutex_unlock(&cx->lock);
	}
	unregister_kprobe(&doorbell_probe);
	release_window();
}
