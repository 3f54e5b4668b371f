/* SPDX-License-Identifier: GPL-2.0 */
/* Who a device and its ports are, from what ib_core already holds. Asks no hardware. */
#ifndef LINKMON_DESCRIBE_H
#define LINKMON_DESCRIBE_H

#include "hw/hw.h"

void linkmon_describe_device(struct ib_device *ibdev, struct linkmon_identity *id);
void linkmon_describe_port(struct ib_device *ibdev, const struct linkmon_identity *device, u32 port,
			   struct linkmon_identity *id);
bool linkmon_is_raw_packet_only(struct ib_device *ibdev, u32 port);

#endif
