/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Counts an Ethernet port's drops. Some falls are seen, by the notifier or in a look. A counter
 * has those too, earlier or later, and the ones that were too quick to see. So both are added up
 * over an episode, and the larger sum counts.
 */
#ifndef LINKMON_TRACK_CARRIER_DROPS_H
#define LINKMON_TRACK_CARRIER_DROPS_H

#include "core/track/drops.h"
#include "core/decode/look.h"

enum linkmon_fall_counter {
	LINKMON_NO_COUNTER,
	LINKMON_CARRIER_COUNTER, /* also rises when a driver reconfigures itself */
	LINKMON_DRIVER_COUNTER, /* may lag, and is read only under RTNL */
	LINKMON_FIRMWARE_COUNTER,
};

struct linkmon_carrier_drops {
	u8 phys; /* as last seen; zero before the baseline */
	bool doubtful; /* the last fall was seen only without RTNL, so it may be no real one */
	u32 set_ups; /* that the carrier count may yet mistake for falls */

	/* Since the last look that was believed. */
	struct linkmon_sightings {
		u32 falls;
		u32 announced; /* those that the notifier saw first */
		u32 lost; /* those that were confirmed, and that nobody ordered */
		u32 set_down;
		u32 set_down_while_training;
		bool was_up;
		bool is_new; /* it was not up at that look */
		bool dipped; /* the carrier was off while someone else held RTNL */
	} recent;

	struct linkmon_carrier_episode {
		s64 start_us;
		u32 seen;
		u32 counted;
		u32 lost;
		u32 harmless;
		struct linkmon_drop_news reported;
	} episode;
	s64 quiet_since_us; /* zero once the episode has ended; LINKMON_NEVER while there is no link */

	/* At the last look that was believed. */
	s64 look_us;
	enum linkmon_fall_counter counter;
	u64 count;
	u32 carrier_count;
	u32 carrier_count_at_zero; /* when the driver's count began */
	u32 settings;
	u32 rings;
};

bool linkmon_carrier_drops_hear(struct linkmon_carrier_drops *drops, u8 phys);
struct linkmon_drop_news linkmon_carrier_drops_weigh(struct linkmon_carrier_drops *drops,
						     const struct linkmon_look *look,
						     enum linkmon_fall_counter counter, s64 now_us);

/* Whether a count that lags may still have something to add. */
static inline bool linkmon_carrier_drops_pending(const struct linkmon_carrier_drops *drops)
{
	return drops->counter == LINKMON_DRIVER_COUNTER && drops->quiet_since_us;
}

#endif
