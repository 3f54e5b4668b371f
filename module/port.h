/* SPDX-License-Identifier: GPL-2.0 */
/* One port: the lock around its tracker, and the work that samples it. */
#ifndef LINKMON_PORT_H
#define LINKMON_PORT_H

#include "announce.h"
#include "core/format/summary.h"
#include "core/track/tracker.h"
#include "hw/hw.h"

/* What the ports of one device share. */
struct linkmon_sampler {
	struct workqueue_struct *queue; /* ordered: one call at a time */
	struct linkmon_hw_device hw;
	struct linkmon_task task;

	/* Guards the calls, in which the tick looks for one that hangs. A leaf. */
	spinlock_t calls_lock;
	struct linkmon_calls calls;
};

struct linkmon_port {
	struct linkmon_hw_port hw;
	struct delayed_work work;
	struct linkmon_announcer announcer;

	/* Guards the rest. No driver call, allocation or printk happens under it. */
	spinlock_t lock;
	struct linkmon_tracker tracker;
	struct linkmon_sampler *sampler; /* NULL while stopped */
	s64 armed_for_us;
	bool awaited; /* its first readings are still to come */
};

extern unsigned int linkmon_history_len;

int linkmon_ports_init(void (*on_change)(void));
void linkmon_ports_stop(void);
void linkmon_ports_exit(void);
void linkmon_ports_await_first_readings(void);

struct linkmon_port *linkmon_port_create(const struct linkmon_identity *id);
void linkmon_port_destroy(struct linkmon_port *port);
void linkmon_port_grow_history(struct linkmon_port *port);
void linkmon_port_start(struct linkmon_port *port, struct linkmon_sampler *sampler);
void linkmon_port_stop(struct linkmon_port *port);
void linkmon_port_drain(struct linkmon_port *port);
void linkmon_port_feed(struct linkmon_port *port, struct linkmon_input input);
void linkmon_sampler_begin_call(struct linkmon_sampler *sampler, s64 hung_after_us);
void linkmon_sampler_end_call(struct linkmon_sampler *sampler, bool answered);
struct linkmon_calls linkmon_sampler_calls(struct linkmon_sampler *sampler);

void linkmon_port_snapshot(struct linkmon_port *port, struct linkmon_status *status,
			   struct linkmon_time now);
void linkmon_port_relate(struct linkmon_port *port, struct linkmon_status *snapshot);
bool linkmon_port_is_harmless(struct linkmon_port *port);
void linkmon_port_print_row(struct seq_buf *out, struct linkmon_port *port,
			    struct linkmon_summary *summary, s64 now_us);
void linkmon_port_print_memory(struct seq_buf *out, struct linkmon_port *port,
			       struct linkmon_status *scratch);
int linkmon_port_print_history(struct seq_buf *out, struct linkmon_port *port);
int linkmon_port_print_negotiations(struct seq_buf *out, struct linkmon_port *port);

#endif
