/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The three-witness rule. Events, readings and the adapter's counter each miss
 * some drops and report the rest at different times, so one's drop is never
 * matched with another's: each keeps a lower bound for the current episode, and
 * the largest counts.
 */
#ifndef LINKMON_CORE_DROPS_H
#define LINKMON_CORE_DROPS_H

#include "reading.h"
#include "window.h"

enum linkmon_witness {
	LINKMON_BY_EVENT,
	LINKMON_BY_READING,
	LINKMON_BY_COUNTER,
	LINKMON_WITNESSES,
};

/* What the witnesses have to say at one good reading. */
struct linkmon_evidence {
	u32 errs; /* events since the reading before, up to when this one began */
	u32 actives;
	u32 set_downs; /* times that an administrator took the link down */
	u8 state;
	bool is_set_down;
	struct linkmon_down_count counter; /* read before the state was */
	s64 window_us;
};

/* What that added. A loss is a drop out of ACTIVE that nobody ordered. */
struct linkmon_drop_news {
	u32 drops;
	u32 losses;
	enum linkmon_witness source;
	bool by_admin;
};

struct linkmon_drops {
	struct linkmon_episode {
		u32 errs;
		u32 actives;
		u32 drops_by[LINKMON_WITNESSES];
		u32 losses_by[LINKMON_WITNESSES];
		u32 set_downs_told;
		u32 set_downs_seen;
		u32 drops_reported;
		u32 losses_reported;
		u32 set_downs_reported;
		bool was_active;
		bool falling; /* the last change of state was a fall, which may go on */
	} episode;
	u8 rank;
	s64 quiet_since_us;
	struct linkmon_down_count counter;
	bool counter_current; /* read since anything last happened */
	bool active_since_counter;
	struct linkmon_window carrier_only;
};

void linkmon_drops_baseline(struct linkmon_drops *drops, const struct linkmon_evidence *seen,
			    s64 now_us);
struct linkmon_drop_news linkmon_drops_weigh(struct linkmon_drops *drops,
					     const struct linkmon_evidence *seen, s64 now_us);

/* Keeps the episode open, because some witness may be about to speak. */
static inline void linkmon_drops_hold(struct linkmon_drops *drops, s64 now_us)
{
	drops->quiet_since_us = now_us;
}

#endif
