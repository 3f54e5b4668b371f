// SPDX-License-Identifier: GPL-2.0
#include "core/format/throttle.h"
#include "table.h"

static const struct storm {
	const char *name;
	u32 records;
	u32 gap_ms;
	u32 least_lines, most_lines;
} storms[] = {
	{ "ten_drops_are_logged_in_full", 50, 1, 50, 50 },
	{ "a_burst", 5000, 1, 51, 51 },
	{ "a_record_every_two_seconds_for_an_hour", 1800, 2000, 500, 661 },
	{ "a_storm_without_pause_is_summarised_each_minute", 6000, 100, 60, 161 },
};

NAMED_ROWS(storms_stay_out_of_the_log, storms);

/* And every record is either logged or counted in a summary. */
static void storms_stay_out_of_the_log(struct kunit *test)
{
	struct linkmon_status *status = test_alloc(test, sizeof(*status));
	const struct storm *row = test->param_value;
	struct seq_buf *out = test_text(test, 448);
	struct linkmon_throttle throttle = {};
	u32 step, lines = 0, accounted = 0;
	s64 now_us = LINKMON_SEC(1);

	for (step = 1; step <= row->records + 10; step++) {
		if (step <= row->records && linkmon_throttle_admit(&throttle, step, now_us)) {
			lines++;
			accounted++;
		}
		now_us += step <= row->records ? LINKMON_MS(row->gap_ms) : LINKMON_SEC(1);
		if (linkmon_throttle_summary_due(&throttle, now_us)) {
			KUNIT_ASSERT_EQ(test, throttle.first_seq, accounted + 1);
			lines++;
			accounted += throttle.skipped;
			seq_buf_clear(out);
			linkmon_throttle_summarise(&throttle, out, status, status->now);
		}
	}
	KUNIT_EXPECT_EQ(test, accounted, row->records);
	KUNIT_EXPECT_GE(test, lines, row->least_lines);
	KUNIT_EXPECT_LE(test, lines, row->most_lines);
}

static bool offer(struct linkmon_throttle *throttle, u64 seq, enum linkmon_event event,
		  enum linkmon_verdict verdict)
{
	struct linkmon_record record = { .at.uptime_us = LINKMON_SEC(1), .event = event };

	if (event == LINKMON_EV_HEALTH) {
		record.verdict = verdict;
		record.findings = verdict == LINKMON_VERDICT_WARNING ||
				  verdict == LINKMON_VERDICT_CRITICAL;
	}
	return linkmon_throttle_offer(throttle, seq, &record, record.at.uptime_us);
}

static void what_matters_gets_through_a_storm(struct kunit *test)
{
	struct linkmon_throttle throttle = {};
	u64 seq = 1;

	KUNIT_EXPECT_FALSE(test,
			   offer(&throttle, seq++, LINKMON_EV_HEALTH, LINKMON_VERDICT_UNKNOWN));
	while (offer(&throttle, seq++, LINKMON_EV_DOWN, 0))
		;
	KUNIT_EXPECT_FALSE(test, offer(&throttle, seq++, LINKMON_EV_ACTIVE, 0));
	KUNIT_EXPECT_EQ(test, linkmon_throttle_lasting_down(&throttle, LINKMON_MINUTE), 0);

	KUNIT_EXPECT_FALSE(test,
			   offer(&throttle, seq++, LINKMON_EV_HEALTH, LINKMON_VERDICT_WARNING));
	KUNIT_EXPECT_TRUE(test,
			  offer(&throttle, seq++, LINKMON_EV_HEALTH, LINKMON_VERDICT_CRITICAL));
	KUNIT_EXPECT_FALSE(test,
			   offer(&throttle, seq++, LINKMON_EV_HEALTH, LINKMON_VERDICT_CRITICAL));

	KUNIT_EXPECT_FALSE(test, offer(&throttle, seq, LINKMON_EV_DOWN, 0));
	KUNIT_EXPECT_EQ(test, linkmon_throttle_lasting_down(&throttle, LINKMON_SEC(2)), 0);
	KUNIT_EXPECT_EQ(test, linkmon_throttle_lasting_down(&throttle, LINKMON_SEC(3)), seq);
	KUNIT_EXPECT_EQ(test, linkmon_throttle_lasting_down(&throttle, LINKMON_SEC(4)), 0);
}

LINKMON_SUITE(throttle, KUNIT_CASE(what_matters_gets_through_a_storm),
	      ROWS_CASE(storms_stay_out_of_the_log));
