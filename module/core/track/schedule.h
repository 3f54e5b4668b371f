/* SPDX-License-Identifier: GPL-2.0 */
/* Which question a port is asked next, and when, within its budget of calls. */
#ifndef LINKMON_TRACK_SCHEDULE_H
#define LINKMON_TRACK_SCHEDULE_H

#include "core/base/backoff.h"
#include "core/base/budget.h"

/* A job is the reading, or else a follow-up by its place in the table of questions. */
#define LINKMON_MAX_FOLLOW_UPS 14
#define LINKMON_JOB_READ LINKMON_MAX_FOLLOW_UPS

#define LINKMON_NOT_NOW -1

struct linkmon_schedule {
	struct linkmon_budget calls;
	s64 read_us; /* when the last reading began */
	int job; /* the last to begin */
	s64 began_us;
	int last_follow_up;
	int readings_in_a_row; /* while a follow-up was due */
	bool busy; /* it has not been answered yet */
	bool urgent; /* a reading is due */
	u32 due; /* a bit for each follow-up that is */
	u32 fleeting; /* the jobs whose answer the next drop wipes, which come right after a reading */
	struct linkmon_follow_up {
		s64 asked_us; /* read_us, when it was last asked */
		bool failed; /* that time */
		struct linkmon_backoff backoff;
	} follow_ups[LINKMON_MAX_FOLLOW_UPS];
};

s64 linkmon_schedule_next(const struct linkmon_schedule *schedule, s64 interval_us, int *job);
void linkmon_schedule_begin(struct linkmon_schedule *schedule, int job, s64 now_us);
void linkmon_schedule_charge(struct linkmon_schedule *schedule, unsigned int calls, s64 now_us);
void linkmon_schedule_answered(struct linkmon_schedule *schedule, int error);
void linkmon_schedule_demand(struct linkmon_schedule *schedule, int job);
void linkmon_schedule_plan(struct linkmon_schedule *schedule, int job, s64 every_us,
			   bool link_came_up);
void linkmon_schedule_cancel(struct linkmon_schedule *schedule);
void linkmon_schedule_restart(struct linkmon_schedule *schedule);

#endif
