// SPDX-License-Identifier: GPL-2.0
/*
 * A seeded generator plays days of a link's life, and keeps the truth. After every input, the
 * tracker's totals, records and window sums are held against it.
 */
#include "core/format/record.h"
#include "rig.h"

#define DAYS_A_LIFE 5
#define INCIDENTS_A_DAY 8
#define MOST_MOMENTS 2048

/* By this long after an incident, every witness has spoken. */
#define AFTERMATH_US LINKMON_SEC(45)

enum trouble {
	FAILED_BRING_UPS = 1,
	FAILING_QUERIES = 2,
	COUNTER_RESETS = 4,
	LAGGING_COUNT = 8,
	CHANNEL_SWAPS = 16, /* the carrier dips under RTNL, and the link stays up */
	RESTARTS = 32, /* a new MTU makes the link train again */
	FAILOVERS = 64,
};

static const struct world {
	const char *name;
	const char *setup;
	u32 shortest_ms; /* of any state */
	u32 troubles;
	bool sees_all_drops, sees_all_losses;
} worlds[] = {
	{ "infiniband_with_every_event_late", "late_ms=5000; counters_kept=0", 0, 0, true, true },
	{ "infiniband_where_the_counter_saw_all", "late_ms=5000; lost_percent=50; mads_survive=1",
	  0, FAILED_BRING_UPS | FAILING_QUERIES, true },
	{ "infiniband_where_readings_saw_all", "lost_percent=100; poll_ms=1000", 1300,
	  FAILED_BRING_UPS | COUNTER_RESETS, true, true },
	{ "infiniband_with_no_event_at_all", "lost_percent=100", 0, FAILED_BRING_UPS, true },
	{ "infiniband_where_nobody_saw_all", "late_ms=5000; lost_percent=30", 0,
	  FAILED_BRING_UPS | FAILING_QUERIES | COUNTER_RESETS },
	{ "mlx5_s_own_count", "mlx5; late_ms=1000", 0, CHANNEL_SWAPS, true, true },
	{ "a_driver_s_count_that_lags", "ethernet; count_kind=1; late_ms=1000", 0,
	  CHANNEL_SWAPS | LAGGING_COUNT, true, true },
	{ "the_carrier_alone", "ethernet; late_ms=1000", 1300, RESTARTS, true, true },
	{ "the_carrier_alone_and_too_quick", "ethernet; late_ms=1000", 0, RESTARTS, true },
	{ "a_bond", "ethernet; whole_bond=1; bond_size=2; bond_up=2; late_ms=1000", 1300, FAILOVERS,
	  true, true },
};

/* Things that really happened, oldest first. */
struct moments {
	s64 at_us[MOST_MOMENTS];
	u32 count;
};

struct life {
	const struct world *world;
	struct rig *rig;
	u32 seed;
	u64 checked_seq;
	struct moments drops, losses, errs, rises, symbol_errors;
};

static void note(struct life *life, struct moments *moments)
{
	KUNIT_ASSERT_LT(life->rig->test, moments->count, MOST_MOMENTS);
	moments->at_us[moments->count++] = life->rig->now.uptime_us;
}

static u32 count_between(const struct moments *moments, s64 from_us, s64 to_us)
{
	u32 i, count = 0;

	for (i = moments->count; i && moments->at_us[i - 1] >= from_us; i--)
		count += moments->at_us[i - 1] <= to_us;
	return count;
}

static void insist(struct life *life, bool holds, const char *what)
{
	const struct linkmon_history *history = &life->rig->tracker.writer.history;
	struct rig *rig = life->rig;
	u64 seq;

	for (seq = history->newest_seq - min(history->length, 12U) + 1;
	     !holds && seq <= history->newest_seq; seq++) {
		seq_buf_clear(rig->text);
		linkmon_record_print(rig->text, &rig->id, seq, linkmon_history_get(history, seq),
				     NULL);
		kunit_info(rig->test, "%s\n", linkmon_text_finish(rig->text));
	}
	KUNIT_ASSERT_TRUE_MSG(rig->test, holds,
			      "%s: seed %u at %lld ms, with %llu of %u drops and %llu of %u losses",
			      what, life->seed, linkmon_to_ms(rig->now.uptime_us),
			      rig->tracker.status.past.drops, life->drops.count,
			      rig->tracker.status.past.losses, life->losses.count);
}

/* A record has the time of its news, which may be late, or else says how late it can be. */
static bool brackets(const struct rig *rig, const struct linkmon_record *record,
		     const struct moments *truth)
{
	bool may_be_late = rig->id.layer != LINKMON_ETHERNET || !record->within_ms;
	s64 slack_us = LINKMON_MS(may_be_late ? rig->late_ms : 0) + LINKMON_MS(1);

	return count_between(truth, record->at.uptime_us - LINKMON_MS(record->within_ms) - slack_us,
			     record->at.uptime_us);
}

static void observe(struct rig *rig)
{
	const struct linkmon_history *history = &rig->tracker.writer.history;
	struct life *life = rig->observed;

	if (rig->tracker.status.past.drops > life->drops.count ||
	    rig->tracker.status.past.losses > life->losses.count)
		insist(life, false, "more than the truth");
	while (life->checked_seq < history->newest_seq) {
		const struct linkmon_record *record =
			linkmon_history_get(history, ++life->checked_seq);

		/* The ERR for INIT cannot be told from the one for DOWN, which may be late or lost. */
		if (record->event == LINKMON_EV_DOWN)
			insist(life,
			       brackets(rig, record, rig->late_ms ? &life->errs : &life->drops),
			       "a drop's time is wrong");
		if (record->event == LINKMON_EV_ACTIVE)
			insist(life, brackets(rig, record, &life->rises),
			       "a recovery's time is wrong");
	}
}

/* What was counted up to AFTERMATH_US late may stay that much longer, and 4% may go early. */
static void check_sum(struct life *life, u32 sum, const struct moments *truth, s64 span_us,
		      bool complete)
{
	s64 now_us = life->rig->now.uptime_us;

	insist(life, sum <= count_between(truth, now_us - span_us - AFTERMATH_US, now_us),
	       "a sum is too high");
	insist(life,
	       !complete || sum >= count_between(truth, now_us - span_us + span_us / 25, now_us),
	       "a sum is too low");
}

static void check_quiet(struct life *life)
{
	const struct linkmon_status *s = &life->rig->tracker.status;
	const struct world *world = life->world;

	insist(life, linkmon_status_active(s), "it is not ACTIVE");
	insist(life, !world->sees_all_drops || s->past.drops == life->drops.count,
	       "a drop was missed");
	insist(life, !world->sees_all_losses || s->past.losses == life->losses.count,
	       "a loss was missed");
	check_sum(life, s->recent.count[LINKMON_LOSSES], &life->losses,
		  LINKMON_SEC(s->policy.settings.flap_window_s), world->sees_all_losses);
	check_sum(life, s->recent.count[LINKMON_LOSSES_IN_DAY], &life->losses, LINKMON_DAY,
		  world->sees_all_losses);
	check_sum(life, s->recent.count[LINKMON_SYMBOL_ERRORS], &life->symbol_errors, LINKMON_HOUR,
		  true);
}

static bool chance(struct life *life, enum trouble trouble, u32 one_in)
{
	return life->world->troubles & trouble && !rig_random(life->rig, one_in);
}

static void wait_up_to(struct rig *rig, u32 ms)
{
	rig_wait(rig, LINKMON_MS(1 + rig_random(rig, ms)));
}

/* bnxt refreshes its copy of the count once a second, and only while the link is up. */
static void linger(struct life *life, u32 ms)
{
	struct rig *rig = life->rig;

	if (ms > 1000 && rig->count_lags && linkmon_state_active(rig->link.state)) {
		rig_wait(rig, LINKMON_SEC(1));
		rig->netdev.driver_count = rig->falls;
		ms -= 1000;
	}
	rig_wait(rig, LINKMON_MS(ms));
}

static void stay(struct life *life, u8 state, u8 phys)
{
	static const u32 scales_ms[] = { 2, 2, 100, 100, 1500, 1500, 14000 };
	struct rig *rig = life->rig;

	if (state == LINKMON_DOWN && rig->link.state != LINKMON_DOWN)
		note(life, &life->drops);
	if (state != LINKMON_ACTIVE && state != rig->link.state)
		note(life, &life->errs);
	if (state == LINKMON_ACTIVE)
		note(life, &life->rises);
	rig_move(rig, state, phys);
	if (chance(life, COUNTER_RESETS, 8))
		rig_play(rig, "reset_counters");
	rig->fail = chance(life, FAILING_QUERIES, 6) ? EIO : 0;
	linger(life, 1 + life->world->shortest_ms +
			     rig_random(rig, scales_ms[rig_random(rig, ARRAY_SIZE(scales_ms))]));
}

static void outages(struct life *life)
{
	u32 count = 1 + rig_random(life->rig, 5);

	while (count--) {
		note(life, &life->losses);
		do {
			stay(life, LINKMON_DOWN, LINKMON_PHYS_POLLING);
			if (life->rig->id.layer != LINKMON_ETHERNET)
				stay(life, LINKMON_INIT, LINKMON_PHYS_LINK_UP);
		} while (chance(life, FAILED_BRING_UPS, 4));
		stay(life, LINKMON_ACTIVE, LINKMON_PHYS_LINK_UP);
	}
}

static void set_down_and_up(struct life *life)
{
	stay(life, LINKMON_DOWN, LINKMON_PHYS_DISABLED);
	stay(life, LINKMON_DOWN, LINKMON_PHYS_POLLING);
	stay(life, LINKMON_ACTIVE, LINKMON_PHYS_LINK_UP);
}

static void swap_channels(struct life *life)
{
	struct rig *rig = life->rig;
	u32 count = 1 + rig_random(rig, 12);

	rig_play(rig, "provisional=1; hint");
	while (count--) {
		wait_up_to(rig, 3000);
		rig_play(rig, "blips=1; state=1; phys=2");
		wait_up_to(rig, 1500);
		rig_play(rig, "state=4; phys=5");
	}
	rig_play(rig, "provisional=0; hint");
}

static void change_mtu(struct life *life)
{
	life->rig->netdev.mtu++;
	stay(life, LINKMON_DOWN, LINKMON_PHYS_POLLING);
	stay(life, LINKMON_ACTIVE, LINKMON_PHYS_LINK_UP);
}

static void fail_over(struct life *life)
{
	rig_play(life->rig, "bond_up=1; mbps=50000");
	wait_up_to(life->rig, 20000);
	if (rig_random(life->rig, 2))
		outages(life);
	rig_play(life->rig, "bond_up=2; mbps=100000");
}

/* The count in firmware goes on, and a driver's copy of it starts at zero. */
static void load(struct life *life)
{
	struct rig *rig = life->rig;

	rig->count_lags = life->world->troubles & LAGGING_COUNT;
	rig->netdev.index++;
	rig->netdev.carrier_count = rig_random(rig, 3);
	if (rig->count_lags)
		rig->netdev.driver_count = 0;
	rig_play(rig, "add");
	linger(life, 3000);
}

/* A steady trickle, of more errors than a window has slots. */
static void trickle_errors(struct life *life)
{
	u32 count = 100;

	for (; count-- && life->symbol_errors.count < MOST_MOMENTS; wait_up_to(life->rig, 20000)) {
		note(life, &life->symbol_errors);
		rig_play(life->rig, "symbols=1");
	}
}

static void incident(struct life *life)
{
	struct rig *rig = life->rig;
	u32 roll = rig_random(rig, 40);

	if (roll < 3) {
		rig_play(rig, "remove");
		wait_up_to(rig, 10000);
		load(life);
	} else if (roll < 6) {
		rig->now.utc_us += LINKMON_SEC(rig_random(rig, 7200)) - LINKMON_HOUR;
	} else if (roll < 7 && rig->id.counters_kept) {
		trickle_errors(life);
	} else if (roll < 14 && rig->id.layer == LINKMON_ETHERNET) {
		set_down_and_up(life);
	} else if (chance(life, CHANNEL_SWAPS, 3)) {
		swap_channels(life);
	} else if (chance(life, RESTARTS, 3)) {
		change_mtu(life);
	} else if (chance(life, FAILOVERS, 2)) {
		fail_over(life);
	} else {
		outages(life);
	}
	rig->fail = 0;
	linger(life, linkmon_to_ms(AFTERMATH_US));
}

/* Between incidents, polls and ticks are spread out, or a day would take a second. */
static void rest(struct life *life, s64 us)
{
	struct rig *rig = life->rig;
	struct linkmon_policy resting = rig->policy;

	resting.settings.poll_ms = linkmon_to_ms(LINKMON_HOUR);
	rig_feed(rig, LINKMON_INPUT(POLICY, .policy = &resting));
	rig->tick_every_us = 10 * LINKMON_MINUTE;
	rig_wait(rig, us);
	rig->tick_every_us = LINKMON_SEC(1);
	rig_feed(rig, LINKMON_INPUT(POLICY, .policy = &rig->policy));
	/* As an operator does before link_downed sticks at 255. */
	if (rig->counters[RIG_DOWNED_BYTE] > 150)
		rig_play(rig, "reset_counters");
	rig_wait(rig, LINKMON_SEC(6));
}

static void live(struct life *life, u32 length_days)
{
	struct rig *rig = life->rig;
	s64 end_us;

	prandom_seed_state(&rig->random, life->seed);
	rig->observer = observe;
	rig->observed = life;
	rig->falls = rig_random(rig, 2) * 17;
	rig_play(rig, life->world->setup);
	load(life);

	for (end_us = rig->now.uptime_us + length_days * LINKMON_DAY;
	     rig->now.uptime_us < end_us;) {
		incident(life);
		check_quiet(life);
		/* Half of the incidents come in clusters, within one flap_window_s. */
		rest(life, LINKMON_SEC(rig_random(rig, rig_random(rig, 2) ?
							       600 :
							       4 * 86400 / INCIDENTS_A_DAY)));
		check_quiet(life);
	}
}

NAMED_ROWS(lives, worlds);

static void lives(struct kunit *test)
{
	struct life *life = test_alloc(test, sizeof(*life));
	u32 left = (rig_days + ARRAY_SIZE(worlds) - 1) / ARRAY_SIZE(worlds), seed;
	struct rig *rig = rig_create(test);

	for (seed = 1; left; seed++, left -= min_t(u32, left, DAYS_A_LIFE)) {
		memset(life, 0, sizeof(*life));
		life->world = test->param_value;
		life->rig = rig;
		life->seed = seed;
		rig_reset(rig, test);
		live(life, min_t(u32, left, DAYS_A_LIFE));
	}
}

LINKMON_SUITE(model, ROWS_CASE(lives));
