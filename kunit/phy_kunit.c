// SPDX-License-Identifier: GPL-2.0
#include "core/format/phy_text.h"
#include "core/format/port_text.h"
#include "core/format/record.h"
#include "rig.h"

static const struct rate {
	const char *name;
	u64 errors, bits;
	const char *text;
} rates[] = {
	{ "a_healthy_400g_port_after_81_hours", 5550000 + 28835305 + 14640119 + 16746846,
	  22858119037881ULL * 5440, "5.3e-10" },
	{ "no_error", 0, 1, "0" },
	{ "no_bits", 1, 0, "unknown" },
	{ "rounding_carries", 996, 100000000, "1.0e-5" },
	{ "the_least", 1, U64_MAX, "5.4e-20" },
	{ "more_errors_than_bits", U64_MAX, U64_MAX - 1, "1.0e0" },
};

NAMED_ROWS(ber, rates);
static void ber(struct kunit *test)
{
	const struct rate *row = test->param_value;

	KUNIT_EXPECT_STREQ(test,
			   PRINTED(test, linkmon_ber_print, linkmon_ber_of(row->errors, row->bits)),
			   row->text);
}

static void power_is_ten_times_the_logarithm(struct kunit *test)
{
	static const u32 tenths_of_microwatt[] = { 0, 1, 760, 5012, 9550, 10000, 31620, 655350 };
	s16 powers[ARRAY_SIZE(tenths_of_microwatt)];
	int i;

	for (i = 0; i < ARRAY_SIZE(powers); i++)
		powers[i] = linkmon_power_of(tenths_of_microwatt[i]);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_tenths_print, powers, ARRAY_SIZE(powers)),
			   "-40.0,-40.0,-11.2,-3.0,-0.2,0.0,5.0,18.2");
}

static void no_request_clears_or_reads_latched_flags(struct kunit *test)
{
	u8 bytes[LINKMON_REGISTER_SIZE];
	int which, size;

	for (which = LINKMON_NO_REGISTER + 1; which < LINKMON_REGISTERS; which++) {
		KUNIT_EXPECT_GT(test, linkmon_register_request(which, true, bytes, &size), 0x5000);
		KUNIT_EXPECT_EQ(test, bytes[0] | (bytes[4] & ~0x20), 0);
		KUNIT_EXPECT_LE(test, bytes[7], 6);
		KUNIT_EXPECT_LE(test, size, LINKMON_REGISTER_SIZE);
	}
}

static const struct timeline timelines[] = {
	{ "a_reason_has_what_came_before",
	  "connectx=1; add; 10m; raw_exponent=6; 40m; local=2; status=15; down; 1s; "
	  "has class=signal local=2 status=15 raw_ber=2.0e-6 temperature_c=62.0 rx_dbm=0.0,-1.1 was_ber=2.0e-9 risen_min=40; "
	  "has vendor=A%20%3FB%3F%3F serial=1; has raw_ber: none; up; 1s; count 1 1 reason seq" },
	{ "the_peer_s_reason_comes_at_link_up",
	  "mlx5; connectx=1; add; 1s; local=4; remote=15; down; 1m; has class=signal; up; 2s; has class=peer local=4 remote=15; "
	  "has check the switch port and its log" },
	{ "a_fall_that_is_not_yet_recorded_does_not_lend_its_reason",
	  "connectx=1; add; 1s; local=2; down; lost_percent=100; up; local=25; down; up; 1m; has drops: 2; "
	  "lacks class=signal; count 1 class=thermal" },
	{ "an_ack_does_not_excuse_a_bad_cable",
	  "connectx=1; add; 10m; raw_exponent=4; 2m; down; 1s; up; 1s; ack; is WARNING high_ber:warning" },
	{ "the_dark_of_a_dead_link_is_not_shown_for_a_live_one",
	  "connectx=1; add; 10m; down; 1100ms; has rx_power_dbm: -40.0; up; 20ms; has rx_power_dbm: unknown; 6s; has rx_power_dbm: 0.0" },
	{ "a_fall_to_init_has_none",
	  "connectx=1; add; 1s; local=2; down; 1s; up; 1m; init; 1s; up; 1m; count 1 1 reason seq; down; 1s; count 2 1 reason seq" },
	{ "a_blank_page_is_left_alone",
	  "connectx=1; blank_page=1; add; 1s; x20 down|1s|up|1s; calls pages 1 1; count 20 class=unknown" },
	{ "firmware_without_the_registers_is_asked_once",
	  "connectx=0; add; 1d; calls phy 1 1; has firmware_status: unknown" },
	{ "one_that_refuses_is_asked_hourly", "connectx=1; refuse=1; add; 10h; calls phy 10 11" },
	{ "a_storm_starves_neither_side",
	  "connectx=1; add; 1s; zero; x1000 down|5ms|up|5ms; calls phy 30 120; calls read 100 240; calls peak 1 30" },
	{ "the_questions_after_a_drop_hide_no_attempt",
	  "connectx=1; add; 2m; down; 100ms; x3 train|100ms|down|100ms; has 3 attempts" },
	{ "a_steady_port_is_within_the_budget",
	  "connectx=1; add; 1m; zero; 10m; calls read 9 10; calls caps 110 111; calls counters 120 120; calls phy 140 141" },
	{ "a_glance_sees_a_silent_change",
	  "connectx=1; add; 20s; width=16; 5200ms; is WARNING degraded:warning" },
	{ "a_climb_warns_before_the_drop",
	  "connectx=1; raw_digit=1; raw_exponent=7; add; 1h; raw_exponent=6; 1h; is OK; raw_digit=2; raw_exponent=5; 6m; "
	  "is WARNING high_ber:warning; has up from 1.0e-7; restart; is WARNING high_ber:warning; raw_exponent=9; 17m; is OK" },
	{ "one_burst_is_no_trend",
	  "connectx=1; add; 10m; residue=1000; 1m; is OK; residue=1; 5s; is WARNING high_ber:warning" },
	{ "the_first_minute_of_a_link_is_not_judged",
	  "connectx=1; down; add; raw_exponent=3; up; 50s; has raw_ber: 2.0e-3; raw_exponent=9; 5m; is OK" },
	{ "a_new_cable_starts_clean",
	  "connectx=1; raw_exponent=4; add; 1m; is WARNING high_ber:warning; maintenance=60; down; serial=0; 2s; raw_exponent=9; serial=2; up; 5s; "
	  "is OK; count 3 1 cable seq; has was_serial=1" },
	{ "a_new_cable_is_not_to_be_reseated_for_the_old_one_s_faults",
	  "connectx=1; add; 2m; symbols=500; 10s; x3 down|1s|up|5s; count 2 reseat; down; serial=2; 2s; lacks changed since; up; 5s; "
	  "is CRITICAL flapping:critical link_errors:warning; count 2 cable has been changed since; lacks reseat; "
	  "restart; 5s; count 2 cable has been changed since; down; 1s; up; 5s; count 2 reseat; lacks changed since" },
	{ "the_trend_is_recorded_sparingly",
	  "connectx=1; add; 1d; count 4 1 signal seq; temperature=68; 2m; count 5 1 signal seq" },
	{ "a_dark_lane_of_a_link_that_is_up_is_unused",
	  "connectx=1; rx_uw=0; add; 1s; is OK; rx_uw=50; 65s; is WARNING optics:warning" },
	{ "a_status_that_passes_is_no_failure",
	  "connectx=1; status=5; down; add; 6s; status=2; 1m; is OK unused:info; status=39; 80s; is WARNING negotiation_failing:warning unused:info" },
	{ "a_gid_that_moves",
	  "ethernet; gid=7; add; gid=0; gid_event; 1s; has index=3 gid=none was=0000:0000:0000:0000:0000:0000:0000:0007; calls rtnl 1 1" },
	{ "gids_that_come_with_the_link_are_no_news",
	  "add; down; gid=7; gid_event; 1s; up; 1s; lacks 1 gid seq" },
	{ "a_churn_of_gids_is_bounded",
	  "add; x100 gid=1|gid_event|1s|gid=2|gid_event|1s; count 32 1 gid seq" },
};

TIMELINE_TEST(evidence, timelines)

/* The raw rates of two published captures of healthy links: one at 400GbE, and the worst of eight at HDR100. */
static const struct timeline weeks[] = {
	{ "ethernet_at_5e_10",
	  "mlx5; connectx=1; raw_digit=53; raw_exponent=11; poll_ms=60000; add; x7 1d|is OK; lacks 1 health seq; has raw_ber: 5.3e-10" },
	{ "infiniband_at_1e_7",
	  "connectx=1; raw_digit=1; raw_exponent=7; poll_ms=60000; add; x7 1d|is OK; lacks 1 health seq; has raw_ber: 1.0e-7" },
};

NAMED_ROWS(a_healthy_week, weeks);
static void a_healthy_week(struct kunit *test)
{
	struct rig *rig = rig_create(test);

	rig->tick_every_us = LINKMON_HOUR;
	rig_play(rig, ((const struct timeline *)test->param_value)->script);
}

static void expect_plain_lines(struct rig *rig, const char *start)
{
	const char *at = linkmon_text_finish(rig->text);

	KUNIT_ASSERT_FALSE(rig->test, seq_buf_has_overflowed(rig->text));
	for (; *at; at++) {
		KUNIT_ASSERT_TRUE_MSG(rig->test,
				      *at == '\n' || (*at >= ' ' && *at <= '~' && *at != '"' &&
						      *at != '\\'),
				      "byte %d", *at);
		if (start && at[0] == '\n' && at[1])
			KUNIT_ASSERT_TRUE_MSG(rig->test, str_has_prefix(at + 1, start),
					      "a line begins %.20s", at + 1);
	}
	seq_buf_clear(rig->text);
}

static void random_registers_stay_text(struct kunit *test)
{
	struct linkmon_module *module = test_alloc(test, sizeof(*module));
	struct rig *rig = rig_create(test);
	u8 eeprom[LINKMON_EEPROM_SIZE];
	u32 seed;

	for (seed = 1; seed <= 1 + rig_days / 4; seed++) {
		const struct linkmon_status *s = &rig->tracker.status;

		rig_reset(rig, test);
		prandom_seed_state(&rig->random, seed);
		rig_play(rig, seed % 2 ? "mlx5" : "symbols=65535");
		rig_play(rig, "connectx=1; poll_ms=100; add; 1s; noise=1; 2s; down; 1s; up; 2s");
		seq_buf_clear(rig->text);
		linkmon_print_phy(rig->text, s);
		linkmon_print_health(rig->text, s);
		expect_plain_lines(rig, NULL);
		linkmon_record_print_all(rig->text, &s->id, &rig->tracker.writer.history);
		expect_plain_lines(rig, "2027-");

		rig_fill_register(rig, LINKMON_REG_MODULE, eeprom);
		eeprom[0] = rig_random(rig, 0x21);
		linkmon_module_decode_eeprom(module, eeprom);
		seq_buf_printf(rig->text, "%s%s%s", module->cable.vendor, module->cable.part,
			       module->cable.serial);
		expect_plain_lines(rig, "no line may follow");
	}
}

LINKMON_SUITE(phy, ROWS_CASE(ber), KUNIT_CASE(power_is_ten_times_the_logarithm),
	      KUNIT_CASE(no_request_clears_or_reads_latched_flags), ROWS_CASE(evidence),
	      ROWS_CASE(a_healthy_week), KUNIT_CASE(random_registers_stay_text));
