// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>

#include "core/judge/remember.h"
#include "orders.h"
#include "registry.h"

/* Changes one @field of linkmon_config. */
void linkmon_orders_set(void *field, const void *value, size_t size)
{
	down_write(&linkmon_registry.list_lock);
	memcpy(field, value, size);
	linkmon_registry_feed_policies(field == &linkmon_config.remember ? LINKMON_IN_NEW_MEMORY :
									   LINKMON_IN_POLICY);
	up_write(&linkmon_registry.list_lock);
}

/* Returns how many of the device's ports matched. Without a @list, all do. */
static u32 feed_matching(struct linkmon_device *device, const struct linkmon_list *list,
			 struct linkmon_input input)
{
	struct linkmon_port *port;
	u32 i, matched = 0;

	linkmon_device_for_each_port(port, i, device) {
		struct linkmon_identity id = linkmon_device_port_id(device, port);

		if (!list || linkmon_list_matches(list, &id)) {
			linkmon_port_feed(port, input);
			matched++;
		}
	}
	return matched;
}

static int feed_all_matching(const struct linkmon_list *list, struct linkmon_input input)
{
	struct linkmon_device *device;
	u32 matched = 0;

	lockdep_assert_held(&linkmon_registry.list_lock);
	linkmon_for_each_device(device)
		matched += feed_matching(device, list, input);
	return matched || !list ? 0 : -ENOENT;
}

int linkmon_orders_ack(const struct linkmon_list *list, u32 uid)
{
	int error;

	down_read(&linkmon_registry.list_lock);
	error = feed_all_matching(list, LINKMON_INPUT(ACK, .uid = &uid));
	up_read(&linkmon_registry.list_lock);
	return error;
}

/* An empty @list is the whole host, with the devices that are yet to come. */
int linkmon_orders_maintain(const struct linkmon_list *list,
			    const struct linkmon_maintenance *maintenance)
{
	int error;

	down_write(&linkmon_registry.list_lock);
	if (!list->text[0])
		linkmon_config.maintenance = *maintenance;
	error = feed_all_matching(list->text[0] ? list : NULL,
				  LINKMON_INPUT(MAINTENANCE, .maintenance = maintenance));
	up_write(&linkmon_registry.list_lock);
	return error;
}

int linkmon_orders_forget(const struct linkmon_list *list, u32 uid)
{
	/* list_lock guards it. */
	static struct linkmon_list kept;
	struct linkmon_device *device, *next;
	struct linkmon_host *host;
	int result = -ENOMEM;

	linkmon_registry_begin_change();
	host = linkmon_registry_snapshot();
	if (!host)
		goto out;
	result = linkmon_remember_forget(host, list, &kept) ? 0 : -ENOENT;
	linkmon_config.remember = kept;
	kvfree(host);

	list_for_each_entry_safe(device, next, &linkmon_registry.devices, node) {
		u32 matched = feed_matching(device, list, LINKMON_INPUT(FORGET, .uid = &uid));

		if (matched)
			result = 0;
		if (device->gone && matched == device->id.port_count)
			linkmon_registry_unlist(device);
	}
out:
	linkmon_registry_end_change();
	return result;
}
