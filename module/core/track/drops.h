/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Counts the drops of a port that is not Ethernet. Events, readings and the adapter's counter
 * each miss some drops and report the rest at different times. So one's drop is never matched
 * with another's: each keeps a lower bound for the current episode, and the largest counts.
 */
#ifndef LINKMON_TRACK_DROPS_H
#define LINKMON_TRACK_DROPS_H

#include "core/model/history.h"

/* An episode ends after this long with no news. So late may a witness be. */
#define LINKMON_EPISODE_QUIET_US LINKMON_SEC(10)

/* The adapter's running count of falls to DOWN. */
struct linkmon_down_count {
	u64 value;
	s64 read_us; /* zero if it was not read */
};

/* What a reading added. A loss is a drop out of ACTIVE that nobody ordered. */
struct linkmon_drop_news {
	u32 drops;
	u32 losses;
	u32 unconfirmed; /* drops that may be losses, or a driver that reconfigured itself */
	enum linkmon_witness source;
	s64 since_us; /* if they may be older than the last reading, the earliest time */
	bool by_admin;
};

struct linkmon_drops {
	struct linkmon_episode {
		s64 start_us;
		u32 errs;
		u32 actives;
		u32 drops_by[LINKMON_WITNESSES];
		u32 losses_by[LINKMON_WITNESSES];
		u32 drops_reported;
		u32 losses_reported;
		bool was_active;
		bool falling; /* the last change of state was a fall, which may go on */
	} episode;
	u8 rank;
	s64 quiet_since_us;
	struct linkmon_down_count counter;
	struct linkmon_down_count
		next; /* waits for a reading, which knows whether the link is back */
	bool counter_current; /* read since anything last happened */
	bool active_since_counter;
};

void linkmon_drops_baseline(struct linkmon_drops *drops, u8 state, s64 now_us);
struct linkmon_drop_news linkmon_drops_weigh(struct linkmon_drops *drops, u32 errs, u32 actives,
					     u8 state, s64 now_us);

static inline void linkmon_drops_count(struct linkmon_drops *drops, u64 value, s64 read_us)
{
	drops->next = (struct linkmon_down_count){ value, read_us };
}

static inline u32 linkmon_excess(u32 value, u32 floor)
{
	return value > floor ? value - floor : 0;
}

/* Keeps the episode open, because some witness may be about to speak. */
static inline void linkmon_drops_hold(struct linkmon_drops *drops, s64 now_us)
{
	drops->quiet_since_us = now_us;
}

#endif
