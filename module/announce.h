/* SPDX-License-Identifier: GPL-2.0 */
/* Passes new records on: to events and the tracepoints at once, and then to the kernel log. */
#ifndef LINKMON_ANNOUNCE_H
#define LINKMON_ANNOUNCE_H

#include <linux/mutex.h>
#include <linux/workqueue.h>

#include "core/format/throttle.h"

struct linkmon_announcer {
	spinlock_t *lock; /* the owner's, which guards this block */
	const struct linkmon_history *history;
	const struct linkmon_status *status; /* NULL for the host */
	u64 published_seq;
	u64 logged_seq;
	struct linkmon_throttle throttle;

	/* Keeps the log in order. Taken before the owner's lock. */
	struct mutex log_lock;
	struct work_struct log_work;
};

void linkmon_announcer_init(struct linkmon_announcer *announcer, spinlock_t *lock,
			    const struct linkmon_history *history,
			    const struct linkmon_status *status);
void linkmon_announcer_exit(struct linkmon_announcer *announcer);
bool linkmon_announcer_publish(struct linkmon_announcer *announcer);
void linkmon_announcer_log(struct linkmon_announcer *announcer);
void linkmon_announcer_log_later(struct linkmon_announcer *announcer);
void linkmon_announce_recorder(const char *event, struct linkmon_time now);

#endif
