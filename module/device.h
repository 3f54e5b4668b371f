/* SPDX-License-Identifier: GPL-2.0 */
/* One adapter and its ports. It outlives the ib_device, and carries on if that returns. */
#ifndef LINKMON_DEVICE_H
#define LINKMON_DEVICE_H

#include "port.h"

struct linkmon_device {
	/* Guarded by the registry. id.device is the name shown, with any suffix. */
	struct list_head node;
	struct linkmon_identity id; /* without what differs by port */
	char asked_name[IB_DEVICE_NAME_MAX];
	u64 turn; /* when it took its name or went, as a serial number */
	bool gone;
	bool has_identity; /* its ports have been told who they are */
	struct dentry *dir;

	/* Valid from add() to remove(). */
	struct ib_event_handler events;
	struct linkmon_sampler sampler;

	struct linkmon_port *ports[]; /* port 1 first */
};

#define linkmon_device_for_each_port(port, i, device) \
	for (i = 0; i < (device)->id.port_count && (port = (device)->ports[i], true); i++)

static inline struct linkmon_identity linkmon_device_port_id(const struct linkmon_device *device,
							     const struct linkmon_port *port)
{
	struct linkmon_identity id = device->id;

	id.port = port->hw.number;
	return id;
}

struct linkmon_device *linkmon_device_create(const struct linkmon_identity *id,
					     struct ib_device *ibdev);
void linkmon_device_destroy(struct linkmon_device *device);

#endif
