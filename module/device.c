// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/overflow.h>
#include <linux/slab.h>

#include "device.h"
#include "hw/describe.h"

struct linkmon_device *linkmon_device_create(const struct linkmon_origin *origin,
					     struct ib_device *ibdev)
{
	struct linkmon_device *device;
	struct linkmon_identity id;
	u32 i;

	device = kvzalloc(struct_size(device, ports, origin->port_count), GFP_KERNEL);
	if (!device)
		return NULL;

	INIT_LIST_HEAD(&device->node);
	spin_lock_init(&device->sampler.calls_lock);
	device->origin = *origin;
	for (i = 0; i < origin->port_count; i++) {
		linkmon_describe_port(ibdev, origin, i + 1, &id);
		device->ports[i] = linkmon_port_create(&id);
		if (!device->ports[i]) {
			device->origin.port_count = i;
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
