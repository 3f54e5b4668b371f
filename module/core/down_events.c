// SPDX-License-Identifier: GPL-2.0
#include <linux/kernel.h>

#include "counters.h"
#include "down_events.h"

/*
 * bnxt's count is a copy that is refreshed only while the link is up, so it starts at zero
 * and has a fall long after it happened. mlx5 gives zero when it cannot read its own.
 */
void linkmon_down_events_update(struct linkmon_down_events *events, u64 value, bool just_fell,
				bool steadily_up)
{
	u64 rise, repaid;

	events->total += just_fell;
	events->owed += just_fell;
	if (!value && (events->last || !steadily_up))
		return;

	if (events->has_baseline) {
		rise = linkmon_counters_rise(events->last, value);
		repaid = min_t(u64, rise, events->owed);
		events->owed -= repaid;
		events->total += rise - repaid;
	}
	events->has_baseline = true;
	events->last = value;
}
