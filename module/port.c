// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>
#include <linux/wait.h>

#include "announce.h"
#include "core/record.h"
#include "device.h"
#include "port.h"
#include "query.h"

#define VIRTUAL_HISTORY_LEN 64U
#define FIRST_READINGS_TIMEOUT (2 * HZ)

/* Ports whose first readings are still to come. */
static atomic_t unsettled_ports;
static DECLARE_WAIT_QUEUE_HEAD(all_settled);

/* A port is just over a page, which kmalloc() would round up to two. */
static struct kmem_cache *port_cache;

unsigned int linkmon_history_len = 1024;

int linkmon_ports_init(void)
{
	port_cache = KMEM_CACHE(linkmon_port, 0);
	return port_cache ? 0 : -ENOMEM;
}

void linkmon_ports_exit(void)
{
	kmem_cache_destroy(port_cache);
}

struct linkmon_time linkmon_now(void)
{
	ktime_t monotonic = ktime_get();

	return (struct linkmon_time){
		.uptime_us = ktime_to_us(ktime_mono_to_any(monotonic, TK_OFFS_BOOT)),
		.utc_us = ktime_to_us(ktime_mono_to_real(monotonic)),
	};
}

static void arm_sampler(struct linkmon_port *port)
{
	s64 due_us = linkmon_tracker_due(&port->tracker), delay_us;

	lockdep_assert_held(&port->lock);
	if (!port->sampler || due_us == port->armed_for_us)
		return;
	port->armed_for_us = due_us;
	if (due_us == LINKMON_NEVER)
		return;

	/* The timer wheel may be an eighth late, so approach a long wait in steps. */
	delay_us = clamp_t(s64, due_us - port->tracker.status.now.uptime_us, 0, LINKMON_HOUR);
	if (delay_us > LINKMON_MS(250))
		delay_us -= delay_us >> 3;
	mod_delayed_work(port->sampler, &port->work, usecs_to_jiffies(delay_us));
}

static bool note_settled(struct linkmon_port *port)
{
	lockdep_assert_held(&port->lock);
	if (!port->unsettled || (port->sampler && !linkmon_tracker_settled(&port->tracker)))
		return false;
	port->unsettled = false;
	return atomic_dec_and_test(&unsettled_ports);
}

/* Does not sleep or print: for event handlers. The next feed announces any record. */
void linkmon_port_notify(struct linkmon_port *port, struct linkmon_input input)
{
	bool was_last;

	spin_lock(&port->lock);
	linkmon_tracker_feed(&port->tracker, &input, linkmon_now());
	if (input.kind == LINKMON_IN_BEGIN)
		port->armed_for_us = LINKMON_NEVER;
	arm_sampler(port);
	was_last = note_settled(port);
	spin_unlock(&port->lock);

	if (was_last)
		wake_up(&all_settled);
}

/* For callers that hold a lock which readers wait for: a console can take seconds to print. */
void linkmon_port_post(struct linkmon_port *port, struct linkmon_input input)
{
	linkmon_port_notify(port, input);
	if (linkmon_announce_due(port))
		queue_work(system_long_wq, &port->announce_work);
}

static void announce_posted(struct work_struct *work)
{
	linkmon_announce(container_of(work, struct linkmon_port, announce_work));
}

void linkmon_port_feed(struct linkmon_port *port, struct linkmon_input input)
{
	linkmon_port_notify(port, input);
	linkmon_announce(port);
}

static int alloc_history(struct linkmon_history *history, u32 capacity)
{
	history->ring = kvmalloc_array(capacity, sizeof(*history->ring), GFP_KERNEL);
	history->capacity = capacity;
	return history->ring ? 0 : -ENOMEM;
}

/* The uplink of a switchdev device passes for a representor until its netdev is seen. */
static void grow_history(struct linkmon_port *port)
{
	struct linkmon_history full;

	if (port->tracker.history.capacity == linkmon_history_len ||
	    alloc_history(&full, linkmon_history_len))
		return;

	spin_lock(&port->lock);
	linkmon_history_copy(&full, &port->tracker.history);
	swap(full, port->tracker.history);
	spin_unlock(&port->lock);
	kvfree(full.ring);
}

/* One job a run, so that a device's ports take turns and removal waits for one call at most. */
static void sample(struct work_struct *work)
{
	struct linkmon_port *port = container_of(to_delayed_work(work), struct linkmon_port, work);
	struct linkmon_task task = {};

	if (!READ_ONCE(port->sampler))
		return;
	linkmon_port_notify(port, LINKMON_INPUT(BEGIN, .task = &task));
	if (task.job == LINKMON_JOB_NONE)
		return;

	linkmon_query(port, &task);
	if (task.job == LINKMON_JOB_READ && port->layer == LINKMON_ETHERNET &&
	    task.look.is_uplink && !task.look.on_virtual_function)
		grow_history(port);
	linkmon_port_feed(port, LINKMON_INPUT(ANSWER, .task = &task));
}

struct linkmon_port *linkmon_port_create(struct linkmon_device *device,
					 const struct linkmon_identity *id)
{
	struct linkmon_port *port = kmem_cache_zalloc(port_cache, GFP_KERNEL);
	u32 capacity = linkmon_history_len;

	if (!port)
		return NULL;
	if (id->is_virtual)
		capacity = min(capacity, VIRTUAL_HISTORY_LEN);
	if (alloc_history(&port->tracker.history, capacity)) {
		kmem_cache_free(port_cache, port);
		return NULL;
	}

	port->device = device;
	port->number = id->port;
	spin_lock_init(&port->lock);
	mutex_init(&port->announce_lock);
	INIT_DELAYED_WORK(&port->work, sample);
	INIT_WORK(&port->announce_work, announce_posted);
	return port;
}

void linkmon_port_destroy(struct linkmon_port *port)
{
	cancel_work_sync(&port->announce_work);
	linkmon_announce_last(port);
	mutex_destroy(&port->announce_lock);
	kvfree(port->tracker.history.ring);
	kmem_cache_free(port_cache, port);
}

void linkmon_port_start(struct linkmon_port *port)
{
	spin_lock(&port->lock);
	port->layer = port->tracker.status.id.layer;
	spin_unlock(&port->lock);

	port->firmware_read = false;
	if (port->layer == LINKMON_ETHERNET)
		linkmon_watch_add(port);
	atomic_inc(&unsettled_ports);

	spin_lock(&port->lock);
	port->armed_for_us = LINKMON_NEVER;
	port->unsettled = true;
	WRITE_ONCE(port->sampler, port->device->sampler);
	spin_unlock(&port->lock);

	linkmon_port_feed(port, LINKMON_INPUT(HINT));
}

/* The sampler is not queued again after this. */
void linkmon_port_stop(struct linkmon_port *port)
{
	spin_lock(&port->lock);
	WRITE_ONCE(port->sampler, NULL);
	spin_unlock(&port->lock);

	linkmon_port_feed(port, LINKMON_INPUT(HINT));
}

/* Waits for a stopped port's call in flight, so the caller holds no lock. */
void linkmon_port_drain(struct linkmon_port *port)
{
	cancel_delayed_work_sync(&port->work);
	if (port->layer == LINKMON_ETHERNET)
		linkmon_watch_remove(port);
}

void linkmon_ports_await_first_readings(void)
{
	wait_event_timeout(all_settled, !atomic_read(&unsettled_ports), FIRST_READINGS_TIMEOUT);
}

/* @now was read before the call, so that no input still to come can be older than it. */
void linkmon_port_snapshot(struct linkmon_port *port, struct linkmon_status *status,
			   struct linkmon_time now)
{
	spin_lock(&port->lock);
	*status = port->tracker.status;
	spin_unlock(&port->lock);
	if (status->now.uptime_us < now.uptime_us)
		status->now = now;
}

int linkmon_port_print_history(struct seq_buf *out, struct linkmon_port *port)
{
	struct linkmon_history copy;
	struct linkmon_identity id;

	if (alloc_history(&copy, linkmon_history_len))
		return -ENOMEM;

	spin_lock(&port->lock);
	linkmon_history_copy(&copy, &port->tracker.history);
	id = port->tracker.status.id;
	spin_unlock(&port->lock);

	linkmon_record_print_all(out, &id, &copy);
	kvfree(copy.ring);
	return 0;
}

int linkmon_port_print_negotiations(struct seq_buf *out, struct linkmon_port *port)
{
	struct linkmon_negotiations *copy = kmalloc(sizeof(*copy), GFP_KERNEL);
	struct linkmon_identity id;

	if (!copy)
		return -ENOMEM;

	spin_lock(&port->lock);
	*copy = port->tracker.negotiations;
	id = port->tracker.status.id;
	spin_unlock(&port->lock);

	linkmon_negotiation_print_all(out, &id, copy, linkmon_now().uptime_us);
	kfree(copy);
	return 0;
}
