/* SPDX-License-Identifier: GPL-2.0 */
/* Reads an Ethernet port from its netdev, because RDMA drivers invent its lanes and state. */
#ifndef LINKMON_ETHERNET_H
#define LINKMON_ETHERNET_H

#include "core/down_events.h"
#include "core/reading.h"
#include "watch.h"

struct linkmon_ethernet {
	struct linkmon_watcher watcher;

	/* The deciding netdev, as last seen. */
	const struct net_device *seen;
	int ifindex;
	u32 generation;
	u32 carrier_downs;
	u8 phys;

	/* What only RTNL lets us ask, and whether it must be asked again. */
	bool unconfirmed;
	s64 confirm_again_us;
	u8 confirmed_phys;
	u32 mbps;
	const char *down_reason;
	bool keeps_down_events;
	struct linkmon_down_events down_events;
	bool is_uplink;
};

u8 linkmon_ethernet_phys(const struct net_device *netdev);
void linkmon_ethernet_read(struct linkmon_port *port, bool announced,
			   struct linkmon_reading *reading);

#endif
