// SPDX-License-Identifier: GPL-2.0
#include "schedule.h"

/*
 * At most 30 calls in any second: 24 at the steady price, 3 on credit, and an
 * Ethernet reading that turns out to need 3.
 */
#define CALL_COST_US LINKMON_MS(42)
#define CALL_CREDIT_US (3 * CALL_COST_US)

/* Drivers log every refusal, so do not keep asking one that has never answered. */
#define REFUSED_RETRY_US LINKMON_HOUR

/* The first extra job that is owed, or else the next reading. */
static enum linkmon_job first_owed(const struct linkmon_schedule *schedule)
{
	enum linkmon_job job = 0;

	while (job < LINKMON_EXTRA_JOBS && !schedule->extra[job].owed)
		job++;
	return job;
}

bool linkmon_schedule_owes(const struct linkmon_schedule *schedule)
{
	return first_owed(schedule) != LINKMON_JOB_READ;
}

/* Returns when @job is due. Timed readings are @interval_us apart. */
s64 linkmon_schedule_next(const struct linkmon_schedule *schedule, s64 interval_us,
			  enum linkmon_job *job)
{
	s64 affordable_us = linkmon_budget_due(&schedule->calls, CALL_CREDIT_US);

	*job = schedule->urgent ? LINKMON_JOB_READ : first_owed(schedule);
	if (schedule->urgent || *job != LINKMON_JOB_READ)
		return affordable_us;
	return max(affordable_us, schedule->read_us + interval_us);
}

void linkmon_schedule_charge(struct linkmon_schedule *schedule, unsigned int calls, s64 now_us)
{
	linkmon_budget_spend(&schedule->calls, calls * CALL_COST_US, now_us);
}

void linkmon_schedule_begin(struct linkmon_schedule *schedule, enum linkmon_job job, s64 now_us)
{
	if (job == LINKMON_JOB_READ) {
		schedule->read_us = now_us;
		schedule->urgent = false;
	} else {
		schedule->extra[job].asked_us = schedule->read_us;
	}
	linkmon_schedule_charge(schedule, 1, now_us);
}

/* Call after a good reading. @job is owed at link-up, the first time, and each @every_us. */
void linkmon_schedule_owe(struct linkmon_schedule *schedule, enum linkmon_job job, s64 every_us,
			  bool link_came_up)
{
	struct linkmon_extra *extra = &schedule->extra[job];

	if (extra->refused)
		every_us = extra->has_worked ? min(every_us, REFUSED_RETRY_US) : REFUSED_RETRY_US;
	if (link_came_up || !linkmon_recent(extra->asked_us, every_us, schedule->read_us))
		extra->owed = true;
}

void linkmon_schedule_answered(struct linkmon_schedule *schedule, enum linkmon_job job, int error)
{
	struct linkmon_extra *extra = &schedule->extra[job];

	extra->owed = false;
	extra->refused = error;
	extra->has_worked |= !error;
}

/* While port queries fail nothing else is asked; what was owed is owed again afterwards. */
void linkmon_schedule_cancel(struct linkmon_schedule *schedule)
{
	int i;

	for (i = 0; i < LINKMON_EXTRA_JOBS; i++) {
		if (schedule->extra[i].owed)
			schedule->extra[i].asked_us = 0;
		schedule->extra[i].owed = false;
	}
}

/* Forgets all but the calls spent, which a device that keeps returning must still pay for. */
void linkmon_schedule_restart(struct linkmon_schedule *schedule)
{
	*schedule = (struct linkmon_schedule){ .calls = schedule->calls, .urgent = true };
}
