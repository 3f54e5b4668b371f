// SPDX-License-Identifier: GPL-2.0
#include <linux/kernel.h>
#include <linux/string.h>

#include "window.h"

static u32 add_saturating(u32 a, u32 b)
{
	return min_t(u64, (u64)a + b, U32_MAX);
}

/*
 * Frees a slot by merging the neighbours that are closest for their age. The
 * pair keeps the older time, so its counts expire early rather than late.
 */
static void merge_closest(struct linkmon_window *window, s64 now_us)
{
	u64 best_score = 0;
	int i, best = 0;

	for (i = 0; i < LINKMON_WINDOW_SLOTS - 1; i++) {
		u64 gap = window->at_us[i + 1] - window->at_us[i];
		u64 score = div64_u64((u64)(now_us - window->at_us[i]) << 4, gap + 1);

		if (score > best_score) {
			best_score = score;
			best = i;
		}
	}

	window->count[best] = add_saturating(window->count[best], window->count[best + 1]);
	window->used--;
	for (i = best + 1; i < window->used; i++) {
		window->at_us[i] = window->at_us[i + 1];
		window->count[i] = window->count[i + 1];
	}
}

void linkmon_window_add(struct linkmon_window *window, u32 count, s64 now_us)
{
	if (!count)
		return;
	if (window->used == LINKMON_WINDOW_SLOTS)
		merge_closest(window, now_us);
	window->at_us[window->used] = now_us;
	window->count[window->used++] = count;
}

u32 linkmon_window_sum(const struct linkmon_window *window, s64 span_us, s64 now_us)
{
	u32 sum = 0;
	int i;

	for (i = window->used - 1; i >= 0 && now_us - window->at_us[i] < span_us; i--)
		sum = add_saturating(sum, window->count[i]);
	return sum;
}
