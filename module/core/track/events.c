// SPDX-License-Identifier: GPL-2.0
#include "core/track/events.h"

/*
 * A PORT_ACTIVE this soon after an ACTIVE baseline only repeats what the baseline saw. But if
 * more ERRs follow at once than one flap sends, it had overtaken them, and counts after all.
 */
#define REPEAT_US LINKMON_SEC(1)
#define OVERTAKEN_US LINKMON_MS(250)
#define ERRS_A_FLAP 2

/* How long the record of a short outage waits for the event that tells its length. */
#define ACTIVE_PATIENCE_US LINKMON_MS(40)

static struct linkmon_time either(struct linkmon_time preferred, struct linkmon_time other)
{
	return preferred.uptime_us ? preferred : other;
}

static void merge(struct linkmon_tally *tally, const struct linkmon_tally *later)
{
	tally->err_after_first_active =
		either(tally->err_after_first_active,
		       tally->actives ? later->first_err : later->err_after_first_active);
	tally->err_after_last_active =
		later->actives ? later->err_after_last_active :
				 either(tally->err_after_last_active, later->err_after_last_active);
	tally->first_err = either(tally->first_err, later->first_err);
	tally->last_err = either(later->last_err, tally->last_err);
	tally->first_active = either(tally->first_active, later->first_active);
	tally->last_active = either(later->last_active, tally->last_active);
	tally->errs += later->errs;
	tally->actives += later->actives;
}

void linkmon_events_add(struct linkmon_events *events, bool active, struct linkmon_time at)
{
	struct linkmon_tally rise = { .first_active = at, .last_active = at, .actives = 1 };
	struct linkmon_tally err = {
		.first_err = at, .last_err = at, .err_after_last_active = at, .errs = 1
	};

	merge(&events->incoming, active ? &rise : &err);
}

/* PORT_ACTIVE or PORT_ERR. */
void linkmon_events_hear_port(struct linkmon_events *events, const struct linkmon_episode *episode,
			      bool active, struct linkmon_time at)
{
	u32 errs = events->incoming.errs + events->taken.errs + episode->errs;

	if (active && !errs && episode->was_active && events->repeat_us < events->baseline_us &&
	    linkmon_recent(events->baseline_us, REPEAT_US, at.uptime_us)) {
		events->repeat_us = at.uptime_us;
		return;
	}
	linkmon_events_add(events, active, at);
	if (!active && errs == ERRS_A_FLAP &&
	    linkmon_recent(events->repeat_us, OVERTAKEN_US, at.uptime_us))
		linkmon_events_add(events, true, at);
}

/* All events so far belong to the reading at hand. */
void linkmon_events_take(struct linkmon_events *events)
{
	merge(&events->taken, &events->incoming);
	events->incoming = (struct linkmon_tally){};
}

/* What led up to the first reading is no change of the link. */
void linkmon_events_baseline(struct linkmon_events *events, bool active, s64 now_us)
{
	events->baseline_us = now_us;
	linkmon_events_done(events);
	if (active && !events->incoming.errs)
		events->incoming.actives = 0;
}

/* The link fell and is back already, and the reading may have outrun the event that says when. */
bool linkmon_events_await_active(const struct linkmon_events *events, s64 now_us)
{
	return !events->taken.actives &&
	       linkmon_recent(events->taken.first_err.uptime_us, ACTIVE_PATIENCE_US, now_us);
}
