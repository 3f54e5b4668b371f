/* SPDX-License-Identifier: GPL-2.0 */
/* Looks at an Ethernet port's netdev, because RDMA drivers invent its lanes and state. */
#ifndef LINKMON_ETHERNET_H
#define LINKMON_ETHERNET_H

#include "core/look.h"

struct linkmon_port;

void linkmon_ethernet_look(struct linkmon_port *port, const struct linkmon_look_plan *plan,
			   struct linkmon_look *look);

#endif
