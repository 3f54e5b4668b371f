// SPDX-License-Identifier: GPL-2.0
#include "core/track/host_tracker.h"

void linkmon_host_tracker_feed(struct linkmon_host_tracker *tracker,
			       const struct linkmon_census *census, struct linkmon_time now)
{
	/* NTP's slewing moves both clocks alike, so only a step moves the time of the boot. */
	s64 boot_utc_us = now.utc_us - now.uptime_us;
	s64 step_ms = linkmon_to_ms(boot_utc_us - tracker->boot_utc_us);
	struct linkmon_record *record;

	if (tracker->started && step_ms)
		linkmon_history_append(&tracker->history, LINKMON_EV_CLOCK, now, 0)->numbers[0] =
			step_ms;

	/* "missing" and "unmonitored" are in no port's history, so they count as a change too. */
	if (!tracker->started || census->verdict != tracker->verdict ||
	    census->own_alarms != tracker->own_alarms) {
		record = linkmon_history_append(&tracker->history, LINKMON_EV_HEALTH, now, 0);
		record->verdict = census->verdict;
		record->findings = census->alarms;
	}
	tracker->boot_utc_us = boot_utc_us;
	tracker->own_alarms = census->own_alarms;
	tracker->verdict = census->verdict;
	tracker->started = true;
}
