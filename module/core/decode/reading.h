/* SPDX-License-Identifier: GPL-2.0 */
/* What the sampler learned about a port in one look. */
#ifndef LINKMON_DECODE_READING_H
#define LINKMON_DECODE_READING_H

#include "core/base/kernel.h"

struct linkmon_netdev_view {
	char name[IFNAMSIZ]; /* empty if the port has no netdev */
	char down_member[IFNAMSIZ]; /* one of its bond that has no link */
	const char *down_reason; /* a string constant, or NULL */
	u32 mbps; /* zero if unknown */
	u32 generation; /* changes when another interface starts to decide the port's state */
	u16 bond_size;
	u16 bond_up;
	bool whole_bond; /* state, speed and drops are the bond's, not one member's */
	bool is_virtual; /* a representor is known only by its netdev */
};

struct linkmon_reading {
	u32 state;
	u8 phys;
	u8 width;
	u16 speed;
	u32 lid;
	u32 sm_lid;
	u32 mtu;
	struct linkmon_netdev_view netdev; /* on Ethernet */
};

#endif
