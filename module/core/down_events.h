/* SPDX-License-Identifier: GPL-2.0 */
/* Makes a witness of ethtool's link_down_events, which drivers keep loosely. */
#ifndef LINKMON_CORE_DOWN_EVENTS_H
#define LINKMON_CORE_DOWN_EVENTS_H

#include <linux/types.h>

struct linkmon_down_events {
	u64 total; /* never falls, and has a fall as soon as we saw it */
	u64 last;
	u32 owed; /* falls that we saw, and the driver's count does not have yet */
	bool has_baseline;
};

void linkmon_down_events_update(struct linkmon_down_events *events, u64 value, bool just_fell,
				bool steadily_up);

#endif
