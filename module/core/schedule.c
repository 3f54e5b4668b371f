// SPDX-License-Identifier: GPL-2.0
#include "schedule.h"

/*
 * At most 30 calls in any second: 24 at the steady price, 3 on credit, and an
 * Ethernet reading that turns out to need 3.
 */
#define CALL_COST_US LINKMON_MS(42)
#define CALL_CREDIT_US (3 * CALL_COST_US)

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

	if (extra->failed)
		extra->owed |=
			linkmon_backoff_allows(&extra->backoff, link_came_up, schedule->read_us);
	else if (link_came_up || !linkmon_recent(extra->asked_us, every_us, schedule->read_us))
		extra->owed = true;
}

void linkmon_schedule_answered(struct linkmon_schedule *schedule, enum linkmon_job job, int error)
{
	struct linkmon_extra *extra = &schedule->extra[job];

	/* A MAD's error names no cause. Where it has worked, only the second in a row is a refusal. */
	linkmon_backoff_note(&extra->backoff,
			     error && (extra->failed || !extra->backoff.has_worked),
			     schedule->read_us);
	extra->failed = error;
	extra->owed = false;
}

/* @job is not asked now. If it was owed, it is again at the next linkmon_schedule_owe(). */
void linkmon_schedule_withdraw(struct linkmon_schedule *schedule, enum linkmon_job job)
{
	struct linkmon_extra *extra = &schedule->extra[job];

	if (extra->owed)
		extra->asked_us = 0;
	extra->owed = false;
}

/* While port queries fail nothing else is asked, and what failed with them was not refused. */
void linkmon_schedule_cancel(struct linkmon_schedule *schedule)
{
	enum linkmon_job job;

	for (job = 0; job < LINKMON_EXTRA_JOBS; job++) {
		struct linkmon_extra *extra = &schedule->extra[job];

		if (extra->failed && !extra->backoff.last_refusal_us) {
			extra->failed = false;
			extra->owed = true;
		}
		linkmon_schedule_withdraw(schedule, job);
	}
}

/* Forgets all but the calls spent, which a device that keeps returning must still pay for. */
void linkmon_schedule_restart(struct linkmon_schedule *schedule)
{
	*schedule = (struct linkmon_schedule){ .calls = schedule->calls, .urgent = true };
}
