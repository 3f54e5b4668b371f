/* SPDX-License-Identifier: GPL-2.0 */
/* The host's own records: when its verdict changes, and when its clock steps. */
#ifndef LINKMON_TRACK_HOST_TRACKER_H
#define LINKMON_TRACK_HOST_TRACKER_H

#include "core/model/history.h"
#include "core/judge/host.h"

struct linkmon_host_tracker {
	struct linkmon_history history;
	s64 boot_utc_us; /* by the clock as it was last seen */
	u32 own_alarms; /* these two are as last recorded */
	u8 verdict;
	bool started;
};

void linkmon_host_tracker_feed(struct linkmon_host_tracker *tracker,
			       const struct linkmon_census *census, struct linkmon_time now);

#endif
