/* SPDX-License-Identifier: GPL-2.0 */
/* One port: the lock around its tracker, and the work that samples it. */
#ifndef LINKMON_PORT_H
#define LINKMON_PORT_H

#include <linux/mutex.h>
#include <linux/spinlock.h>
#include <linux/workqueue.h>

#include "core/throttle.h"
#include "core/tracker.h"
#include "watch.h"

struct linkmon_device;

struct linkmon_port {
	struct linkmon_device *device;
	u32 number;
	struct delayed_work work;
	struct work_struct announce_work;

	/* Set while the sampler is stopped, and then the sampler's own. */
	u8 layer;
	bool firmware_read;

	struct linkmon_watcher watcher; /* watch.c guards it */

	/* Guards the rest of this block. A leaf: no call, allocation or printk under it. */
	spinlock_t lock;
	struct linkmon_tracker tracker;
	struct workqueue_struct *sampler; /* NULL while stopped */
	s64 armed_for_us;
	bool unsettled;

	/* Guards the rest of this block, and keeps the log in order. Taken before the above. */
	struct mutex announce_lock;
	u64 announced_seq;
	struct linkmon_throttle throttle;
};

extern unsigned int linkmon_history_len;

struct linkmon_time linkmon_now(void);

int linkmon_ports_init(void);
void linkmon_ports_exit(void);

struct linkmon_port *linkmon_port_create(struct linkmon_device *device,
					 const struct linkmon_identity *id);
void linkmon_port_destroy(struct linkmon_port *port);
void linkmon_port_start(struct linkmon_port *port);
void linkmon_port_stop(struct linkmon_port *port);
void linkmon_port_drain(struct linkmon_port *port);
void linkmon_ports_await_first_readings(void);

void linkmon_port_feed(struct linkmon_port *port, struct linkmon_input input);
void linkmon_port_post(struct linkmon_port *port, struct linkmon_input input);
void linkmon_port_notify(struct linkmon_port *port, struct linkmon_input input);

void linkmon_port_snapshot(struct linkmon_port *port, struct linkmon_status *status,
			   struct linkmon_time now);
int linkmon_port_print_history(struct seq_buf *out, struct linkmon_port *port);
int linkmon_port_print_negotiations(struct seq_buf *out, struct linkmon_port *port);

#endif
