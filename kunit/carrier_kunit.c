// SPDX-License-Identifier: GPL-2.0
#include "core/decode/registers.h"
#include "rig.h"

/* "provisional=1" is RTNL held by someone else, and "count_kind=1" has link_down_events. */
static const struct timeline counts[] = {
	{ "mlx5_s_reconfigurations_are_no_drops",
	  "mlx5; add; x12 blips=1|hint|1s; x3 set_down|1s|blips=1|down|1s|up|1s; has drops: 3\n; is OK" },
	{ "a_fall_that_only_firmware_saw_is_a_loss_among_others_too",
	  "mlx5; add; x2 down|1s|up|1s; physical_falls=1; 5s; has drops: 3\n; is CRITICAL flapping:critical" },
	{ "firmware_has_a_pull_before_the_carrier_does",
	  "mlx5; add; physical_falls=1; mbps=0; 300ms; falls=0; down; 1s; mbps=100000; up; 1m; "
	  "has drops: 1\n; count 1 down seq; has source=event was=Ethernet was_mbps=100000; lacks 1 rate seq" },
	{ "a_speed_that_stays_lost_is_believed",
	  "ethernet; add; mbps=0; 900ms; has \nrate: 100 Gb/sec; 300ms; has \nrate: unknown" },
	{ "a_link_that_bounces_while_it_trains_is_not_lost",
	  "mlx5; down; add; x5 physical_falls=1|5s; has drops: 5\n; up; 1s; is OK" },
	{ "though_it_is_up_by_the_next_poll",
	  "mlx5; down; add; 1s; physical_falls=2; up; 1m; has drops: 2\n; is OK" },
	{ "nor_is_one_that_is_switched_off_just_as_it_trains",
	  "mlx5; set_down; add; hang=1; hint; 1ms; down; physical_falls=1; set_down; up; unhang; 1m; is OK" },
	{ "a_swap_under_a_busy_rtnl_keeps_mlx5_s_speed",
	  "mlx5; add; provisional=1; blips=1; 20s; provisional=0; 2s; lacks 1 rate seq" },
	{ "a_cleared_count_brings_no_drops", "mlx5; falls=9; add; falls=7; 1m; has drops: 0\n" },
	{ "another_function_s_count_is_not_used",
	  "mlx5; own_function=0; add; physical_falls=5; 1m; has drops: 0\n" },
	{ "a_refusal_hands_over_to_the_carrier_count_and_back",
	  "mlx5; falls=40; add; refuse=1; down; 1s; up; 20s; carrier_downs=1; 20s; has drops: 2\n; "
	  "refuse=0; 2m; has drops: 2\n; blips=1; 1m; has drops: 2\n" },
	{ "opening_a_port_is_no_drop",
	  "ethernet; set_down; add; x3 down|blips=1|1s|up|1s|set_down|1s; has drops: 3\n; count 3 cause=admin" },
	{ "a_new_mtu_that_restarts_the_link_is_no_loss",
	  "ethernet; add; x6 mtu=9000|down|3s|up|1s|mtu=1500|down|3s|up|1s; count 12 cause=admin; is OK; "
	  "down; 1s; up; 1s; is WARNING dropped:warning" },
	{ "nor_are_new_rings_though_rtnl_is_busy",
	  "ethernet; rings=1; add; provisional=1; rings=2; down; 500ms; provisional=0; 3s; up; 1s; "
	  "has cause=admin; is OK" },
	{ "a_new_mtu_does_not_excuse_a_later_fall",
	  "ethernet; add; mtu=9000; 6s; down; 1s; up; 1s; is WARNING dropped:warning" },
	{ "nor_any_on_mlx5", "mlx5; add; mtu=9000; down; 1s; up; 1s; is WARNING dropped:warning" },
	{ "each_dip_gets_its_own_time_however_long_rtnl_was_busy",
	  "ethernet; count_kind=1; add; provisional=1; hint; 2500ms; state=1; phys=2; 1s; is OK; has drops: 0" },
	{ "a_dip_that_outlasts_it_is_a_loss_only_once_confirmed",
	  "ethernet; add; lost_percent=100; provisional=1; down; hint; 3s; is CRITICAL link_down:critical; "
	  "provisional=0; 2s; is CRITICAL link_down:critical dropped:warning; has drops: 1\n" },
	{ "a_driver_s_count_that_lags",
	  "ethernet; count_kind=1; physical_falls=4; add; count_lags=1; down; 1h; up; 1s; count_lags=0; 1m; "
	  "hint; 1s; has drops: 1\n" },
	{ "and_lags_into_the_next_fall",
	  "ethernet; count_kind=1; add; count_lags=1; down; 1s; up; 1s; down; driver_count=1; 1s; up; "
	  "count_lags=0; 1m; has drops: 2\n" },
	{ "and_has_a_set_down_late",
	  "ethernet; count_kind=1; physical_falls=4; add; count_lags=1; set_down; 1m; up; 1s; count_lags=0; 1m; "
	  "has drops: 1\n; is OK" },
	{ "a_copy_that_starts_at_zero",
	  "ethernet; count_kind=1; add; hint; 1s; physical_falls=17; hint; 1m; has drops: 0\n; "
	  "physical_falls=3; hint; 1s; has drops: 3\n" },
	{ "a_failed_read_is_no_reset",
	  "ethernet; count_kind=1; physical_falls=9; add; driver_count=0; hint; 1s; driver_count=9; hint; 1s; "
	  "has drops: 0\n; driver_count=2; hint; 1s; has drops: 2\n" },
};

static const struct timeline costs[] = {
	{ "a_steady_link_never_takes_rtnl",
	  "ethernet; count_kind=1; add; down; 1s; up; 1m; zero; 1d; calls rtnl 0 0" },
	{ "and_costs_mlx5_two_commands_a_poll",
	  "mlx5; add; zero; 10m; calls register 120 120; calls phy 120 120; calls rtnl 0 0" },
	{ "mlx5_s_silent_firmware_is_critical_and_keeps_us_off_rtnl",
	  "mlx5; add; zero; fail=110; down; 5s; x18 10s|hint|is CRITICAL unresponsive:critical; calls rtnl 0 0; "
	  "fail=0; up; 2s; is WARNING dropped:warning" },
	{ "a_host_s_vf_is_asked_only_before_rtnl",
	  "mlx5; vf=1; virtual=1; add; fail=110; 1m; has state: 4; zero; hint; 1m; has query failed; "
	  "calls rtnl 0 0; calls register 0 0" },
	{ "a_register_that_was_never_given_is_asked_hourly",
	  "mlx5; refuse=1; reason=4; add; x20 down|1s|up|1s; 58m; calls register 1 1; calls reason 0 0; "
	  "2m; calls register 2 2" },
	{ "a_driver_that_timed_out_under_rtnl_stays_critical_and_is_left_alone",
	  "ethernet; add; hang=1; mbps=0; 2m; unhang; zero; 59s; is CRITICAL unresponsive:critical; "
	  "calls rtnl 0 0; mbps=100000; 3s; is OK" },
	{ "a_bond_that_answered_after_a_member_s_timeout_is_left_alone_too",
	  "ethernet; add; hang=1; hint; 1m; unhang; 1s; zero; x10 hint|5s; is OK; calls rtnl 0 0; "
	  "hint; 10s; calls rtnl 1 1" },
	{ "an_unknown_speed_is_asked_ever_less",
	  "ethernet; mbps=0; add; 1h; calls rtnl 4 4; zero; 1d; calls rtnl 24 24" },
	{ "a_reason_is_kept_fresh",
	  "ethernet; reason=4; down; add; 1h; has (No cable); reason=0; 65s; has (Autoneg)" },
	{ "a_reason_that_comes_late_is_found",
	  "ethernet; reason_error=61; add; down; 1s; reason=9; 5s; has down_reason: Overheat" },
	{ "a_refused_reason_is_asked_once_a_minute_at_most",
	  "ethernet; reason_error=5; add; x25 down|1s|up|1s; calls reason 1 1; down; zero; 1d; calls reason 12 24" },
};

TIMELINE_TEST(count, counts)
TIMELINE_TEST(cost, costs)

static void the_request_is_a_plain_read_of_port_1(struct kunit *test)
{
	u8 bytes[LINKMON_REGISTER_SIZE], expected[LINKMON_REGISTER_SIZE] = { 0, 1, 0, 0x12 };
	int size;

	memset(bytes, 0xff, sizeof(bytes));
	KUNIT_EXPECT_EQ(test,
			linkmon_register_request(LINKMON_REG_PHYSICAL_COUNTERS, true, bytes, &size),
			0x5008);
	KUNIT_EXPECT_EQ(test, memcmp(bytes, expected, sizeof(bytes)), 0);
}

static void intended_falls_count_too(struct kunit *test)
{
	u8 bytes[LINKMON_REGISTER_SIZE] = { [0xc8] = 0x80, [0xcb] = 3 };

	KUNIT_EXPECT_EQ(test, linkmon_register_link_downs(bytes), 0x80000003);
	bytes[0xc8] = 0;
	bytes[0xfb] = 3;
	bytes[0xfe] = 1;
	KUNIT_EXPECT_EQ(test, linkmon_register_link_downs(bytes), 259);
}

LINKMON_SUITE(carrier, ROWS_CASE(count), ROWS_CASE(cost),
	      KUNIT_CASE(the_request_is_a_plain_read_of_port_1),
	      KUNIT_CASE(intended_falls_count_too));
