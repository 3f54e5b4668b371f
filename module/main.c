// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "client.h"
#include "event_file.h"
#include "files.h"
#include "host.h"
#include "host_files.h"
#include "orders.h"
#include "recall.h"
#include "registry.h"
#include "tick.h"

/* All that the ib_client's callbacks rely on. */
static int prepare(void)
{
	struct linkmon_time now = linkmon_now();
	int error;

	linkmon_orders_set(&linkmon_config.settings.loaded_us, &now.uptime_us,
			   sizeof(now.uptime_us));
	error = linkmon_event_file_init(now);
	if (error)
		return error;
	error = linkmon_ports_init(linkmon_host_judge_soon);
	if (error)
		goto exit_events;
	error = linkmon_host_init();
	if (error)
		goto exit_ports;
	error = linkmon_tick_init();
	if (error)
		goto exit_host;
	linkmon_files_init();
	linkmon_announce_recorder("started", now);
	return 0;

exit_host:
	linkmon_host_remove_files();
	linkmon_host_exit();
exit_ports:
	linkmon_ports_stop();
	linkmon_ports_exit();
exit_events:
	linkmon_event_file_stop();
	linkmon_event_file_exit();
	return error;
}

static void stop(void)
{
	linkmon_recall_set_open(false);
	linkmon_event_file_stop();
	linkmon_host_stop();
}

/* After stop(), and when the ib_client is not registered. */
static void clean_up(void)
{
	/* This waits for RTNL, which hung firmware can hold, so the verdict must still be there. */
	linkmon_ports_stop();
	linkmon_tick_exit();
	/* Before the ports go, or an expected one would be missing. */
	linkmon_host_remove_files();
	linkmon_registry_clear();
	linkmon_host_exit();
	linkmon_files_exit();
	linkmon_ports_exit();
	linkmon_event_file_exit();
	linkmon_announce_recorder("stopped", linkmon_now());
}

static int __init linkmon_init(void)
{
	int error = prepare();

	if (error)
		return error;
	error = linkmon_client_init();
	if (error) {
		stop();
		clean_up();
		return error;
	}

	/* Nothing may fail from here on: the module would be freed under the ports' open files. */
	linkmon_ports_await_first_readings();
	linkmon_host_start();
	linkmon_recall_set_open(true);
	linkmon_host_files_add();
	linkmon_event_file_wake();
	return 0;
}

static void __exit linkmon_exit(void)
{
	stop();
	linkmon_client_exit();
	clean_up();
}

module_init(linkmon_init);
module_exit(linkmon_exit);

MODULE_DESCRIPTION("Flight recorder for RDMA links");
MODULE_LICENSE("GPL");
MODULE_VERSION(LINKMON_VERSION);
