// SPDX-License-Identifier: GPL-2.0
#include "core/track/schedule.h"

/*
 * At most 30 calls in any second: 24 at the steady price, 3 on credit, and an
 * Ethernet reading that turns out to need 3.
 */
#define CALL_COST_US LINKMON_MS(42)
#define CALL_CREDIT_US (3 * CALL_COST_US)

/* In a storm a reading is always due. After this many, each follow-up in turn gets a call. */
#define MOST_READINGS_IN_A_ROW 3

static int next_job(const struct linkmon_schedule *schedule, s64 interval_us)
{
	u32 fleeting = schedule->due & schedule->fleeting, lasting = schedule->due & ~fleeting;
	u32 later = lasting & ~(BIT(schedule->last_follow_up + 1) - 1);
	bool after_first_reading = schedule->job == LINKMON_JOB_READ &&
				   schedule->readings_in_a_row <= 1;

	/* A bring-up is sampled fast, and a run of follow-ups would hide a whole attempt. */
	if (interval_us < 2 * CALL_COST_US && schedule->job != LINKMON_JOB_READ)
		return LINKMON_JOB_READ;
	if (fleeting && (after_first_reading || !schedule->urgent))
		return __ffs(fleeting);
	if (lasting && !schedule->urgent)
		return __ffs(lasting);
	if (lasting && schedule->readings_in_a_row >= MOST_READINGS_IN_A_ROW)
		return __ffs(later ?: lasting);
	return LINKMON_JOB_READ;
}

/* Returns when @job is due. Timed readings are @interval_us apart. */
s64 linkmon_schedule_next(const struct linkmon_schedule *schedule, s64 interval_us, int *job)
{
	s64 affordable_us = linkmon_budget_due(&schedule->calls, CALL_CREDIT_US);

	*job = next_job(schedule, interval_us);
	if (schedule->busy)
		return LINKMON_NEVER;
	if (schedule->urgent || schedule->due)
		return affordable_us;
	return max(affordable_us, schedule->read_us + interval_us);
}

void linkmon_schedule_charge(struct linkmon_schedule *schedule, unsigned int calls, s64 now_us)
{
	linkmon_budget_spend(&schedule->calls, calls * CALL_COST_US, now_us);
}

void linkmon_schedule_begin(struct linkmon_schedule *schedule, int job, s64 now_us)
{
	schedule->job = job;
	schedule->busy = true;
	schedule->began_us = now_us;
	if (job == LINKMON_JOB_READ) {
		schedule->read_us = now_us;
		schedule->urgent = false;
		schedule->readings_in_a_row += !!(schedule->due & ~schedule->fleeting);
	} else {
		schedule->follow_ups[job].asked_us = schedule->read_us;
		if (!(schedule->fleeting & BIT(job))) {
			schedule->readings_in_a_row = 0;
			if (schedule->urgent)
				schedule->last_follow_up = job;
		}
	}
	linkmon_schedule_charge(schedule, 1, now_us);
}

/* @job is not asked now. If it was due, it is again when it is next planned. */
static void withdraw(struct linkmon_schedule *schedule, int job)
{
	if (schedule->due & BIT(job))
		schedule->follow_ups[job].asked_us = 0;
	schedule->due &= ~BIT(job);
}

/* -EBUSY says that the hardware was not asked at all, as while its bus is being reset. */
void linkmon_schedule_answered(struct linkmon_schedule *schedule, int error)
{
	struct linkmon_follow_up *job = schedule->follow_ups + schedule->job;

	schedule->busy = false;
	if (schedule->job == LINKMON_JOB_READ || !(schedule->due & BIT(schedule->job)))
		return;
	if (error == -EBUSY)
		return withdraw(schedule, schedule->job);

	/* A MAD's error names no cause. Where it has worked, it takes two to make a refusal. */
	linkmon_backoff_note(&job->backoff, error && (job->failed || !job->backoff.has_worked),
			     schedule->read_us);
	job->failed = error;
	schedule->due &= ~BIT(schedule->job);
}

/* Makes @job due as soon as the budget allows. */
void linkmon_schedule_demand(struct linkmon_schedule *schedule, int job)
{
	if (job == LINKMON_JOB_READ)
		schedule->urgent = true;
	else
		schedule->due |= BIT(job);
}

/* Call after a good reading. @job is due the first time, and then each @every_us. */
void linkmon_schedule_plan(struct linkmon_schedule *schedule, int job, s64 every_us,
			   bool link_came_up)
{
	const struct linkmon_follow_up *last = &schedule->follow_ups[job];

	if (every_us == LINKMON_NOT_NOW)
		withdraw(schedule, job);
	else if (last->failed ?
			 linkmon_backoff_allows(&last->backoff, link_came_up, schedule->read_us) :
			 !linkmon_recent(last->asked_us, every_us, schedule->read_us))
		schedule->due |= BIT(job);
}

/* While readings fail nothing else is asked, and what failed just before was not refused. */
void linkmon_schedule_cancel(struct linkmon_schedule *schedule)
{
	int job;

	for (job = 0; job < LINKMON_MAX_FOLLOW_UPS; job++) {
		struct linkmon_follow_up *last = &schedule->follow_ups[job];

		if (last->failed && !last->backoff.last_refusal_us)
			*last = (struct linkmon_follow_up){ .backoff = last->backoff };
		withdraw(schedule, job);
	}
}

/* Keeps only a call in flight, and those spent: a device that keeps returning must still pay. */
void linkmon_schedule_restart(struct linkmon_schedule *schedule)
{
	*schedule = (struct linkmon_schedule){ .calls = schedule->calls,
					       .job = schedule->job,
					       .busy = schedule->busy,
					       .urgent = true };
}
