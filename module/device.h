/* SPDX-License-Identifier: GPL-2.0 */
/* One adapter and its ports. It outlives the ib_device, and carries on if that returns. */
#ifndef LINKMON_DEVICE_H
#define LINKMON_DEVICE_H

#include <linux/atomic.h>
#include <rdma/ib_mad.h>
#include <rdma/ib_verbs.h>

#include "core/identity.h"
#include "core/registers.h"

struct linkmon_port;

/* What tells one adapter from another, copied so that it holds after the driver has gone. */
struct linkmon_origin {
	struct linkmon_identity id; /* of the device, so without what differs by port */
	u32 port_count;
	int pci_domain;
	u8 pci_bus;
	u8 pci_devfn;
	bool is_plane;
	bool guid_follows_mac; /* which bonding and administrators rewrite */
};

struct linkmon_device {
	/* Guarded by the registry. origin.id.device is the name shown, with any suffix. */
	struct list_head node;
	struct linkmon_origin origin;
	char asked_name[IB_DEVICE_NAME_MAX];
	u64 turn; /* when it took its name or went, as a serial number */
	bool gone;
	struct dentry *dir;

	/* Valid from add() to remove(). */
	struct ib_device *ibdev;
	struct ib_event_handler events;
	struct workqueue_struct *sampler; /* ordered: one call at a time */
	struct ib_mad request;
	struct ib_mad reply;
	u8 register_bytes[LINKMON_REGISTER_SIZE];

	/* Written by the sampler, for the tick to notice a call that hangs. */
	atomic64_t call_since_us;
	atomic64_t answered_us;

	struct linkmon_port *ports[]; /* port 1 first */
};

#define linkmon_device_for_each_port(port, i, device) \
	for (i = 0; i < (device)->origin.port_count && (port = (device)->ports[i], true); i++)

struct linkmon_device *linkmon_device_create(const struct linkmon_origin *origin,
					     struct ib_device *ibdev);
void linkmon_device_destroy(struct linkmon_device *device);

#endif
