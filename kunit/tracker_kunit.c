// SPDX-License-Identifier: GPL-2.0
#include "rig.h"

static const struct timeline readings[] = {
	{ "nothing_is_known_before_a_reading",
	  "hang=1; add; has rate: unknown (no reading yet); is UNKNOWN" },
	{ "a_down_port_shows_neither_rate_nor_lids",
	  "down; speed=1; lid=868; sm_lid=334; add; has rate: none (port is DOWN, Polling); "
	  "has \nlid: none\nsm_lid: none; has rate_mbps: none; has raw_speed: 1" },
	{ "an_800g_link", "speed=256; add; has rate: 800 Gb/sec (4X XDR); has lane_mbps: 200000" },
	{ "ndr_that_an_old_driver_calls_qdr",
	  "speed=4; ndr_active=1; expect=400000; add; has 400 Gb/sec (4X NDR); lacks 4X-QDR; is OK; calls caps 1 1; "
	  "down; 1s; ndr_active=0; up; 1s; has link=4X-QDR; count 1 link=4X-NDR" },
	{ "that_correction_does_not_outlive_its_speed",
	  "speed=128; ndr_active=1; add; speed=1; ndr_active=0; 10s; has \nrate: 10 Gb/sec (4X SDR)" },
	{ "nor_a_change_that_only_port_info_shows",
	  "speed=4; ndr_active=1; add; ndr_active=0; 70s; has \nrate: 40 Gb/sec (4X QDR)" },
	{ "a_drop_that_only_the_counter_saw_says_how_old_it_may_be",
	  "add; lost_percent=100; 500ms; down; up; 10s; has down seq=2 uptime=1005.000000 within_ms=5000 source=counter" },
	{ "a_device_that_returns_from_a_crash_is_added_once",
	  "add; fatal; remove; 1s; add; count 2 1 added seq; lacks state=unknown; count 1 1 fatal seq; "
	  "is WARNING device_reset:warning" },
	{ "and_so_is_one_that_is_renamed_before_its_first_reading",
	  "hang=1; add; rename ibp1s0; unhang; 1s; count 1 1 added seq; lacks state=unknown" },
	{ "a_torn_reading_is_not_believed",
	  "add; torn=1; 10s; lacks SDR); lacks 1 rate seq; is OK" },
	{ "a_torn_first_reading_is_not_believed", "torn=1; add; lacks 4X-SDR; has 4X-HDR" },
	{ "a_rate_that_never_holds_is_unstable",
	  "add; zero; unstable=1; hint; 200ms; calls read 3 3; has rate: unknown (unstable); "
	  "unstable=0; 1200ms; has \nrate: 200 Gb/sec" },
	{ "active_while_polling", "phys=2; add; has rate: unknown (physical state is Polling)" },
	{ "a_failed_query_is_no_drop",
	  "add; fail=5; 5s; has \nrate: unknown (query failed with error -5); "
	  "fail=0; 1s; has drops: 0; is OK" },
	{ "a_silent_change_says_how_late_it_may_be",
	  "add; lost_percent=100; down; 5s; has within_ms=5000 source=reading" },
	{ "an_announced_change_has_the_event_s_time",
	  "add; 1s; down; 3840ms; up; 1s; has 00:00:01.500000Z mlx5_0/1 down seq=2 uptime=1001.500000 source=event; "
	  "has outage_ms=3840; has downtime_s: 3" },
	{ "an_outage_between_two_readings_is_timed_by_its_events",
	  "add; 1s; hang=1; hint; 1ms; down; 7ms; up; unhang; 1s; has outage_ms=7\n" },
	{ "a_spell_of_active_between_two_readings_is_timed_by_its_events",
	  "add; down; 1s; hang=1; hint; 50ms; init; up; 70ms; down; 30ms; init; up; unhang; 1s; "
	  "has outage_ms=1050\n; has uptime=1001.620000 source=event; has outage_ms=30\n; lacks failed; "
	  "has active total_ms=30 ; has drops: 2" },
	{ "the_last_of_several_outages_runs_from_its_own_fall",
	  "add; hang=1; hint; 1ms; down; 10ms; init; up; 10ms; down; 20ms; init; torn=1; unhang; 500ms; up; 1s; "
	  "has count=2; has outage_ms=520\n" },
	{ "ignoring_is_recorded_and_its_end_is_no_bring_up",
	  "add; ignore=1; 1m; ignore=0; 1s; has ignored seq=2; has added seq=3; lacks link_up; lacks seq=4" },
	{ "a_reading_that_outruns_the_active_event_waits_for_it",
	  "add; err_event; 2ms; active_event; 100ms; has outage_ms=2\n; count 1 down seq" },
	{ "but_not_for_long", "add; err_event; 100ms; has drops: 1\n; lacks outage_ms" },
	{ "downtime_stands_still_until_a_reading_confirms_the_recovery",
	  "add; down; 4s; hang=1; hint; 50ms; up; 1m; has downtime_s: 4\n; unhang; 1s; has downtime_s: 4\n" },
	{ "and_catches_up_if_there_was_none",
	  "add; down; 4s; hang=1; hint; 50ms; active_event; 1m; unhang; 1s; has downtime_s: 65\n" },
	{ "durations_ignore_clock_steps",
	  "add; down; 1s; step_clock_back_s=3600; 1s; up; 1s; has outage_ms=2000; is WARNING dropped:warning" },
	{ "active_defer_is_no_drop", "add; state=5; phys=6; 5s; up; 5s; has drops: 0; is OK" },
	{ "a_return_is_a_baseline",
	  "add; remove; down; 1m; add; has drops: 0; count 2 mlx5_0/1 added; has removed seq=2" },
	{ "a_long_old_name_is_marked_as_cut",
	  "rename a123456789b123456789c123456789d123456789e; add; rename x; "
	  "has was=a123456789b123456789c123456789d1234567*\n" },
	{ "an_ignored_port_is_never_asked",
	  "ignore=1; down; expect=0; add; 1h; calls read 0 0; has state: unknown (ignored); is UNKNOWN; "
	  "ignore=0; 1s; is CRITICAL link_down:critical" },
	{ "a_channel_swap_is_no_fall",
	  "ethernet; add; lost_percent=100; down; provisional=1; hint; 1s; up; provisional=0; 1s; "
	  "lacks source=reading; is OK" },
	{ "a_wedged_rtnl_only_delays_a_fall",
	  "ethernet; add; lost_percent=100; down; provisional=1; hint; 2100ms; has state: 1: DOWN" },
	{ "an_announced_fall_needs_no_rtnl",
	  "ethernet; add; provisional=1; down; 1ms; has state: 1: DOWN" },
	{ "another_netdev_brings_no_drops",
	  "ethernet; add; generation=1; carrier_downs=40; hint; 1m; has drops: 0" },
	{ "a_bond_s_rate_does_not_outlive_its_netdev",
	  "ethernet; whole_bond=1; mbps=200000; add; no_netdev; 5s; ethernet; 5s; is OK" },
	{ "a_refused_read_keeps_the_totals",
	  "add; symbols=4; 5s; refuse=1; 5s; has symbol_error: 4 hardware=unknown" },
	{ "a_noisy_link_keeps_its_history",
	  "add; x100 symbols=1|5s; count 8 errors seq; 1h; has symbol_error=92\n" },
};

static const struct timeline negotiations[] = {
	{ "three_attempts",
	  "add; down; 200ms; x3 train|100ms|down|100ms; init; 400ms; up; 1s; "
	  "has active attempts=3 polling_ms=500 training_ms=300 init_ms=400 total_ms=1200" },
	{ "an_empty_port_has_none", "down; add; 1h; lacks total_ms" },
	{ "opens_on_first_seeing_init",
	  "init; speed=32; add; 10s; has pending init_ms=10500 total_ms=10500 link=4X-EDR" },
	{ "lost_again_before_active",
	  "add; down; 1s; init; 1s; down; 1s; up; 1s; has failed polling_ms=1000 init_ms=1000; "
	  "has mlx5_0/1 active polling_ms=1000 total_ms=1000; has outage_ms=3000" },
	{ "removal_ends_it",
	  "add; down; 1s; remove; 1m; has failed polling_ms=1000 total_ms=1000" },
	{ "the_last_32_are_kept", "add; x40 down|1s|up|1s; count 32 total_ms=" },
	{ "a_week_of_failing_keeps_the_drop_that_began_it",
	  "poll_ms=60000; window_s=2; add; down; 1s; x504 train|130s|down|1070s; "
	  "has down seq=2; count 16 phys seq=; has pending attempts=504" },
};

static const struct timeline budgets[] = {
	{ "a_steady_port",
	  "add; zero; 10m; calls read 120 120; calls counters 120 120; calls caps 0 0" },
	{ "an_empty_port", "down; add; zero; 10m; calls read 120 120; calls counters 120 120" },
	{ "a_bring_up_backs_off",
	  "add; down; zero; 60s; calls read 1190 1210; zero; 9m; calls read 1070 1081; "
	  "1s; zero; 10m; calls read 119 121" },
	{ "a_storm", "add; x1000 down|1ms|init|up|1ms; 1s; calls peak 20 30" },
	{ "a_failed_query_is_retried_each_second_and_alone",
	  "add; fail=5; hint; 1ms; zero; 1m; calls read 60 60; calls counters 0 0" },
	{ "a_refusal_is_retried_hourly_and_at_link_up",
	  "refuse=1; add; 59m; calls counters 1 1; has symbol_error: unknown; is OK; 2m; "
	  "calls counters 2 2; calls caps 2 2; down; 1s; up; 1s; calls counters 3 3" },
	{ "counters_that_stop_answering_are_asked_ever_less",
	  "add; refuse=1; zero; 1h; calls counters 8 8; zero; 1d; calls counters 24 25; "
	  "refuse=0; 1h; zero; 1m; calls counters 12 12" },
	{ "nor_does_a_storm_of_link_ups_hurry_a_refusal",
	  "refuse=1; add; zero; x100 down|200ms|up|200ms; calls counters 0 0; calls caps 0 0" },
	{ "omni_path_s_counters_are_read_only_while_active",
	  "layer=1; speed=32; add; zero; down; 1m; init; 1m; calls counters 0 0; "
	  "has link_downed: 0 hardware=unknown; up; 1s; has link_downed: 1 hardware=1; 1m; has drops: 1\n" },
	{ "pcie_is_read_at_attach_at_link_up_and_hourly",
	  "add; 59m; calls adapter 1 1; 2m; calls adapter 2 2; down; 1s; up; 1s; calls adapter 3 3" },
	{ "a_bus_that_is_being_reset_is_read_afterwards",
	  "pcie_generation=4; add; bus_resetting=1; pcie_generation=5; down; 1s; up; 1m; "
	  "has pcie: 16 GT/s; bus_resetting=0; 6s; has pcie: 32 GT/s" },
	{ "capabilities_are_reread_at_link_up",
	  "add; down; width_enabled=2; 1s; up; 1s; has width_enabled: 4X" },
	{ "a_representor_without_a_netdev_is_looked_at_once_a_minute",
	  "ethernet; representor=1; no_netdev; add; zero; 1h; calls read 60 60; "
	  "has unknown (no netdev); is UNKNOWN disabled:info" },
};

TIMELINE_TEST(reading, readings)
TIMELINE_TEST(negotiation, negotiations)
TIMELINE_TEST(budget, budgets)

LINKMON_SUITE(tracker, ROWS_CASE(reading), ROWS_CASE(negotiation), ROWS_CASE(budget));
