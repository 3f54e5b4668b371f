/* SPDX-License-Identifier: GPL-2.0 */
/* Which question a port is asked next, and when, within its budget of calls. */
#ifndef LINKMON_CORE_SCHEDULE_H
#define LINKMON_CORE_SCHEDULE_H

#include "backoff.h"
#include "budget.h"
#include "clock.h"

enum linkmon_job {
	/* After a good reading, those that are owed follow in this order. */
	LINKMON_JOB_CAPS,
	LINKMON_JOB_COUNTERS,
	LINKMON_JOB_ADAPTER, /* firmware version and PCIe path */
	LINKMON_EXTRA_JOBS,

	LINKMON_JOB_READ = LINKMON_EXTRA_JOBS,
	LINKMON_JOB_NONE,
};

struct linkmon_schedule {
	struct linkmon_budget calls;
	s64 read_us; /* when the last reading began */
	bool urgent;
	struct linkmon_extra {
		s64 asked_us; /* read_us, when it was last asked for */
		bool owed;
		bool failed; /* the last time */
		struct linkmon_backoff backoff;
	} extra[LINKMON_EXTRA_JOBS];
};

s64 linkmon_schedule_next(const struct linkmon_schedule *schedule, s64 interval_us,
			  enum linkmon_job *job);
void linkmon_schedule_begin(struct linkmon_schedule *schedule, enum linkmon_job job, s64 now_us);
void linkmon_schedule_charge(struct linkmon_schedule *schedule, unsigned int calls, s64 now_us);
void linkmon_schedule_owe(struct linkmon_schedule *schedule, enum linkmon_job job, s64 every_us,
			  bool link_came_up);
void linkmon_schedule_answered(struct linkmon_schedule *schedule, enum linkmon_job job, int error);
bool linkmon_schedule_owes(const struct linkmon_schedule *schedule);
void linkmon_schedule_withdraw(struct linkmon_schedule *schedule, enum linkmon_job job);
void linkmon_schedule_cancel(struct linkmon_schedule *schedule);
void linkmon_schedule_restart(struct linkmon_schedule *schedule);

/* Makes @job due as soon as the budget allows. */
static inline void linkmon_schedule_demand(struct linkmon_schedule *schedule, enum linkmon_job job)
{
	if (job == LINKMON_JOB_READ)
		schedule->urgent = true;
	else
		schedule->extra[job].owed = true;
}

static inline bool linkmon_schedule_has_asked(const struct linkmon_schedule *schedule,
					      enum linkmon_job job)
{
	return schedule->extra[job].asked_us;
}

#endif
