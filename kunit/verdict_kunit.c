// SPDX-License-Identifier: GPL-2.0
/* Two promises of the verdict, held against seeded days of faults and of routine work. */
#include "core/judge/findings.h"
#include "rig.h"

#define STEPS_A_DAY 12

static const struct host {
	const char *name;
	const char *setup;
} hosts[] = {
	{ "infiniband", "" },
	{ "infiniband_that_is_expected", "expect=200000" },
	{ "mlx5_on_ethernet", "mlx5" },
	{ "another_ethernet_driver_that_is_expected", "ethernet; expect=100000" },
};

/* @twin has the same faults as @rig, and none of its restarts. It is NULL where there are no faults. */
struct day {
	struct rig *rig, *twin;
	u32 seed;
	bool is_restoring; /* the service holds the verdict until memory is back */
	const char *step;
};

static int badness(const struct rig *rig)
{
	u8 verdict = rig->tracker.status.health.verdict;

	return verdict == LINKMON_VERDICT_UNKNOWN ? LINKMON_VERDICT_OK : verdict;
}

static void insist(const struct day *day, bool holds)
{
	const struct linkmon_status *s = &day->rig->tracker.status;

	KUNIT_ASSERT_TRUE_MSG(day->rig->test, holds, "seed %u, after \"%s\": %s by %s, beside %s",
			      day->seed, day->step, linkmon_verdict_name(s->health.verdict),
			      linkmon_finding_code(s->health.worst),
			      day->twin ?
				      linkmon_finding_code(day->twin->tracker.status.health.worst) :
				      "nothing");
}

static void check(const struct day *day)
{
	if (day->is_restoring)
		return;
	insist(day, day->twin ? badness(day->rig) >= badness(day->twin) :
				badness(day->rig) != LINKMON_VERDICT_CRITICAL);
}

/* The twin lets the same time pass, by the wall's clock. */
static void play(struct day *day, const char *script)
{
	day->step = script;
	rig_play(day->rig, script);
	if (day->twin)
		rig_wait(day->twin, day->rig->now.utc_us - day->twin->now.utc_us);
	check(day);
}

static void play_both(struct day *day, const char *script)
{
	rig_play(day->twin, script);
	play(day, script);
}

static void wait_up_to(struct day *day, u32 seconds)
{
	rig_wait(day->rig, LINKMON_MS(rig_random(day->rig, seconds * 1000)));
	play(day, "1ms");
}

/* A device registers with its link still to train, and on Ethernet with its interface down. */
static void register_anew(struct day *day, bool then_recall)
{
	struct rig *rig = day->rig;
	struct linkmon_reading link = rig->link;
	bool ethernet = rig->id.layer == LINKMON_ETHERNET;

	play(day, ethernet ? "state=1; phys=3; reset_counters; add" :
			     "state=1; phys=2; reset_counters; add");
	day->is_restoring = false;
	if (then_recall)
		play(day, "recall");
	wait_up_to(day, 60);
	if (ethernet)
		play(day, "down");
	wait_up_to(day, 60);
	rig_move(rig, link.state, link.phys);
	play(day, "2s");
}

static void reboot(struct day *day)
{
	bool driver_is_first = rig_random(day->rig, 2);

	day->is_restoring = true;
	play(day, "power_off");
	if (!driver_is_first) {
		day->is_restoring = false;
		play(day, "recall");
		wait_up_to(day, 120);
	}
	register_anew(day, driver_is_first);
}

/* A reload or a reboot cures a crash, so where that would count as a repair, @may_reset is false. */
static void disturb(struct day *day, bool may_reset)
{
	switch (rig_random(day->rig, may_reset ? 5 : 2)) {
	case 0:
		play(day, "restart");
		break;
	case 1:
		play(day, "remove");
		play(day, "move_in");
		break;
	case 2:
		reboot(day);
		break;
	default:
		play(day, "remove");
		wait_up_to(day, 170);
		if (!rig_random(day->rig, 3))
			play(day, "restart");
		register_anew(day, false);
	}
}

static const struct fault {
	const char *begins;
	const char *ends;
	const char *goes_on;
	bool infiniband_only;
	bool a_reset_cures;
} faults[] = {
	{ "down; 5s", "up; 5s" },
	{ "x3 down|1s|up|1s" },
	{ "down; 2s; up; 2s" },
	{ "width=16; mbps=50000; 6s", "width=2; mbps=100000; 6s" },
	{ "fail=5; 20s", "fail=0; 6s" },
	{ "x4 fail=5|8s|fail=0|2s" },
	{ "init; 190s", "up; 5s", .infiniband_only = true },
	{ "symbols=200; crc_errors=200; 6s", .goes_on = "symbols=130; crc_errors=130; 6s" },
	{ "recoveries=1; 6s" },
	{ "fatal", "remove; add; 2s", .a_reset_cures = true },
	{ "fatal; remove; 1s; add; 2s" },
};

static void suffer(struct day *day)
{
	const struct fault *fault = &faults[rig_random(day->rig, ARRAY_SIZE(faults))];
	u32 steps = 1 + rig_random(day->rig, 3);

	if (fault->infiniband_only && day->rig->id.layer == LINKMON_ETHERNET)
		return;
	play_both(day, fault->begins);
	while (steps--) {
		if (fault->goes_on && rig_random(day->rig, 2))
			play(day, "symbols=65535; 6s");
		else
			disturb(day, !fault->a_reset_cures);
		wait_up_to(day, rig_random(day->rig, 4) ? 300 : 4000);
		if (fault->goes_on)
			play_both(day, fault->goes_on);
	}
	if (fault->ends)
		play_both(day, fault->ends);
	play_both(day, "reset_counters; 6s");
}

static void work(struct day *day)
{
	struct rig *rig = day->rig;
	u32 roll = rig_random(rig, rig->id.layer == LINKMON_ETHERNET ? 8 : 4);

	if (roll == 0) {
		play(day, "maintenance=600; 1s");
		/* A link that is down is critical even then, so these are the moments between. */
		day->is_restoring = true;
		play(day, "x4 down|20s|up|20s");
		day->is_restoring = false;
		play(day, "1s");
	} else if (roll == 1 && !rig->policy.expected) {
		play(day, "remove; 1s; absence=2");
		wait_up_to(day, 4000);
		play(day, "restart; absence=2; 5m; absence=0; 5s");
		register_anew(day, false);
	} else if (roll == 4 || roll == 5) {
		play(day, "set_down");
		wait_up_to(day, rig->policy.expected ? 100 : 4000);
		if (rig_random(rig, 2))
			play(day, "restart");
		play(day, "down; 3s; up; 1s");
	} else if (roll == 6 && !rig->id.is_mlx5) {
		rig->netdev.mtu++;
		play(day, "down; 3s; up; 1s");
	} else if (roll == 7) {
		play(day, "set_down; 1s; down; generation=7; bond; 4s; up; 1m");
		play(day,
		     "set_down; 1s; whole_bond=0; bond_size=0; bond_up=0; mbps=100000; generation=0; down; 3s; up; 1s");
	} else {
		disturb(day, true);
	}
}

static void never_critical(struct rig *rig)
{
	check(rig->observed);
}

static void live(struct kunit *test, bool with_faults)
{
	const struct host *host = test->param_value;
	struct day day = { rig_create(test), with_faults ? rig_create(test) : NULL };
	int step;

	/* Every second of these days is ticked, so they are fewer than the model's. */
	for (day.seed = 1; day.seed <= 1 + rig_days / 80; day.seed++) {
		rig_reset(day.rig, test);
		prandom_seed_state(&day.rig->random, day.seed);
		rig_play(day.rig, host->setup);
		rig_play(day.rig, "add");
		if (with_faults) {
			rig_reset(day.twin, test);
			rig_play(day.twin, host->setup);
			rig_play(day.twin, "add");
		} else {
			day.rig->observer = never_critical;
			day.rig->observed = &day;
		}
		for (step = 0; step < min_t(int, STEPS_A_DAY, rig_days / 8); step++) {
			(with_faults ? suffer : work)(&day);
			wait_up_to(&day, rig_random(day.rig, 2) ? 100 : 7200);
		}
	}
}

NAMED_ROWS(no_restart_reboot_or_removal_improves_it, hosts);
static void no_restart_reboot_or_removal_improves_it(struct kunit *test)
{
	live(test, true);
}

NAMED_ROWS(routine_work_is_never_critical, hosts);
static void routine_work_is_never_critical(struct kunit *test)
{
	live(test, false);
}

static const struct timeline timelines[] = {
	{ "flapping_ages_through_a_reboot",
	  "add; x3 down|1s|up|1s; power_off; recall; is CRITICAL device_gone:warning flapping:critical; add; "
	  "has 3 drops within; 9m; is CRITICAL flapping:critical; 30s; is OK" },
	{ "a_clock_that_boots_years_behind_keeps_nothing_for_ever",
	  "add; maintenance=60; 2m; x3 down|1s|up|1s; maintenance=60; power_off; step_clock_back_s=900000000; add; recall; "
	  "is CRITICAL flapping:critical; 62s; has maintenance_until: none; 9m; is OK" },
	{ "a_port_that_boots_dead",
	  "add; power_off; down; add; recall; is WARNING link_down:warning; has It may still be coming up; 3m; "
	  "is CRITICAL link_down:critical; forget; is OK unused:info" },
	{ "a_restart_does_not_renew_grace",
	  "add; remove; down; add; 170s; restart; is WARNING link_down:warning; 11s; is CRITICAL link_down:critical" },
	{ "nor_does_retrying_for_ever",
	  "ethernet; remember=0; down; add; x18 set_down|1s|down|44s; is CRITICAL link_down:critical" },
	{ "grace_does_not_soften_a_dead_link",
	  "ethernet; add; down; 11m; set_down; 1s; down; 1s; is CRITICAL link_down:critical" },
	{ "a_hung_adapter_stays_critical_until_it_answers",
	  "add; fail=5; 20s; restart; is CRITICAL unverified:critical; has it had unresponsive; fail=0; 2s; "
	  "is OK" },
	{ "three_crashes_in_a_day",
	  "poll_ms=60000; add; x2 fatal|remove|add|is WARNING device_reset:warning|5h|is OK; fatal; remove; add; "
	  "is CRITICAL device_reset:critical; has 3 times in 24h; has resets: 3; 14h; is OK" },
	{ "a_crash_just_before_a_reboot",
	  "add; fatal; power_off; add; recall; is WARNING device_reset:warning" },
	{ "a_firmware_update_in_maintenance_is_none",
	  "add; maintenance=60; x3 fatal|remove|add; is OK; count 3 cause=planned" },
	{ "an_interface_that_a_crash_left_down",
	  "mlx5; add; fatal; remove; set_down; add; is WARNING disabled:warning device_reset:warning; "
	  "has nobody has set it up; 3m; is CRITICAL disabled:critical device_reset:warning" },
	{ "one_that_someone_set_down_stays_innocent",
	  "mlx5; add; set_down; 1m; restart; is OK disabled:info; power_off; add; recall; 1h; is OK disabled:info" },
	{ "also_if_we_were_away",
	  "mlx5; add; unload; set_down; move_in; recall; 1h; is OK disabled:info" },
	{ "a_netdev_that_goes",
	  "ethernet; add; no_netdev; 5s; is WARNING disabled:warning; 3m; is CRITICAL disabled:critical" },
	{ "innocent_absences",
	  "add; remove; absence=2; 1h; is UNKNOWN device_gone:info; expect=0; is CRITICAL device_gone:critical; "
	  "absence=3; is UNKNOWN device_gone:info" },
	{ "a_replaced_card_takes_its_faults_along",
	  "add; x3 down|1s|up|1s; fatal; remove; absence=4; is UNKNOWN device_fatal:info device_gone:info flapping:info" },
	{ "another_link_layer_starts_afresh",
	  "remember=200000; add; remove; ethernet; add; is OK; poll_ms=1000; is OK; power_off; layer=0; speed=1; width_enabled=2; "
	  "ignore=0; down; add; forget; recall; is OK unused:info" },
	{ "a_port_that_was_only_expected_is_not_remembered",
	  "expect=0; down; add; 1h; unload; unexpect=1; move_in; recall; is OK unused:info" },
	{ "maintenance",
	  "add; maintenance=300; has maintenance seq=2; has uid=1000 reason=new%20%22firmware%22; x3 down|1s|up|1s; is OK; "
	  "count 3 cause=planned; down; 1s; is CRITICAL link_down:critical; has Maintenance is declared until; up; "
	  "power_off; add; recall; has reason=new%20%22firmware%22; down; 1s; up; 1s; is OK; 5m; has ended=on_time; "
	  "down; 1s; up; 1s; is WARNING dropped:warning" },
	{ "a_member_that_flaps",
	  "ethernet; bond; add; x3 member_down=1|1s|member_up=1|1s; is CRITICAL flapping:critical; "
	  "has of bond member m1; count 3 member=m1 count=1; has member_drops: 3; has \ndrops: 0" },
	{ "a_member_that_is_down_is_named",
	  "ethernet; bond; add; member_down=0; 1s; has m0 has none" },
	{ "a_member_s_reconfiguration_is_nothing",
	  "ethernet; bond; add; x9 member_blips=1|hint|1s; is OK" },
	{ "a_switch_that_takes_the_whole_bond_is_one_loss",
	  "ethernet; bond; add; x2 member_down=0|member_down=1|down|30s|member_up=0|member_up=1|up|30s; "
	  "is WARNING dropped:warning; has 2 drops in the last" },
	{ "a_standby_member_vanishes",
	  "ethernet; bond; add; bond_size=1; bond_up=1; 6s; is WARNING bond_degraded:warning; has One has left it; "
	  "restart; is WARNING bond_degraded:warning; forget; is OK" },
	{ "a_bond_that_boots_slow",
	  "ethernet; bond; add; power_off; mbps=50000; add; recall; is WARNING degraded:warning" },
	{ "a_rate_that_only_the_bond_will_have",
	  "ethernet; expect=200000; add; is WARNING below_expected:warning; 3m; is CRITICAL below_expected:critical" },
	{ "receive_errors",
	  "add; rcv_errors=120; 5s; is OK; rcv_errors=1; 5s; is WARNING link_errors:warning; lacks 0 symbol errors; lacks 0 recovery" },
	{ "crc_errors_from_a_netdev",
	  "ethernet; crc_errors=9000; add; is OK; crc_errors=121; 5s; has 121 CRC errors in the last hour" },
	{ "crc_errors_from_firmware",
	  "mlx5; crc_errors=9000; add; is OK; crc_errors=121; 5s; has port_rcv_errors: 121 hardware=9121" },
	{ "a_counter_that_errors_filled",
	  "add; symbols=65535; 2h; is WARNING link_errors:warning counter_saturated:info; restart; "
	  "is WARNING link_errors:warning counter_saturated:info; reset_counters; 61m; is OK" },
	{ "an_adapter_that_takes_6_s_a_call",
	  "add; x8 hang=1|hint|6s|unhang; 1s; is WARNING unresponsive:warning; 10m; is OK" },
	{ "or_fails_8_s_of_9",
	  "add; x3 fail=5|hint|8s|fail=0|1s; 1s; is WARNING unresponsive:warning" },
	{ "a_fall_to_init_is_not_the_cable_s",
	  "add; x3 init|1s|up|1s; has The physical link is not at fault; lacks cable" },
};

TIMELINE_TEST(rule, timelines)

static const struct bad_line {
	const char *name;
	const char *line;
	const char *cause;
} bad_lines[] = {
	{ "no_kind", "mlx5_0/1@200", "does not begin" },
	{ "a_later_format", "port format=2 boot=1 device=a port=1 ports=1", "not of format 1" },
	{ "no_boot", "port format=1 device=a port=1 ports=1", "which boot" },
	{ "a_port_beyond_the_device", "port format=1 boot=1 device=a port=2 ports=1",
	  "names no port" },
	{ "a_bad_layer", "port format=1 boot=1 device=a port=1 ports=1 layer=9", "no sense" },
	{ "a_huge_time", "host format=1 boot=1 grace=999999999999999999", "no sense" },
	{ "slots_out_of_order", "window format=1 boot=1 device=a port=1 ports=1 losses=5:1,4:1",
	  "no sense" },
	{ "a_torn_escape", "host format=1 boot=1 reason=a%2", "no sense" },
	{ "a_bad_entry", "entry format=1 boot=1 remember=a@", "GBPS" },
	{ "a_key_of_a_later_release",
	  "port  format=1\tboot=1 device=../a port=1 ports=1 colour=red\r", NULL },
};

NAMED_ROWS(memory_line, bad_lines);
static void memory_line(struct kunit *test)
{
	struct linkmon_memory *memory = test_alloc(test, sizeof(*memory));
	const struct bad_line *row = test->param_value;
	char *line = test_alloc(test, 200);
	const char *fault;

	strscpy(line, row->line, 200);
	fault = linkmon_memory_parse(memory, line, (struct linkmon_time){ 1, 1 });
	if (row->cause)
		KUNIT_ASSERT_TRUE_MSG(test, fault && strstr(fault, row->cause), "%s",
				      fault ?: "accepted");
	else
		KUNIT_EXPECT_STREQ(test, fault ?: memory->was.id.device, ".._a");
}

LINKMON_SUITE(verdict, ROWS_CASE(rule), ROWS_CASE(memory_line),
	      ROWS_CASE(no_restart_reboot_or_removal_improves_it),
	      ROWS_CASE(routine_work_is_never_critical));
