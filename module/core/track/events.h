/* SPDX-License-Identifier: GPL-2.0 */
/* Events that no reading has dealt with yet: how many, and when those that matter came. */
#ifndef LINKMON_TRACK_EVENTS_H
#define LINKMON_TRACK_EVENTS_H

#include "core/track/drops.h"

struct linkmon_tally {
	struct linkmon_time first_err;
	struct linkmon_time last_err;
	struct linkmon_time first_active;
	struct linkmon_time last_active;
	struct linkmon_time err_after_first_active;
	struct linkmon_time err_after_last_active; /* or the first, if no ACTIVE came */
	u32 errs;
	u32 actives;
};

struct linkmon_events {
	struct linkmon_tally incoming; /* since the current reading began */
	struct linkmon_tally taken; /* before it began */
	s64 baseline_us;
	s64 repeat_us; /* when an ACTIVE was taken for a repeat of what the baseline saw */
};

void linkmon_events_add(struct linkmon_events *events, bool active, struct linkmon_time at);
void linkmon_events_hear_port(struct linkmon_events *events, const struct linkmon_episode *episode,
			      bool active, struct linkmon_time at);
void linkmon_events_take(struct linkmon_events *events);
void linkmon_events_baseline(struct linkmon_events *events, bool active, s64 now_us);
bool linkmon_events_await_active(const struct linkmon_events *events, s64 now_us);

static inline void linkmon_events_done(struct linkmon_events *events)
{
	events->taken = (struct linkmon_tally){};
}

#endif
