// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/wait.h>

#include "core/format/negotiations.h"
#include "core/format/record.h"
#include "hw/notifier.h"
#include "port.h"

#define VIRTUAL_HISTORY_LEN 64U
#define FIRST_READINGS_TIMEOUT (2 * HZ)

/* Ports whose first readings are still to come. */
static atomic_t awaited_ports;
static DECLARE_WAIT_QUEUE_HEAD(none_awaited);

/* kmalloc() would round a port's size up to the next power of two. */
static struct kmem_cache *port_cache;

unsigned int linkmon_history_len = 1024;

static void (*host_may_differ)(void);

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
	mod_delayed_work(port->sampler->queue, &port->work, usecs_to_jiffies(delay_us));
}

static bool was_last_awaited(struct linkmon_port *port)
{
	lockdep_assert_held(&port->lock);
	if (!port->awaited ||
	    (port->sampler && !linkmon_tracker_has_first_readings(&port->tracker)))
		return false;
	port->awaited = false;
	return atomic_dec_and_test(&awaited_ports);
}

static void feed(struct linkmon_port *port, struct linkmon_input input)
{
	const struct linkmon_health *health = &port->tracker.status.health;
	bool was_last, changed;
	u8 old_verdict;

	/* A host that shuts down takes its links along, and mlx5 reports that as a fatal error. */
	if (system_state > SYSTEM_RUNNING && system_state != SYSTEM_SUSPEND)
		return;

	spin_lock(&port->lock);
	old_verdict = health->verdict;
	linkmon_tracker_feed(&port->tracker, &input, linkmon_now());
	changed = linkmon_announcer_publish(&port->announcer) || health->verdict != old_verdict;
	if (input.kind == LINKMON_IN_BEGIN)
		port->armed_for_us = LINKMON_NEVER;
	arm_sampler(port);
	was_last = was_last_awaited(port);
	spin_unlock(&port->lock);

	if (was_last)
		wake_up(&none_awaited);
	if (changed)
		host_may_differ();
}

/* Neither sleeps nor prints, so it suits event handlers and holders of any lock but the port's. */
void linkmon_port_feed(struct linkmon_port *port, struct linkmon_input input)
{
	feed(port, input);
	linkmon_announcer_log_later(&port->announcer);
}

static void hear_netdev(struct linkmon_hw_port *hw, struct linkmon_input input)
{
	feed(container_of(hw, struct linkmon_port, hw), input);
}

static void free_history(struct linkmon_history *history)
{
	kvfree(history->ring);
	kfree(history->notes);
}

static int alloc_history(struct linkmon_history *history, u32 capacity)
{
	*history = (struct linkmon_history){
		.ring = kvmalloc_array(capacity, sizeof(*history->ring), GFP_KERNEL),
		.capacity = capacity,
		.notes = kmalloc_array(LINKMON_NOTES, sizeof(*history->notes), GFP_KERNEL),
	};
	if (history->ring && history->notes)
		return 0;
	free_history(history);
	return -ENOMEM;
}

/* A port passes for virtual while only memory knows it, and so does an uplink until its netdev is seen. */
void linkmon_port_grow_history(struct linkmon_port *port)
{
	struct linkmon_history full;

	if (READ_ONCE(port->tracker.writer.history.capacity) == linkmon_history_len ||
	    alloc_history(&full, linkmon_history_len))
		return;

	spin_lock(&port->lock);
	linkmon_history_copy(&full, &port->tracker.writer.history);
	swap(full, port->tracker.writer.history);
	spin_unlock(&port->lock);
	free_history(&full);
}

struct linkmon_calls linkmon_sampler_calls(struct linkmon_sampler *sampler)
{
	struct linkmon_calls calls;

	spin_lock(&sampler->calls_lock);
	calls = sampler->calls;
	spin_unlock(&sampler->calls_lock);
	return calls;
}

/* These two bracket every call into a driver, so that the tick sees one that hangs. */
void linkmon_sampler_begin_call(struct linkmon_sampler *sampler, s64 hung_after_us)
{
	spin_lock(&sampler->calls_lock);
	sampler->calls.since_us = linkmon_now().uptime_us;
	sampler->calls.deadline_us = sampler->calls.since_us + hung_after_us;
	spin_unlock(&sampler->calls_lock);
}

void linkmon_sampler_end_call(struct linkmon_sampler *sampler, bool answered)
{
	spin_lock(&sampler->calls_lock);
	sampler->calls.since_us = 0;
	if (answered)
		sampler->calls.answered_us = linkmon_now().uptime_us;
	spin_unlock(&sampler->calls_lock);
}

static void ask(struct linkmon_port *port, struct linkmon_sampler *sampler,
		struct linkmon_task *task)
{
	linkmon_sampler_begin_call(sampler, task->question->hung_after_us);
	task->error = task->question->ask(&port->hw, task);
	linkmon_sampler_end_call(sampler, !task->error);
}

/* One question a run, so that a device's ports take turns and removal waits for one at most. */
static void sample(struct work_struct *work)
{
	struct linkmon_port *port = container_of(to_delayed_work(work), struct linkmon_port, work);
	struct linkmon_sampler *sampler = READ_ONCE(port->sampler);
	struct linkmon_task *task;

	if (!sampler)
		return;
	task = memset(&sampler->task, 0, sizeof(*task));
	feed(port, LINKMON_INPUT(BEGIN, .task = task));
	if (!task->question)
		return;
	ask(port, sampler, task);
	if (!task->question->when && port->hw.layer == LINKMON_ETHERNET && task->look.is_uplink &&
	    !task->look.on_virtual_function)
		linkmon_port_grow_history(port);
	feed(port, LINKMON_INPUT(ANSWER, .task = task));
	linkmon_announcer_log(&port->announcer);
}

struct linkmon_port *linkmon_port_create(const struct linkmon_identity *id)
{
	struct linkmon_port *port = kmem_cache_zalloc(port_cache, GFP_KERNEL);
	u32 capacity = linkmon_history_len;

	if (!port)
		return NULL;
	if (id->is_virtual)
		capacity = min(capacity, VIRTUAL_HISTORY_LEN);
	if (alloc_history(&port->tracker.writer.history, capacity)) {
		kmem_cache_free(port_cache, port);
		return NULL;
	}

	port->hw.number = id->port;
	spin_lock_init(&port->lock);
	INIT_DELAYED_WORK(&port->work, sample);
	linkmon_announcer_init(&port->announcer, &port->lock, &port->tracker.writer.history,
			       &port->tracker.status);
	return port;
}

void linkmon_port_destroy(struct linkmon_port *port)
{
	linkmon_announcer_exit(&port->announcer);
	free_history(&port->tracker.writer.history);
	kmem_cache_free(port_cache, port);
}

void linkmon_port_start(struct linkmon_port *port, struct linkmon_sampler *sampler)
{
	spin_lock(&port->lock);
	port->hw.layer = port->tracker.status.id.layer;
	spin_unlock(&port->lock);

	port->hw.device = &sampler->hw;
	port->hw.firmware_read = false;
	if (port->hw.layer == LINKMON_ETHERNET)
		linkmon_notifier_add(&port->hw);
	atomic_inc(&awaited_ports);

	spin_lock(&port->lock);
	port->armed_for_us = LINKMON_NEVER;
	port->awaited = true;
	WRITE_ONCE(port->sampler, sampler);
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
	if (port->hw.layer == LINKMON_ETHERNET)
		linkmon_notifier_remove(&port->hw);
}

/* @on_change is called, and must not sleep, whenever the host's verdict may have changed. */
int linkmon_ports_init(void (*on_change)(void))
{
	int error;

	host_may_differ = on_change;
	port_cache = KMEM_CACHE(linkmon_port, 0);
	error = port_cache ? linkmon_notifier_init(hear_netdev) : -ENOMEM;
	if (error)
		kmem_cache_destroy(port_cache);
	return error;
}

/* Once no port is started. */
void linkmon_ports_stop(void)
{
	linkmon_notifier_exit();
}

void linkmon_ports_exit(void)
{
	kmem_cache_destroy(port_cache);
}

/* Call once every device that was there at load has been added. */
void linkmon_ports_await_first_readings(void)
{
	linkmon_notifier_all_added();
	wait_event_timeout(none_awaited, !atomic_read(&awaited_ports), FIRST_READINGS_TIMEOUT);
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

/* Takes over the relations of a @snapshot, and then takes that again if they were news. */
void linkmon_port_relate(struct linkmon_port *port, struct linkmon_status *snapshot)
{
	const struct linkmon_relations *found = &snapshot->relations,
				       *own = &port->tracker.status.relations;
	bool differ;

	spin_lock(&port->lock);
	differ = found->absence != own->absence ||
		 found->replaces_another != own->replaces_another ||
		 found->together_us != own->together_us ||
		 found->together_with != own->together_with;
	spin_unlock(&port->lock);
	if (!differ)
		return;
	linkmon_port_feed(port, LINKMON_INPUT(RELATIONS, .relations = found));
	linkmon_port_snapshot(port, snapshot, snapshot->now);
}

bool linkmon_port_is_harmless(struct linkmon_port *port)
{
	bool harmless;

	spin_lock(&port->lock);
	harmless = !port->tracker.status.health.alarms;
	spin_unlock(&port->lock);
	return harmless;
}

/* Under the lock, because a copy of the status would take longer than the row. */
void linkmon_port_print_row(struct seq_buf *out, struct linkmon_port *port,
			    struct linkmon_summary *summary, s64 now_us)
{
	spin_lock(&port->lock);
	linkmon_summary_print_row(out, summary, &port->tracker.status, now_us);
	spin_unlock(&port->lock);
}

void linkmon_port_print_memory(struct seq_buf *out, struct linkmon_port *port,
			       struct linkmon_status *scratch)
{
	spin_lock(&port->lock);
	/* The clock may have been stepped since the last input. */
	port->tracker.status.now = linkmon_now();
	linkmon_memory_print_port(out, &port->tracker.status, port->tracker.windows.of, scratch);
	spin_unlock(&port->lock);
}

int linkmon_port_print_history(struct seq_buf *out, struct linkmon_port *port)
{
	struct linkmon_history copy;
	struct linkmon_identity id;

	if (alloc_history(&copy, linkmon_history_len))
		return -ENOMEM;

	spin_lock(&port->lock);
	linkmon_history_copy(&copy, &port->tracker.writer.history);
	id = port->tracker.status.id;
	spin_unlock(&port->lock);

	linkmon_record_print_all(out, &id, &copy);
	free_history(&copy);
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
