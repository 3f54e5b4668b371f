// SPDX-License-Identifier: GPL-2.0
#include "core/down_events.h"
#include "table.h"

enum seen {
	END,
	UP,
	FELL,
	CAME_UP
};

static const struct series {
	const char *name;
	u64 total;
	struct {
		enum seen seen;
		u64 value;
	} readings[7];
} all_series[] = {
	{ "a_prompt_driver", 1, { { UP, 4 }, { FELL, 5 }, { CAME_UP, 5 }, { UP, 5 } } },
	{ "falls_that_only_it_saw", 3, { { UP, 0 }, { UP, 3 } } },
	{ "a_count_that_lags", 1, { { UP, 4 }, { FELL, 4 }, { CAME_UP, 4 }, { UP, 5 } } },
	{ "and_lags_into_the_next_fall",
	  2,
	  { { UP, 0 }, { FELL, 0 }, { CAME_UP, 0 }, { FELL, 1 }, { UP, 2 } } },
	{ "a_copy_that_starts_at_zero", 0, { { CAME_UP, 0 }, { UP, 17 } } },
	{ "a_failed_read_is_no_reset", 0, { { UP, 9 }, { UP, 0 }, { UP, 9 } } },
	{ "a_reset", 2, { { UP, 9 }, { UP, 2 } } },
};

NAMED_ROWS(totals, all_series);

static void totals(struct kunit *test)
{
	const struct series *row = test->param_value;
	struct linkmon_down_events events = {};
	int i;

	for (i = 0; row->readings[i].seen; i++)
		linkmon_down_events_update(&events, row->readings[i].value,
					   row->readings[i].seen == FELL,
					   row->readings[i].seen == UP);
	KUNIT_EXPECT_EQ(test, events.total, row->total);
}

LINKMON_SUITE(down_events, ROWS_CASE(totals));
