/* SPDX-License-Identifier: GPL-2.0 */
/* Looks at an Ethernet port's netdev, because RDMA drivers invent its lanes and state. */
#ifndef LINKMON_NETDEV_H
#define LINKMON_NETDEV_H

#include "core/decode/look.h"

struct linkmon_hw_port;

void linkmon_netdev_look(struct linkmon_hw_port *port, const struct linkmon_look_plan *plan,
			 struct linkmon_look *look, u8 *eeprom);

#endif
