// SPDX-License-Identifier: GPL-2.0
#include "core/judge/findings.h"
#include "core/format/record.h"
#include "rig.h"

static const struct linkmon_identity id = { .device = "d", .port = 1 };

static void append_acks(struct linkmon_history *history, int count)
{
	while (count--) {
		s64 us = LINKMON_SEC(history->newest_seq + 1);

		linkmon_history_append(history, LINKMON_EV_ACK, (struct linkmon_time){ us, us }, 0);
	}
}

static void the_newest_are_kept_and_seq_shows_the_loss(struct kunit *test)
{
	struct linkmon_record ring[3], small_ring[2];
	struct linkmon_history history = { ring, 3 }, copy = { small_ring, 2 };

	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_record_print_all, &id, &history), "");
	append_acks(&history, 7);
	KUNIT_EXPECT_EQ(test, linkmon_history_oldest(&history), 5);
	linkmon_history_copy(&copy, &history);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_record_print_all, &id, &copy),
			   "1970-01-01T00:00:06.000000Z d/1 ack seq=6 uptime=6.000000\n"
			   "1970-01-01T00:00:07.000000Z d/1 ack seq=7 uptime=7.000000\n");
}

static const char *read_stream(struct kunit *test, const struct linkmon_stream *stream, u64 *place)
{
	struct seq_buf *out = test_text(test, 1000);
	struct linkmon_stream_entry entry;

	while (linkmon_stream_next(stream, place, &entry))
		linkmon_record_print_entry(out, &entry);
	return linkmon_text_finish(out);
}

static void a_reader_that_fell_behind_is_told_what_it_lost(struct kunit *test)
{
	struct linkmon_stream stream = { test_alloc(test, 2 * sizeof(*stream.ring)), 2 };
	struct linkmon_record record = { .event = LINKMON_EV_ACK };
	u64 place = linkmon_stream_start(&stream), seq;

	KUNIT_EXPECT_STREQ(test, read_stream(test, &stream, &place), "");
	for (seq = 1; seq <= 5; seq++) {
		record.at.uptime_us = seq;
		linkmon_stream_add(&stream, seq == 5 ? NULL : &id, seq, &record, NULL);
	}
	KUNIT_EXPECT_STREQ(test, read_stream(test, &stream, &place),
			   "1970-01-01T00:00:00.000000Z - skipped uptime=0.000004 records=3\n"
			   "1970-01-01T00:00:00.000000Z d/1 ack seq=4 uptime=0.000004\n"
			   "1970-01-01T00:00:00.000000Z - ack seq=5 uptime=0.000005\n");
	KUNIT_EXPECT_STREQ(test, read_stream(test, &stream, &place), "");
	KUNIT_EXPECT_EQ(test, linkmon_stream_start(&stream), 3);
}

static void the_longest_record_fits_a_line(struct kunit *test)
{
	struct seq_buf *out = test_text(test, LINKMON_RECORD_SIZE);
	struct linkmon_identity longest = { .port = U32_MAX };
	struct linkmon_record record = {
		.at = { 10000 * LINKMON_DAY, 30000 * LINKMON_DAY },
		.event = LINKMON_EV_HEALTH,
		.findings = BIT(LINKMON_FINDINGS) - 1,
		.verdict = LINKMON_VERDICT_CRITICAL,
	};

	memset(longest.device, 'x', sizeof(longest.device) - 1);
	linkmon_record_print(out, &longest, U64_MAX, &record, NULL);
	KUNIT_EXPECT_FALSE(test, seq_buf_has_overflowed(out));
}

/* Journals keep these lines for years: format 1 may gain keys, and must not otherwise change. */
static const struct timeline format_1_lines[] = {
	{ "added", "add; has \n2027-01-02T00:00:00.000000Z mlx5_0/1 added seq=1 uptime=1000.000000 "
		   "state=ACTIVE phys=LinkUp link=4X-HDR rate_mbps=200000\n" },
	{ "down_and_health",
	  "add; down; 1s; has down seq=2 uptime=1000.500000 source=event was=4X-HDR was_mbps=200000 "
	  "phys=Polling\n; has health seq=3 uptime=1000.500001 verdict=CRITICAL findings=link_down,dropped\n" },
	{ "a_bring_up",
	  "down; add; train; 5s; has phys seq=2 uptime=1005.000000 within_ms=5000 "
	  "phys=PortConfigurationTraining\n; width=16; init; 1s; "
	  "has link_up seq=3 uptime=1005.500000 link=2X-HDR rate_mbps=100000\n; armed; 1s; "
	  "has armed seq=4 uptime=1006.510000 within_ms=50\n; up; 1s; "
	  "has active seq=5 uptime=1007.500000 lid=6 sm_lid=1\n" },
	{ "rate",
	  "add; speed=128; 5s; has rate seq=2 uptime=1005.000000 within_ms=5000 link=4X-NDR "
	  "rate_mbps=400000 was=4X-HDR was_mbps=200000\n" },
	{ "lid_sm_and_pkey",
	  "add; lid=7; sm_lid=2; pkey; 1s; has lid seq=2 uptime=1000.500000 within_ms=500 lid=7 sm_lid=2\n; "
	  "has sm seq=3 uptime=1000.500001 within_ms=500 lid=7 sm_lid=2\n; has pkey seq=4 uptime=1000.500002\n" },
	{ "errors", "add; symbols=3; 5s; has errors seq=2 uptime=1005.000000 symbol_error=3\n" },
	{ "errors_around_a_drop",
	  "add; symbols=5000; 1s; down; 1s; has errors seq=4 uptime=1001.500002 symbol_error=5000 around=drop\n" },
	{ "discards",
	  "add; discards=7; 5s; has errors seq=2 uptime=1005.000000 port_xmit_discards=7\n; is OK" },
	{ "no_netdev",
	  "ethernet; add; no_netdev; 1m; count 1 no_netdev seq; ethernet; 5s; has added seq=4 " },
	{ "the_rest",
	  "add; ack; forget; rename new; fatal; remove; has new/1 ack seq=2 uptime=1000.500000\n; "
	  "has forget seq=3 ; has renamed seq=4 uptime=1000.500002 was=mlx5_0\n; has fatal seq=5 ; "
	  "has removed seq=7 " },
};

TIMELINE_TEST(format_1, format_1_lines)

LINKMON_SUITE(history, KUNIT_CASE(a_reader_that_fell_behind_is_told_what_it_lost),
	      KUNIT_CASE(the_newest_are_kept_and_seq_shows_the_loss),
	      KUNIT_CASE(the_longest_record_fits_a_line), ROWS_CASE(format_1));
