/* SPDX-License-Identifier: GPL-2.0 */
/*
 * When a question that was refused may be asked again. Drivers log each refusal, so one that
 * has never been answered waits an hour. Any other waits a minute, then twice as long each time.
 */
#ifndef LINKMON_BASE_BACKOFF_H
#define LINKMON_BASE_BACKOFF_H

#include "core/base/clock.h"

struct linkmon_backoff {
	s64 first_refusal_us; /* both are zero unless the last answer was a refusal */
	s64 last_refusal_us;
	bool has_worked;
};

static inline void linkmon_backoff_note(struct linkmon_backoff *backoff, bool refused, s64 now_us)
{
	if (refused) {
		backoff->first_refusal_us = backoff->first_refusal_us ?: now_us;
		backoff->last_refusal_us = now_us;
	} else {
		*backoff = (struct linkmon_backoff){ .has_worked = true };
	}
}

/* The answer may well differ if @link_changed, and then a minute is enough. */
static inline bool linkmon_backoff_allows(const struct linkmon_backoff *backoff, bool link_changed,
					  s64 now_us)
{
	s64 wait_us = LINKMON_HOUR;

	if (link_changed)
		wait_us = LINKMON_MINUTE;
	else if (backoff->has_worked)
		wait_us = clamp(backoff->last_refusal_us - backoff->first_refusal_us,
				LINKMON_MINUTE, LINKMON_HOUR);
	return !linkmon_recent(backoff->last_refusal_us, wait_us, now_us);
}

#endif
