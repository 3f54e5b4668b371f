// SPDX-License-Identifier: GPL-2.0
#include "core/base/window.h"
#include "table.h"

static void counts_expire_at_the_span(struct kunit *test)
{
	struct linkmon_window *window = test_alloc(test, sizeof(*window));

	linkmon_window_add(window, 2, 100, 100);
	linkmon_window_add(window, 5, 100, 150);
	KUNIT_EXPECT_EQ(test, linkmon_window_sum(window, 100, 199), 7);
	KUNIT_EXPECT_EQ(test, linkmon_window_sum(window, 100, 200), 5);
	KUNIT_EXPECT_EQ(test, linkmon_window_sum(window, 100, 250), 0);
	linkmon_window_add(window, U32_MAX, 100, 160);
	KUNIT_EXPECT_EQ(test, linkmon_window_sum(window, 100, 160), U32_MAX);
}

#define ADDITIONS 4000

static void a_sum_is_never_too_high_nor_far_too_low(struct kunit *test)
{
	s64 *at_us = test_alloc(test, ADDITIONS * sizeof(*at_us)), now_us = 1;
	struct linkmon_window *window = test_alloc(test, sizeof(*window));
	struct rnd_state random;
	u32 i, first = 0;

	prandom_seed_state(&random, 7);
	for (i = 0; i < ADDITIONS; i++) {
		u32 sum;

		now_us += LINKMON_SEC(prandom_u32_state(&random) % 60);
		at_us[i] = now_us;
		linkmon_window_add(window, 1, LINKMON_HOUR, now_us);
		while (now_us - at_us[first] >= LINKMON_HOUR)
			first++;

		sum = linkmon_window_sum(window, LINKMON_HOUR, now_us);
		KUNIT_ASSERT_LE(test, sum, i + 1 - first);
		KUNIT_ASSERT_GE(test, sum * 100, (i + 1 - first) * 94);
	}
}

LINKMON_SUITE(window, KUNIT_CASE(counts_expire_at_the_span),
	      KUNIT_CASE(a_sum_is_never_too_high_nor_far_too_low));
