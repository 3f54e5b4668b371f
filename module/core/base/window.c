// SPDX-License-Identifier: GPL-2.0
#include "core/base/window.h"

static u32 add_saturating(u32 a, u32 b)
{
	return min_t(u64, (u64)a + b, U32_MAX);
}

static s64 end_of(const struct linkmon_window *window, int slot, s64 now_us)
{
	return slot + 1 < window->used ? window->at_us[slot + 1] : now_us;
}

/* Drops the oldest slot if it has expired, or else joins the two that make the narrowest one. */
static void free_a_slot(struct linkmon_window *window, s64 span_us, s64 now_us)
{
	int i, freed = 0;

	if (now_us - window->at_us[0] < span_us) {
		for (freed = 1, i = 2; i < window->used; i++)
			if (end_of(window, i, now_us) - window->at_us[i - 1] <
			    end_of(window, freed, now_us) - window->at_us[freed - 1])
				freed = i;
		window->count[freed - 1] =
			add_saturating(window->count[freed - 1], window->count[freed]);
	}

	window->used--;
	for (i = freed; i < window->used; i++) {
		window->at_us[i] = window->at_us[i + 1];
		window->count[i] = window->count[i + 1];
	}
}

void linkmon_window_add(struct linkmon_window *window, u32 count, s64 span_us, s64 now_us)
{
	if (!count)
		return;
	if (window->used == LINKMON_WINDOW_SLOTS)
		free_a_slot(window, span_us, now_us);
	window->at_us[window->used] = now_us;
	window->count[window->used++] = count;
}

/* Takes what @older has from before the window's own first slot. It spoils @older. */
void linkmon_window_add_older(struct linkmon_window *window, struct linkmon_window *older,
			      s64 span_us)
{
	int i;

	while (older->used && window->used && older->at_us[older->used - 1] >= window->at_us[0])
		older->used--;
	for (i = 0; i < window->used; i++)
		linkmon_window_add(older, window->count[i], span_us, window->at_us[i]);
	*window = *older;
}

u32 linkmon_window_sum(const struct linkmon_window *window, s64 span_us, s64 now_us)
{
	u32 sum = 0;
	int i;

	for (i = window->used - 1; i >= 0 && now_us - window->at_us[i] < span_us; i--)
		sum = add_saturating(sum, window->count[i]);
	return sum;
}
