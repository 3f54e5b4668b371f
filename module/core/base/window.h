/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Counts things by age in constant space. A sum is never too high, and exact until one span has
 * seen more additions than there are slots. Then its oldest 3% may expire early.
 */
#ifndef LINKMON_BASE_WINDOW_H
#define LINKMON_BASE_WINDOW_H

#include "core/base/clock.h"

#define LINKMON_WINDOW_SLOTS 64

struct linkmon_window {
	s64 at_us[LINKMON_WINDOW_SLOTS]; /* oldest first */
	u32 count[LINKMON_WINDOW_SLOTS];
	u32 used;
};

void linkmon_window_add(struct linkmon_window *window, u32 count, s64 span_us, s64 now_us);
void linkmon_window_add_older(struct linkmon_window *window, struct linkmon_window *older,
			      s64 span_us);
u32 linkmon_window_sum(const struct linkmon_window *window, s64 span_us, s64 now_us);

#endif
