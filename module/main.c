// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "announce.h"
#include "client.h"
#include "compat.h"
#include "core/verdict.h"
#include "debugfs.h"
#include "port.h"
#include "registry.h"
#include "tick.h"

static ssize_t health_show(linkmon_module_attribute *attribute, struct module_kobject *owner,
			   char *buffer)
{
	struct seq_buf out;

	if (READ_ONCE(owner->mod->state) == MODULE_STATE_COMING)
		return sysfs_emit(buffer, "UNKNOWN the first readings are still to come\n");
	seq_buf_init(&out, buffer, PAGE_SIZE);
	return linkmon_registry_print(&out, linkmon_verdict_print) ?: seq_buf_used(&out);
}

/* debugfs is root's alone, and a scheduler's prolog may not be root. */
static struct module_attribute health_attribute = __ATTR_RO(health);

/* All that the ib_client's callbacks rely on. */
static int prepare(void)
{
	s64 now_us = linkmon_now().uptime_us;
	int error;

	linkmon_registry_set(&linkmon_config.settings.loaded_us, &now_us, sizeof(now_us));
	error = linkmon_ports_init();
	if (error)
		return error;
	error = linkmon_tick_init();
	if (error)
		goto exit_ports;
	error = linkmon_watch_init();
	if (error)
		goto exit_tick;
	linkmon_debugfs_init();
	linkmon_announce_recorder("started");
	return 0;

exit_tick:
	linkmon_tick_exit();
exit_ports:
	linkmon_ports_exit();
	return error;
}

static void clean_up(void)
{
	linkmon_watch_exit();
	linkmon_tick_exit();
	linkmon_registry_clear();
	linkmon_debugfs_exit();
	linkmon_ports_exit();
	linkmon_announce_recorder("stopped");
}

static int __init linkmon_init(void)
{
	int error = prepare();

	if (error)
		return error;
	error = sysfs_create_file(&THIS_MODULE->mkobj.kobj, &health_attribute.attr);
	if (error)
		goto undo_prepare;
	error = linkmon_client_init();
	if (error)
		goto remove_health;

	/* Nothing may fail from here on: the module would be freed under the ports' open files. */
	linkmon_watch_all_added();
	linkmon_ports_await_first_readings();
	linkmon_debugfs_publish_host();
	return 0;

remove_health:
	sysfs_remove_file(&THIS_MODULE->mkobj.kobj, &health_attribute.attr);
undo_prepare:
	clean_up();
	return error;
}

static void __exit linkmon_exit(void)
{
	sysfs_remove_file(&THIS_MODULE->mkobj.kobj, &health_attribute.attr);
	linkmon_client_exit();
	clean_up();
}

module_init(linkmon_init);
module_exit(linkmon_exit);

MODULE_DESCRIPTION("Flight recorder for RDMA links");
MODULE_LICENSE("GPL");
MODULE_VERSION(LINKMON_VERSION);
