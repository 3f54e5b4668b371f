/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An emulated ConnectX, for the stock mlx5 drivers in an x86 QEMU guest. It has no data path.
 * Its firmware is our model, made from what the drivers read: no card was consulted.
 */
#ifndef CONNECTX_H
#define CONNECTX_H

#include <linux/mlx5/driver.h>
#include <linux/pci.h>

#include "probes.h"
#include "script.h"

/* The kernels that have sub-devices also name the fields of a multi-plane port. */
#ifdef LINKMON_HAVE_SUB_DEVICES
#define WITH_PLANES(statement) statement
#else
#define WITH_PLANES(...) ((void)0)
#endif

#define CX_ADAPTERS 8

/* One BAR: the initialisation segment, the MSI-X table, then UAR pages that nobody reads. */
#define CX_BAR_SIZE SZ_1M
#define CX_MSIX_TABLE 0x4000
#define CX_MSIX_PENDING 0x5000
#define CX_VECTORS 16
#define CX_FIRST_NUMBER 16
#define CX_SLOTS 32

/* A request is an opcode and, for ACCESS_REG and MAD_IFC, a register or an attribute. */
#define CX_REQUEST(opcode, detail) ((u32)(opcode) << 16 | (detail))
#define CX_REGISTER(id) CX_REQUEST(MLX5_CMD_OP_ACCESS_REG, id)
#define CX_EVERY_REQUEST 1

/* Linux 5.10 has no name for it. */
#define CX_REG_PDDR 0x5031
#define CX_REG_PPHCR 0x503e

enum cx_kind {
	CX_IB,
	CX_IB_OLD, /* has no ib_virt, so the driver reads it through MADs */
	CX_IB_VF,
	CX_IB_PLANES,
	CX_ETH,
	CX_ETH_VF,
};

struct cx_phy {
	/* As scripted. Power is in microwatts. */
	u32 raw_digit, raw_exponent;
	u32 cable_type, temperature, rx_uw, rx3_uw;
	u32 local, remote, blame; /* of the next fall */
	u32 numbered; /* each fall's reason is 2 + its number modulo 8 */
	u32 blank; /* pages and groups answer zeros */
	u32 wide; /* has the counters of 64 bits */
	u32 module_ms; /* that a read of the module takes */
	char vendor[17], serial[17];
	/* Of the last fall. */
	u8 fell_local, fell_remote, fell_blame;
	/* Since they were cleared. */
	struct cx_bits {
		u64 ms, bits, raw, left;
	} counts;
	ktime_t counted_at;
};

struct cx_link {
	u32 state, phys, lid, sm_lid;
	u32 width, speed; /* ib_core's codes, but Mb/s on Ethernet */
	u32 status; /* firmware's code for why the link is down */
	u32 quiet; /* sends no events */
	u32 train_ms; /* from being switched on to having a link */
	u32 counts_intent; /* keeps falls that were commanded out of link_down_events */
	struct cx_counters {
		u32 symbol_errors, recoveries, link_downed, rcv_errors;
		u32 pauses, sequence_errors, gave_up;
		u32 commanded_downs; /* a part of link_downed */
	} counters;
	struct cx_phy phy;
	u32 mtu;
	u32 pkey;
	u32 mkey;
	bool switched_off;
	bool has_partner;
	ktime_t trained_at; /* zero unless it is training */
};

struct cx_adapter {
	unsigned int index;
	struct mlx5_init_seg *bar;
	atomic_t doorbell; /* a bit for each slot that the driver has handed over */
	atomic_t outside_reads; /* of registers, by modules other than the drivers */

	/* Set before the function appears. The PCI core serialises configuration space. */
	char id[IB_DEVICE_NAME_MAX];
	enum cx_kind kind;
	u8 config[PCI_CFG_SPACE_SIZE];
	u8 writable[PCI_CFG_SPACE_SIZE];
	u32 link_status_reads;
	bool plugged;

	/* Guards all below. */
	struct mutex lock;
	struct cx_link link;
	u32 hang, refuse; /* a request, an opcode alone, or CX_EVERY_REQUEST */
	struct mlx5_cmd_layout *slots;
	unsigned long rung, vectors_due;
	struct list_head queues;
	u32 next_number, next_eq, next_uar;
	struct xarray tally; /* how often each request was served */
};

extern struct cx_adapter cx_adapters[CX_ADAPTERS];

#define cx_for_each_adapter(cx) for (cx = cx_adapters; cx < cx_adapters + CX_ADAPTERS; cx++)

static inline bool cx_is_ethernet(const struct cx_adapter *cx)
{
	return cx->kind == CX_ETH || cx->kind == CX_ETH_VF;
}

static inline bool cx_is_vf(const struct cx_adapter *cx)
{
	return cx->kind == CX_IB_VF || cx->kind == CX_ETH_VF;
}

void cx_wake(void);

int cx_bus_init(void);
void cx_bus_exit(void);
void cx_bus_insert(struct cx_adapter *cx);
struct pci_dev *cx_bus_get_function(const struct cx_adapter *cx);
struct cx_adapter *cx_bus_adapter_of(const struct device *device);
void cx_bus_interrupt(struct cx_adapter *cx);

void cx_queues_power_on(struct cx_adapter *cx);
void cx_queues_forget(struct cx_adapter *cx);
void cx_queues_poll(struct cx_adapter *cx);
void cx_queues_track(struct cx_adapter *cx, u16 opcode, void *in, u32 number);
void cx_queues_port_event(struct cx_adapter *cx, u8 subtype);

u32 cx_firmware_request(void *in);
bool cx_firmware_execute(struct cx_adapter *cx, void *in, void *out);

void cx_link_init(struct cx_adapter *cx);
void cx_link_poll(struct cx_adapter *cx);
void cx_link_switch(struct cx_adapter *cx, bool on);
int cx_link_word(struct cx_adapter *cx, const struct script_word *word);

void cx_phy_init(struct cx_phy *phy);
void cx_phy_count(struct cx_link *link);
void cx_phy_fall(struct cx_link *link);
bool cx_phy_word(struct cx_link *link, const struct script_word *word);
void cx_phy_register(struct cx_adapter *cx, u16 id, void *reg);

u64 cx_port_guid(const struct cx_adapter *cx);
void cx_port_context(const struct cx_adapter *cx, void *context);
bool cx_port_register(struct cx_adapter *cx, u16 id, bool write, void *reg);
void cx_port_mad(const struct cx_adapter *cx, void *mad);

int cx_referee_init(struct dentry *dir);
void cx_referee_exit(void);
void cx_referee_inspect(u16 id, const u8 *reg);
int cx_referee_offend(struct cx_adapter *cx, const char *how);

void cx_control_init(struct dentry *dir);

#endif
