// SPDX-License-Identifier: GPL-2.0
#include "pci.h"
#include "port.h"
#include "registry.h"
#include "tick.h"

#define TICK_US LINKMON_SEC(1)

struct round {
	s64 now_us;
	s64 next_us;
	bool any_hung;
};

static void tick(struct work_struct *work);

static struct workqueue_struct *tick_queue;
static DECLARE_DELAYED_WORK(tick_work, tick);

static void look_for_hang(struct linkmon_device *device, void *context)
{
	s64 since_us = atomic64_read(&device->call_since_us);
	struct round *round = context;

	if (linkmon_lasted(since_us, LINKMON_HUNG_US, round->now_us))
		round->any_hung = true;
	else if (since_us)
		round->next_us = min(round->next_us, since_us + LINKMON_HUNG_US);
}

static void tick_device(struct linkmon_device *device, void *context)
{
	const struct round *round = context;
	struct linkmon_watch watch = {
		.any_hung = round->any_hung,
		.pci_vanished = device->gone && linkmon_pci_vanished(&device->origin),
	};
	struct linkmon_port *port;
	u32 i;

	linkmon_device_for_each_port(port, i, device) {
		watch.call_since_us = atomic64_read(&device->call_since_us);
		watch.answered_us = atomic64_read(&device->answered_us);
		linkmon_port_post(port, LINKMON_INPUT(TICK, .watch = &watch));
	}
}

static void tick(struct work_struct *work)
{
	struct round round = { .now_us = linkmon_now().uptime_us };

	round.next_us = round.now_us + TICK_US;
	linkmon_registry_visit(look_for_hang, &round);
	linkmon_registry_visit(tick_device, &round);
	queue_delayed_work(tick_queue, &tick_work, usecs_to_jiffies(round.next_us - round.now_us));
}

int linkmon_tick_init(void)
{
	tick_queue = alloc_ordered_workqueue("ib_linkmon_tick", 0);
	if (!tick_queue)
		return -ENOMEM;
	queue_delayed_work(tick_queue, &tick_work, 0);
	return 0;
}

void linkmon_tick_exit(void)
{
	cancel_delayed_work_sync(&tick_work);
	destroy_workqueue(tick_queue);
}
