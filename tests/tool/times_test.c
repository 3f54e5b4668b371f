// SPDX-License-Identifier: GPL-2.0
#include "base/times.h"
#include "table.h"

/* 2027-01-02T10:00:00 in New York, a Saturday. Rows whose times date(1) fills in name the year. */
#define NOW_US LINKMON_SEC(1798902000)

static const struct typed {
	const char *name;
	const char *since;
	const char *until;
	const char *expected;
} typed[] = {
	{ "a_span", "1h30m", NULL, "2027-01-02T13:30:00Z -" },
	{ "months_go_by_the_calendar", "7 months ago", NULL, "2026-06-02T14:00:00Z -" },
	{ "until_takes_in_the_whole_minute", "2027-01-02 03:00", "2027-01-02T03:12",
	  "2027-01-02T08:00:00Z 2027-01-02T08:12:59Z" },
	{ "or_second", "1d", "2027-01-02T03:12:20", "2027-01-01T15:00:00Z 2027-01-02T08:12:20Z" },
	{ "or_day", "2027-01-01", "2027-01-01", "2027-01-01T05:00:00Z 2027-01-02T04:59:59Z" },
	{ "a_fraction_of_a_second", "1798859525.123", NULL, "2027-01-02T03:12:05Z -" },
	{ "a_job_that_is_still_running", "now", "unknown", "2027-01-02T15:00:00Z -" },
	{ "a_capital_m", "1M", NULL, "'1M' could be minutes or months; write min or months" },
	{ "but_not_in_a_word", "5 MIN\r\n", NULL, "2027-01-02T14:55:00Z -" },
	{ "reversed", "1h", "2h", "--since is 2027-01-02T14:00:00Z, which is after --until" },
	{ "too_far_back", "1e99d", NULL,
	  "'1e99d' is not a time; try 03:12, 2027-01-02T03:12:00 or 2h" },
};

NAMED_ROWS(as_typed, typed);

static void as_typed(struct kunit *test)
{
	const struct typed *row = test->param_value;
	struct interval interval;
	char *result __freed = NULL;

	setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", true);
	tzset();
	result = interval_parse(&interval, row->since, row->until, NOW_US) ?:
			 printed("%s %s", time_to_second(interval.since_us).text,
				 interval.until_us == LINKMON_NEVER ?
					 "-" :
					 time_to_second(interval.until_us).text);
	KUNIT_EXPECT_STREQ(test, result, row->expected);
}

static s64 length_of(struct kunit *test, const char *since, const char *until, s64 longest_ago_us)
{
	s64 now_us = now().utc_us;
	struct interval interval;

	KUNIT_ASSERT_FALSE(test, interval_parse(&interval, since, until, now_us));
	KUNIT_EXPECT_LE(test, interval.since_us, now_us);
	KUNIT_EXPECT_GE(test, interval.since_us, now_us - longest_ago_us);
	return interval.until_us + 1 - interval.since_us;
}

/* In each of these zones it is another hour of the day. */
static void a_time_without_a_date_is_the_last_such(struct kunit *test)
{
	for (int hours = -11; hours <= 12; hours++) {
		char *zone __freed = printed("ZZZ%d", hours);

		setenv("TZ", zone, true);
		tzset();
		KUNIT_EXPECT_EQ(test, length_of(test, "23:30", "03:15", LINKMON_DAY),
				226 * LINKMON_MINUTE);
		KUNIT_EXPECT_EQ(test, length_of(test, "3am", "9:59 AM", LINKMON_DAY),
				7 * LINKMON_HOUR);
	}
	KUNIT_EXPECT_EQ(test, length_of(test, "Dec 31", "Jan 1", 367 * LINKMON_DAY),
			2 * LINKMON_DAY);
}

LINKMON_SUITE(times, ROWS_CASE(as_typed), KUNIT_CASE(a_time_without_a_date_is_the_last_such));
