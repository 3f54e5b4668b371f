/* SPDX-License-Identifier: GPL-2.0 */
/* Time as the core sees it: always an argument, never read from a clock. */
#ifndef LINKMON_BASE_CLOCK_H
#define LINKMON_BASE_CLOCK_H

#include "core/base/kernel.h"

/* Durations use uptime_us alone, so clock steps cannot bend them. Zero means "not yet". */
struct linkmon_time {
	s64 uptime_us;
	s64 utc_us;
};

#define LINKMON_MS(n) ((s64)(n)*USEC_PER_MSEC)
#define LINKMON_SEC(n) ((s64)(n)*USEC_PER_SEC)
#define LINKMON_MINUTE LINKMON_SEC(60)
#define LINKMON_HOUR LINKMON_SEC(60 * 60)
#define LINKMON_DAY LINKMON_SEC(24 * 60 * 60)
#define LINKMON_NEVER S64_MAX

static inline s64 linkmon_to_ms(s64 us)
{
	return div_s64(us, USEC_PER_MSEC);
}

static inline s64 linkmon_to_s(s64 us)
{
	return div_s64(us, USEC_PER_SEC);
}

/* Whether something that began at @since_us, if it began at all, has lasted @span_us. */
static inline bool linkmon_lasted(s64 since_us, s64 span_us, s64 now_us)
{
	return since_us && now_us - since_us >= span_us;
}

/* Whether something happened at all, and less than @span_us ago. */
static inline bool linkmon_recent(s64 at_us, s64 span_us, s64 now_us)
{
	return at_us && now_us - at_us < span_us;
}

#endif
