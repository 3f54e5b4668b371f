// SPDX-License-Identifier: GPL-2.0
#include "host.h"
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

static void look_for_hang(struct linkmon_device *device, struct round *round)
{
	struct linkmon_calls calls = linkmon_sampler_calls(&device->sampler);

	if (linkmon_calls_hung(&calls, round->now_us))
		round->any_hung = true;
	else if (calls.since_us)
		round->next_us = min(round->next_us, calls.deadline_us);
}

static void tick_device(struct linkmon_device *device, const struct round *round)
{
	struct linkmon_tick seen = { .any_hung = round->any_hung };
	struct linkmon_port *port;
	u32 i;

	linkmon_device_for_each_port(port, i, device) {
		seen.calls = linkmon_sampler_calls(&device->sampler);
		linkmon_port_feed(port, LINKMON_INPUT(TICK, .tick = &seen));
	}
}

static void tick(struct work_struct *work)
{
	struct round round = { .now_us = linkmon_now().uptime_us };
	struct linkmon_device *device;

	round.next_us = round.now_us + TICK_US;
	down_read(&linkmon_registry.list_lock);
	linkmon_for_each_device(device)
		look_for_hang(device, &round);
	linkmon_for_each_device(device)
		tick_device(device, &round);
	up_read(&linkmon_registry.list_lock);
	linkmon_host_judge_soon();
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
