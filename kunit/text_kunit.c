// SPDX-License-Identifier: GPL-2.0
#include "table.h"

static const struct spelling {
	const char *name; /* and the text */
	void (*print)(struct seq_buf *out, s64 value);
	s64 value;
} spellings[] = {
	{ "1970-01-01T00:00:00.000000Z", linkmon_text_utc, -5 },
	{ "2027-01-02T01:03:54.560123Z", linkmon_text_utc, 1798851834560123LL },
	{ "2040-02-29T23:59:59.000001Z", linkmon_text_utc, 2214172799000001LL },
	{ "812.004211", linkmon_text_seconds, 812004211 },
	{ "0s", linkmon_text_duration, -1 },
	{ "59s", linkmon_text_duration, 59999999 },
	{ "4m12s", linkmon_text_duration, LINKMON_SEC(252) },
	{ "3h05m", linkmon_text_duration, LINKMON_SEC(11100) },
	{ "400d01h", linkmon_text_duration, 400 * LINKMON_DAY + LINKMON_HOUR },
};

NAMED_ROWS(times, spellings);

static void times(struct kunit *test)
{
	const struct spelling *row = test->param_value;

	KUNIT_EXPECT_STREQ(test, PRINTED(test, row->print, row->value), row->name);
}

static void text_that_does_not_fit_is_still_terminated(struct kunit *test)
{
	struct seq_buf *out = test_text(test, 4);

	seq_buf_printf(out, "abcdef");
	KUNIT_EXPECT_STREQ(test, linkmon_text_finish(out), "abc");
}

LINKMON_SUITE(text, ROWS_CASE(times), KUNIT_CASE(text_that_does_not_fit_is_still_terminated));
