// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/slab.h>

#include "core/format/host_text.h"
#include "core/format/phy_text.h"
#include "core/judge/remember.h"
#include "registry.h"
#include "views.h"

/* Has @print show every port at one instant. */
int linkmon_view_through(struct seq_buf *out,
			 void (*print)(struct seq_buf *out, const struct linkmon_host *host))
{
	struct linkmon_host *host;

	down_read(&linkmon_registry.list_lock);
	host = linkmon_registry_snapshot();
	if (host)
		print(out, host);
	up_read(&linkmon_registry.list_lock);
	kvfree(host);
	return host ? 0 : -ENOMEM;
}

int linkmon_view_health(struct seq_buf *out)
{
	return linkmon_view_through(out, linkmon_verdict_print_health);
}

int linkmon_view_status(struct seq_buf *out)
{
	return linkmon_view_through(out, linkmon_statuses_print);
}

int linkmon_view_phy(struct seq_buf *out)
{
	return linkmon_view_through(out, linkmon_phys_print);
}

int linkmon_view_metrics(struct seq_buf *out)
{
	return linkmon_view_through(out, linkmon_metrics_print);
}

int linkmon_view_remember(struct seq_buf *out)
{
	return linkmon_view_through(out, linkmon_remember_print);
}

int linkmon_view_summary(struct seq_buf *out)
{
	s64 now_us = linkmon_now().uptime_us;
	struct linkmon_summary summary = {};
	struct linkmon_device *device;
	struct linkmon_port *port;
	u32 i;

	down_read(&linkmon_registry.list_lock);
	linkmon_for_each_device(device)
		linkmon_summary_make_room(&summary, device->id.device, device->id.port_count);
	linkmon_summary_print_header(out, &summary);
	linkmon_for_each_device(device)
		linkmon_device_for_each_port(port, i, device)
			linkmon_port_print_row(out, port, &summary, now_us);
	up_read(&linkmon_registry.list_lock);
	return 0;
}

int linkmon_view_memory(struct seq_buf *out)
{
	struct linkmon_status *scratch = kmalloc(sizeof(*scratch), GFP_KERNEL);
	struct linkmon_device *device;
	struct linkmon_host *host;
	struct linkmon_port *port;
	u32 i;

	down_read(&linkmon_registry.list_lock);
	host = scratch ? linkmon_registry_snapshot() : NULL;
	if (host) {
		linkmon_for_each_device(device)
			linkmon_device_for_each_port(port, i, device)
				linkmon_port_print_memory(out, port, scratch);
		linkmon_memory_print_host(out, host, scratch);
	}
	up_read(&linkmon_registry.list_lock);
	kvfree(host);
	kfree(scratch);
	return host ? 0 : -ENOMEM;
}
