/* SPDX-License-Identifier: GPL-2.0 */
/* What decides the priority of a port's RDMA traffic: PFC, DSCP, and its GIDs' VLANs. */
#ifndef TOOL_PRIORITIES_H
#define TOOL_PRIORITIES_H

#include "base/module.h"

#define MOST_GIDS 64
#define MOST_EGRESS_RULES 16

struct gid {
	unsigned int index;
	char netdev[IFNAMSIZ];
	bool tagged;
	u16 vlan;
	unsigned int rule_count;
	struct {
		u32 from;
		u32 to;
	} rules[MOST_EGRESS_RULES];
};

struct priorities {
	bool pfc_known;
	u8 pfc; /* a bit for each priority */
	bool trusts_dscp;
	u8 priorities_of_dscp[64]; /* a bit for each */
	unsigned int gid_count;
	struct gid gids[MOST_GIDS];
};

void priorities_read(const struct port *port, struct priorities *priorities);

#endif
