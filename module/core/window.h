/* SPDX-License-Identifier: GPL-2.0 */
/* Counts things by age in constant space. A sum may fall short, but is never too high. */
#ifndef LINKMON_CORE_WINDOW_H
#define LINKMON_CORE_WINDOW_H

#include "clock.h"

#define LINKMON_WINDOW_SLOTS 16

struct linkmon_window {
	s64 at_us[LINKMON_WINDOW_SLOTS]; /* oldest first */
	u32 count[LINKMON_WINDOW_SLOTS];
	u32 used;
};

void linkmon_window_add(struct linkmon_window *window, u32 count, s64 now_us);
u32 linkmon_window_sum(const struct linkmon_window *window, s64 span_us, s64 now_us);

static inline void linkmon_window_clear(struct linkmon_window *window)
{
	window->used = 0;
}

#endif
