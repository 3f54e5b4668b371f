// SPDX-License-Identifier: GPL-2.0
#include "rig.h"

static const struct timeline timelines[] = {
	{ "err_for_down_and_err_for_init_are_one",
	  "add; down; 1s; init; 1s; up; 1m; has drops: 1\n" },
	{ "a_first_bring_up_is_none", "down; add; init; 1s; up; 1m; has drops: 0\n" },
	{ "one_fall_through_several_states",
	  "add; init; 1s; down; 1m; has drops: 1\n; count 1 down seq" },
	{ "a_thousand_flaps", "add; x1000 down|1ms|init|up|1ms; 1m; has drops: 1000\n" },
	{ "only_the_counter_saw_them",
	  "add; fail=5; x100 down|init|up; fail=0; 6s; has source=counter count=100; has drops: 100\n" },
	{ "and_all_but_one_of_those_may_have_been_failed_bring_ups",
	  "add; lost_percent=100; down; x4 init|down; up; 6s; has drops: 5\n; is WARNING dropped:warning; "
	  "x2 down|up|6s; is CRITICAL flapping:critical" },
	{ "only_readings_saw_it",
	  "counters_kept=0; lost_percent=100; add; down; 6s; up; 1m; has drops: 1\n" },
	{ "a_saturated_counter_witnesses_nothing",
	  "link_downed=255; lost_percent=100; add; down; up; 1m; has drops: 0\n" },
	{ "a_counter_reset_is_no_drop", "link_downed=9; add; reset_counters; 1m; has drops: 0\n" },
	{ "a_counter_unread_at_the_close_starts_afresh",
	  "add; refuse=1; down; 1s; up; 1m; refuse=0; 1m; has drops: 1\n" },
	{ "a_refusal_in_quiet_times_loses_nothing",
	  "add; refuse=1; lost_percent=100; 1m; down; up; 1m; refuse=0; 1m; has drops: 1\n" },
	{ "an_active_that_trails_the_baseline_is_ignored",
	  "add; active_event; down; 1s; init; 1s; up; 1m; has drops: 1\n" },
	{ "one_that_only_overtook_a_storm_s_errs_is_not",
	  "counters_kept=0; add; active_event; x20 err_event; x9 active_event; 1m; has drops: 10\n" },
	{ "events_held_back_by_another_adapter_s_hang",
	  "add; lost_percent=100; down; 6s; up; any_hung=1; x60 1s; any_hung=0; err_event; active_event; "
	  "1m; has drops: 1\n" },
	{ "ethernet_s_rdma_events_are_no_witness",
	  "ethernet; add; x5 err_event|active_event; 1m; has drops: 0\n" },
	{ "setting_down_is_no_loss",
	  "ethernet; add; x3 set_down|1s|up|1s; has drops: 3\n; count 3 cause=admin; is OK" },
	{ "nor_is_it_between_two_readings",
	  "ethernet; add; x12 set_down|up; 1s; has count=12 cause=admin; is OK" },
	{ "drops_that_only_the_carrier_count_saw_warn_from_the_third",
	  "ethernet; add; x2 carrier_downs=1|20s; is OK; carrier_downs=1; 5s; is WARNING dropped:warning; "
	  "has the carrier of eth0 fell 3 times in the last 10m; 10m; is OK" },
	{ "and_alone_are_never_critical",
	  "ethernet; add; x100 carrier_downs=7|1s; 5s; has drops: 700\n; is WARNING dropped:warning; ack; is OK" },
	{ "a_carrier_storm_is_flapping_whatever_state_the_readings_catch",
	  "ethernet; add; down; 1s; carrier_downs=500; 1s; up; 1s; is CRITICAL flapping:critical" },
	{ "link_down_events_needs_no_excuse",
	  "ethernet; count_kind=1; add; carrier_downs=1; 5s; is WARNING dropped:warning" },
};

TIMELINE_TEST(rule, timelines)

static const struct world {
	const char *name;
	const char *setup;
	u32 shortest_ms;
	bool failed_bring_ups, resets, failures;
	bool exact;
} worlds[] = {
	{ "all_events_but_late", "late_ms=10000; counters_kept=0", 0, .exact = true },
	{ "all_events_beside_a_counter_that_resets", "late_ms=10000", 0, .resets = true,
	  .exact = true },
	{ "the_counter_saw_all", "late_ms=10000; lost_percent=50", 0, .failed_bring_ups = true,
	  .exact = true },
	{ "the_counter_saw_all_past_failures", "late_ms=10000; lost_percent=50", 0,
	  .failed_bring_ups = true, .failures = true, .exact = true },
	{ "readings_saw_all", "late_ms=10000; lost_percent=50; poll_ms=1000", 1300,
	  .failed_bring_ups = true, .resets = true, .exact = true },
	{ "nobody_saw_all", "late_ms=10000; lost_percent=30", 0, .failed_bring_ups = true,
	  .resets = true, .failures = true },
	{ "nobody_saw_all_and_no_counter", "late_ms=10000; lost_percent=30; counters_kept=0", 0,
	  .failed_bring_ups = true, .failures = true },
};

static void stay(struct rig *rig, const struct world *world, const char *move, u32 truth)
{
	static const u32 scales_ms[] = { 2, 2, 100, 100, 1500, 1500, 14000 };
	u32 scale_ms = scales_ms[rig_random(rig, ARRAY_SIZE(scales_ms))];

	rig_play(rig, move);
	if (world->resets && !rig_random(rig, 8))
		rig_play(rig, "reset_counters");
	if (world->failures)
		rig->fail = rig_random(rig, 6) ? 0 : EIO;
	rig_wait(rig, LINKMON_MS(world->shortest_ms + rig_random(rig, scale_ms)));
	KUNIT_ASSERT_LE(rig->test, rig->tracker.status.past.drops, truth);
}

NAMED_ROWS(never_above_the_truth, worlds);

static void never_above_the_truth(struct kunit *test)
{
	const struct world *world = test->param_value;
	u32 seed, truth;

	for (seed = 1; seed <= 8; seed++) {
		struct rig *rig = rig_create(test);

		prandom_seed_state(&rig->random, seed);
		rig_play(rig, world->setup);
		rig_play(rig, "add; 2s");
		for (truth = 0; truth < 25;) {
			do {
				stay(rig, world, "down", ++truth);
				stay(rig, world, "init", truth);
			} while (world->failed_bring_ups && !rig_random(rig, 4));
			stay(rig, world, "up", truth);
			if (!rig_random(rig, 3))
				rig_wait(rig, LINKMON_SEC(rig_random(rig, 30)));
		}
		rig_play(rig, "fail=0; 30s");

		KUNIT_EXPECT_LE_MSG(test, rig->tracker.status.past.drops, truth, "seed %u", seed);
		KUNIT_EXPECT_GE_MSG(test, rig->tracker.status.past.drops, world->exact ? truth : 1,
				    "seed %u", seed);
	}
}

LINKMON_SUITE(drops, ROWS_CASE(rule), ROWS_CASE(never_above_the_truth));
