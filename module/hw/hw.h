/* SPDX-License-Identifier: GPL-2.0 */
/* What this folder keeps of a device and a port. It asks the hardware, and decides nothing. */
#ifndef LINKMON_HW_H
#define LINKMON_HW_H

#include <linux/timekeeping.h>
#include <rdma/ib_mad.h>
#include <rdma/ib_verbs.h>

#include "core/base/clock.h"
#include "core/base/identity.h"
#include "core/decode/registers.h"

/* Valid from add() to remove(). The buffers are the sampler's, which makes one call at a time. */
struct linkmon_hw_device {
	struct ib_device *ibdev;
	bool is_virtual;
	struct ib_mad request;
	struct ib_mad reply;
	u8 register_bytes[LINKMON_REGISTER_SIZE];
};

/* Only ever compared: a reference would block the netdev's unregistration. */
struct linkmon_netdevs {
	struct net_device *own;
	struct net_device *bond;
	struct net_device *deciding; /* one of the two */
};

/* Set while the sampler is stopped, and then the sampler's own. */
struct linkmon_hw_port {
	struct linkmon_hw_device *device;
	u32 number;
	u8 layer;
	bool firmware_read;

	/* On Ethernet. notifier.c guards these. */
	struct list_head node;
	struct linkmon_netdevs netdevs;
	unsigned long added;
	bool looked_up;
};

static inline struct linkmon_time linkmon_now(void)
{
	ktime_t monotonic = ktime_get();

	return (struct linkmon_time){
		.uptime_us = ktime_to_us(ktime_mono_to_any(monotonic, TK_OFFS_BOOT)),
		.utc_us = ktime_to_us(ktime_mono_to_real(monotonic)),
	};
}

#endif
