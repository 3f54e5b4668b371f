// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/overflow.h>
#include <linux/slab.h>

#include "device.h"
#include "hw/describe.h"

/* Without an @ibdev, nothing is known of its ports yet. */
struct linkmon_device *linkmon_device_create(const struct linkmon_identity *id,
					     struct ib_device *ibdev)
{
	struct linkmon_identity port = { .is_virtual = true };
	struct linkmon_device *device;
	u32 i;

	device = kvzalloc(struct_size(device, ports, id->port_count), GFP_KERNEL);
	if (!device)
		return NULL;
	INIT_LIST_HEAD(&device->node);
	spin_lock_init(&device->sampler.calls_lock);
	device->id = *id;

	for (i = 0; i < id->port_count; i++) {
		port.port = i + 1;
		if (ibdev)
			linkmon_describe_port(ibdev, id, i + 1, &port);
		device->ports[i] = linkmon_port_create(&port);
		if (!device->ports[i]) {
			device->id.port_count = i;
			linkmon_device_destroy(device);
			return NULL;
		}
	}
	return device;
}

/* Nothing may lead to @device any more: no list, file, handler or work. */
void linkmon_device_destroy(struct linkmon_device *device)
{
	struct linkmon_port *port;
	u32 i;

	linkmon_device_for_each_port(port, i, device)
		linkmon_port_destroy(port);
	kvfree(device);
}
