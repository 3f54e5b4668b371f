// SPDX-License-Identifier: GPL-2.0
/*
 * A script is steps separated by ";". The port starts ACTIVE at 4X HDR, and is
 * not watched until "add".
 *
 *   30s                 let time pass (ms, s, m, h, d)
 *   down, train, ...    move the link: see moves[]; other verbs are in act()
 *   width=1             set a number: see set()
 *   x3 A|B|C            repeat steps
 *   is TEXT             the verdict and every finding, as "WARNING dropped:warning"
 *   has TEXT, lacks TEXT, count N TEXT     look in the port's files
 *   calls JOB MIN MAX   calls since "zero"; JOB is peak, or one of call_names[]
 */
#include <linux/ctype.h>
#include <linux/module.h>

#include "core/port_text.h"
#include "core/record.h"
#include "rig.h"

#define HISTORY_LEN 256

/* 2027-01-02T00:00:00Z, 1,000 s after boot. */
#define START_UPTIME_US LINKMON_SEC(1000)
#define START_UTC_US LINKMON_SEC(1798848000)

enum {
	SYMBOL_BYTE = 4,
	RECOVERY_BYTE = 6,
	DOWNED_BYTE = 7,
	INTEGRITY_BYTE = 19,
	WIDTH_ENABLED_BYTE = 29
};

/* Every timeline also checks that no input takes back downtime that a reader could have seen. */
static void feed(struct rig *rig, struct linkmon_input input)
{
	struct linkmon_status *status = &rig->tracker.status;
	s64 downtime_us;

	status->now = rig->now;
	downtime_us = linkmon_status_downtime_us(status);
	linkmon_tracker_feed(&rig->tracker, &input, rig->now);
	KUNIT_ASSERT_GE(rig->test, linkmon_status_downtime_us(status), downtime_us);
}

u32 rig_random(struct rig *rig, u32 below)
{
	return prandom_u32_state(&rig->random) % below;
}

static void count_call(struct rig *rig, enum linkmon_job job)
{
	u32 i, in_a_second = 0;

	rig->calls[job]++;
	rig->recent_calls_us[rig->call_count++ % RIG_RECENT_CALLS] = rig->now.uptime_us;
	for (i = 1; i <= min_t(u32, rig->call_count, RIG_RECENT_CALLS); i++, in_a_second++)
		if (rig->now.uptime_us -
			    rig->recent_calls_us[(rig->call_count - i) % RIG_RECENT_CALLS] >=
		    LINKMON_SEC(1))
			break;
	rig->peak_calls = max(rig->peak_calls, in_a_second);
}

static int look_at_netdev(struct rig *rig, const struct linkmon_look_plan *plan,
			  struct linkmon_look *look)
{
	const struct linkmon_look *netdev = &rig->netdev;

	rig->calls[RIG_REGISTER] += plan->firmware_count;
	if (rig->fail && (plan->sign_of_life || !rig->id.is_mlx5))
		return -rig->fail;

	*look = *netdev;
	look->firmware_error = plan->firmware_count && !rig->refuse ? 0 : -EINVAL;
	look->firmware_count = look->firmware_error ? 0 : rig->falls;
	look->at_us = rig->watch.call_since_us;
	look->address = !!look->name[0];
	look->phys = rig->link.phys;
	look->settings = look->mtu;
	look->locked = plan->rtnl && !rig->rtnl_busy && look->name[0];
	look->is_uplink &= look->locked;
	look->has_driver_count &= look->locked && plan->driver_count;
	look->driver_count = look->has_driver_count ? netdev->driver_count : 0;
	look->rings = look->locked && plan->rings ? netdev->rings : 0;
	look->mbps = look->locked && look->phys == LINKMON_PHYS_LINK_UP ? netdev->mbps : 0;
	if (!look->locked || !plan->reason || look->phys != LINKMON_PHYS_POLLING)
		look->reason = -EOPNOTSUPP;

	rig->calls[RIG_RTNL] += look->locked;
	rig->calls[RIG_REASON] += look->reason != -EOPNOTSUPP;
	return 0;
}

static void answer(struct rig *rig)
{
	struct linkmon_task *task = &rig->in_flight;

	if (task->job == LINKMON_JOB_READ && rig->id.layer == LINKMON_ETHERNET) {
		task->error = look_at_netdev(rig, &task->plan, &task->look);
	} else if (task->job == LINKMON_JOB_READ) {
		task->error = -rig->fail;
		task->reading = rig->link;
		if (rig->torn && rig->torn--)
			task->reading.speed = LINKMON_SDR;
		if (rig->unstable)
			task->reading.speed = BIT(rig->unstable++ % 7);
	} else if (task->job == LINKMON_JOB_ADAPTER) {
		task->error = rig->bus_resetting ? -EBUSY : 0;
		if (!task->error)
			task->adapter = rig->adapter;
	} else {
		task->error = rig->refuse || rig->fail ? -EIO : 0;
		memcpy(task->attribute,
		       task->job == LINKMON_JOB_CAPS ? rig->port_info : rig->counters,
		       LINKMON_ATTRIBUTE_SIZE);
	}
	rig->watch.call_since_us = 0;
	if (!task->error)
		rig->watch.answered_us = rig->now.uptime_us;
	feed(rig, LINKMON_INPUT(ANSWER, .task = task));
}

static void sample(struct rig *rig)
{
	rig->in_flight = (struct linkmon_task){};
	feed(rig, LINKMON_INPUT(BEGIN, .task = &rig->in_flight));
	KUNIT_ASSERT_NE(rig->test, rig->in_flight.job, LINKMON_JOB_NONE);
	count_call(rig, rig->in_flight.job);
	rig->watch.call_since_us = rig->now.uptime_us;
	if (!rig->hang)
		answer(rig);
}

static void advance_to(struct rig *rig, s64 uptime_us)
{
	s64 step_us = max_t(s64, uptime_us - rig->now.uptime_us, 0);

	rig->now.uptime_us += step_us;
	rig->now.utc_us += step_us;
}

void rig_wait(struct rig *rig, s64 us)
{
	s64 end_us = rig->now.uptime_us + us;

	for (;;) {
		s64 due_us = linkmon_tracker_due(&rig->tracker);
		struct rig_event *event, *first = NULL;

		for (event = rig->events; event < rig->events + rig->event_count; event++)
			if (!first || event->due_us < first->due_us)
				first = event;

		if (first && first->due_us <= min(due_us, end_us)) {
			advance_to(rig, first->due_us);
			feed(rig, first->input);
			*first = rig->events[--rig->event_count];
		} else if (due_us <= end_us) {
			advance_to(rig, due_us);
			sample(rig);
		} else {
			break;
		}
	}
	advance_to(rig, end_us);
	feed(rig, LINKMON_INPUT(TICK, .watch = &rig->watch));
	cond_resched();
}

/* ib_core drops an event whose own query fails. */
static void announce(struct rig *rig, struct linkmon_input input)
{
	if (rig->fail || rig_random(rig, 100) < rig->lost_percent)
		return;
	if (!rig->late_ms) {
		feed(rig, input);
		return;
	}
	KUNIT_ASSERT_LT(rig->test, rig->event_count, RIG_EVENTS);
	rig->events[rig->event_count++] =
		(struct rig_event){ rig->now.uptime_us + LINKMON_MS(rig_random(rig, rig->late_ms)),
				    input };
}

static const struct move {
	const char *name;
	u8 state, phys;
} moves[] = {
	{ "down", LINKMON_DOWN, LINKMON_PHYS_POLLING },
	{ "set_down", LINKMON_DOWN, LINKMON_PHYS_DISABLED },
	{ "train", LINKMON_DOWN, LINKMON_PHYS_TRAINING },
	{ "init", LINKMON_INIT, LINKMON_PHYS_LINK_UP },
	{ "armed", LINKMON_ARMED, LINKMON_PHYS_LINK_UP },
	{ "up", LINKMON_ACTIVE, LINKMON_PHYS_LINK_UP },
};

static void count_falls(struct rig *rig, u32 falls)
{
	rig->falls += falls;
	if (!rig->count_lags)
		rig->netdev.driver_count = rig->falls;
}

static void move(struct rig *rig, const struct move *to)
{
	bool changed = to->state != rig->link.state;

	rig->link.state = to->state;
	rig->link.phys = to->phys;
	if (changed && to->state == LINKMON_DOWN) {
		rig->netdev.carrier_count++;
		count_falls(rig, 1);
		rig->counters[DOWNED_BYTE] += rig->counters[DOWNED_BYTE] < U8_MAX;
	}

	if (!rig->tracker.status.recording_since.uptime_us)
		return;
	if (rig->id.layer == LINKMON_ETHERNET)
		announce(rig, LINKMON_INPUT(CARRIER, .phys = to->phys));
	else if (changed && to->state == LINKMON_ACTIVE)
		announce(rig, LINKMON_INPUT(PORT_ACTIVE));
	else if (changed && to->state != LINKMON_ARMED)
		announce(rig, LINKMON_INPUT(PORT_ERR));
}

static void become_ethernet(struct rig *rig)
{
	rig->id.layer = LINKMON_ETHERNET;
	rig->id.counters_kept = 0;
	rig->id.has_port_info = false;
	rig->netdev = (struct linkmon_look){
		.name = "eth0", .mbps = 100000, .mtu = 1500, .reason = -EOPNOTSUPP
	};
}

static const struct {
	const char *name;
	enum linkmon_input_kind kind;
} plain_inputs[] = {
	{ "remove", LINKMON_IN_DETACH },      { "ack", LINKMON_IN_ACK },
	{ "forget", LINKMON_IN_FORGET },      { "fatal", LINKMON_IN_FATAL },
	{ "hint", LINKMON_IN_HINT },	      { "pkey", LINKMON_IN_PKEY },
	{ "err_event", LINKMON_IN_PORT_ERR }, { "active_event", LINKMON_IN_PORT_ACTIVE },
};

static bool act(struct rig *rig, const char *verb)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(moves); i++)
		if (!strcmp(verb, moves[i].name))
			return move(rig, &moves[i]), true;
	for (i = 0; i < ARRAY_SIZE(plain_inputs); i++)
		if (!strcmp(verb, plain_inputs[i].name))
			return feed(rig, (struct linkmon_input){ plain_inputs[i].kind }), true;

	if (!strcmp(verb, "add")) {
		feed(rig, LINKMON_INPUT(POLICY, .policy = &rig->policy));
		feed(rig, LINKMON_INPUT(ATTACH, .id = &rig->id));
		rig_wait(rig, LINKMON_MS(500));
	} else if (!strcmp(verb, "ethernet")) {
		become_ethernet(rig);
	} else if (!strcmp(verb, "no_netdev")) {
		rig->netdev.name[0] = '\0';
		rig->netdev.whole_bond = false;
	} else if (!strcmp(verb, "mlx5")) {
		become_ethernet(rig);
		rig->id.is_mlx5 = true;
		rig->id.has_registers = true;
		rig->netdev.on_own_function = true;
	} else if (!strcmp(verb, "unhang")) {
		rig->hang = false;
		answer(rig);
	} else if (!strcmp(verb, "reset_counters")) {
		memset(rig->counters, 0, sizeof(rig->counters));
	} else if (!strcmp(verb, "zero")) {
		memset(rig->calls, 0, sizeof(rig->calls));
	} else if (str_has_prefix(verb, "rename ")) {
		strscpy(rig->id.device, verb + strlen("rename "), sizeof(rig->id.device));
		feed(rig, LINKMON_INPUT(IDENTITY, .id = &rig->id));
	} else {
		return false;
	}
	return true;
}

#define SET(name, field) (!strcmp(key, name) && (rig->field = value, true))
#define ADD(name, field) (!strcmp(key, name) && (rig->field += value, true))

static bool set_policy(struct rig *rig, const char *key, u32 value)
{
	if (SET("expect", policy.expected_mbps))
		rig->policy.expected = true;
	else if (SET("remember", policy.remembered_mbps))
		rig->policy.remembered = true;
	else if (!(SET("ignore", policy.ignored) || SET("poll_ms", policy.settings.poll_ms) ||
		   SET("grace_s", policy.settings.grace_s) ||
		   SET("flap_count", policy.settings.flap_count) ||
		   SET("window_s", policy.settings.flap_window_s)))
		return false;
	feed(rig, LINKMON_INPUT(POLICY, .policy = &rig->policy));
	return true;
}

static bool set_netdev(struct rig *rig, const char *key, u32 value)
{
	/* Falls that are over before anyone can look. A blip is the carrier's alone. */
	if (ADD("carrier_downs", netdev.carrier_count) || !strcmp(key, "physical_falls"))
		return count_falls(rig, value), true;
	if (SET("count_lags", count_lags))
		return count_falls(rig, 0), true;
	if (!strcmp(key, "reason_error"))
		return rig->netdev.reason = -value, true;
	/* Drivers announce a new speed. */
	if (SET("mbps", netdev.mbps))
		return feed(rig, LINKMON_INPUT(HINT)), true;
	return ADD("blips", netdev.carrier_count) || SET("bond_size", netdev.bond_size) ||
	       SET("bond_up", netdev.bond_up) || SET("whole_bond", netdev.whole_bond) ||
	       SET("generation", netdev.index) || SET("provisional", rtnl_busy) ||
	       SET("count_kind", netdev.has_driver_count) ||
	       SET("representor", netdev.on_eswitch) || SET("driver_count", netdev.driver_count) ||
	       SET("mtu", netdev.mtu) || SET("rings", netdev.rings) ||
	       SET("reason", netdev.reason) || SET("own_function", netdev.on_own_function) ||
	       SET("falls", falls) || SET("vf", netdev.on_virtual_function);
}

static bool set(struct rig *rig, const char *key, u32 value)
{
	u8 *symbols = rig->counters + SYMBOL_BYTE;

	if (!strcmp(key, "symbols")) {
		value = min_t(u32, value + (symbols[0] << 8 | symbols[1]), U16_MAX);
		symbols[0] = value >> 8;
		symbols[1] = value;
		return true;
	}
	if (!strcmp(key, "pcie_generation")) {
		const struct linkmon_pcie_link trained = { value, 16 }, both = { 5, 16 };

		rig->adapter.pcie = (struct linkmon_pcie){};
		linkmon_pcie_add_hop(&rig->adapter.pcie, "0000:3b:00.0", trained, both, both);
		return true;
	}
	if (!strcmp(key, "ndr_active")) {
		/* Both capability masks vouch for NDR, which is supported. */
		rig->port_info[22] = 0xc0;
		rig->port_info[60] = 0x04;
		rig->port_info[62] = value << 7 | 0x08;
		return true;
	}
	if (!strcmp(key, "step_clock_back_s")) {
		rig->now.utc_us -= LINKMON_SEC(value);
		return true;
	}
	return SET("state", link.state) || SET("phys", link.phys) || SET("width", link.width) ||
	       SET("speed", link.speed) || SET("lid", link.lid) || SET("sm_lid", link.sm_lid) ||
	       set_netdev(rig, key, value) || SET("layer", id.layer) ||
	       SET("bus_resetting", bus_resetting) || SET("virtual", id.is_virtual) ||
	       SET("counters_kept", id.counters_kept) || SET("fail", fail) ||
	       SET("refuse", refuse) || SET("hang", hang) || SET("torn", torn) ||
	       SET("unstable", unstable) || SET("lost_percent", lost_percent) ||
	       SET("late_ms", late_ms) || SET("vanished", watch.pci_vanished) ||
	       SET("any_hung", watch.any_hung) || ADD("recoveries", counters[RECOVERY_BYTE]) ||
	       ADD("integrity_16ths", counters[INTEGRITY_BYTE]) ||
	       ADD("link_downed", counters[DOWNED_BYTE]) ||
	       SET("width_enabled", port_info[WIDTH_ENABLED_BYTE]) || set_policy(rig, key, value);
}

static const char *all_files(struct rig *rig)
{
	struct linkmon_status *status = &rig->tracker.status;

	seq_buf_clear(rig->text);
	linkmon_print_health(rig->text, status);
	linkmon_negotiation_print_all(rig->text, &status->id, &rig->tracker.negotiations,
				      rig->now.uptime_us);
	linkmon_record_print_all(rig->text, &status->id, &rig->tracker.history);
	linkmon_print_status(rig->text, status);
	linkmon_print_counters(rig->text, status);
	KUNIT_ASSERT_FALSE(rig->test, seq_buf_has_overflowed(rig->text));
	return linkmon_text_finish(rig->text);
}

static const char *judgement(struct rig *rig)
{
	const struct linkmon_health *health = &rig->tracker.status.health;
	int i;

	seq_buf_clear(rig->text);
	seq_buf_printf(rig->text, "%s", linkmon_verdict_name(health->verdict));
	for (i = 0; i < LINKMON_FINDINGS; i++)
		if (health->severity[i])
			seq_buf_printf(rig->text, " %s:%s", linkmon_finding_code(i),
				       linkmon_severity_name(health->severity[i]));
	return linkmon_text_finish(rig->text);
}

static void expect_count(struct rig *rig, const char *text, u32 least, u32 most)
{
	const char *at = all_files(rig);
	char *line, *rest = rig->text->buffer;
	u32 count = 0;

	for (; (at = strstr(at, text)); at++)
		count++;
	if (count >= least && count <= most)
		return;
	KUNIT_FAIL(rig->test, "found \"%s\" %u times, not %u to %u, in:", text, count, least, most);
	while ((line = strsep(&rest, "\n")))
		kunit_info(rig->test, "%s\n", line);
}

static void expect_calls(struct rig *rig, const char *job, u32 least, u32 most)
{
	static const char *const call_names[RIG_CALL_KINDS] = {
		[LINKMON_JOB_READ] = "read", [LINKMON_JOB_COUNTERS] = "counters",
		[LINKMON_JOB_CAPS] = "caps", [LINKMON_JOB_ADAPTER] = "adapter",
		[RIG_RTNL] = "rtnl",	     [RIG_REGISTER] = "register",
		[RIG_REASON] = "reason",
	};
	int kind = match_string(call_names, RIG_CALL_KINDS, job);
	u32 calls = kind < 0 ? rig->peak_calls : rig->calls[kind];

	KUNIT_ASSERT_TRUE_MSG(rig->test, kind >= 0 || !strcmp(job, "peak"), "no call is %s", job);
	KUNIT_EXPECT_GE_MSG(rig->test, calls, least, "%s calls", job);
	KUNIT_EXPECT_LE_MSG(rig->test, calls, most, "%s calls", job);
}

static bool check(struct rig *rig, const char *step)
{
	u32 least, most;
	char job[16];
	int length;

	if (str_has_prefix(step, "is "))
		KUNIT_EXPECT_STREQ_MSG(rig->test, judgement(rig), step + strlen("is "),
				       "at %lld ms",
				       linkmon_to_ms(rig->now.uptime_us - START_UPTIME_US));
	else if (str_has_prefix(step, "has "))
		expect_count(rig, step + strlen("has "), 1, U32_MAX);
	else if (str_has_prefix(step, "lacks "))
		expect_count(rig, step + strlen("lacks "), 0, 0);
	else if (sscanf(step, "count %u%n", &least, &length) == 1)
		expect_count(rig, step + length + 1, least, least);
	else if (sscanf(step, "calls %15s %u %u", job, &least, &most) == 3)
		expect_calls(rig, job, least, most);
	else
		return false;
	return true;
}

static bool pass_time(struct rig *rig, const char *step)
{
	static const struct {
		const char *name;
		s64 us;
	} units[] = { { "ms", LINKMON_MS(1) },
		      { "s", LINKMON_SEC(1) },
		      { "m", LINKMON_MINUTE },
		      { "h", LINKMON_HOUR },
		      { "d", LINKMON_DAY } };
	char unit[4];
	u32 count;
	int i;

	if (!isdigit(*step) || sscanf(step, "%u%3s", &count, unit) != 2)
		return false;
	for (i = 0; i < ARRAY_SIZE(units); i++)
		if (!strcmp(unit, units[i].name))
			return rig_wait(rig, count * units[i].us), true;
	return false;
}

static void play_steps(struct rig *rig, const char *script, const char *separator);

static void play_step(struct rig *rig, char *step)
{
	char *equals = strchr(step, '=');
	int length;
	u32 value;

	if (sscanf(step, "x%u%n", &value, &length) == 1) {
		while (value--)
			play_steps(rig, step + length, "|");
		return;
	}
	if (pass_time(rig, step) || act(rig, step) || check(rig, step))
		return;

	KUNIT_ASSERT_NOT_NULL_MSG(rig->test, equals, "unknown step \"%s\"", step);
	*equals = '\0';
	KUNIT_ASSERT_TRUE_MSG(rig->test, !kstrtou32(equals + 1, 0, &value) && set(rig, step, value),
			      "unknown setting \"%s\"", step);
}

static void play_steps(struct rig *rig, const char *script, const char *separator)
{
	char step[200];

	while (*script) {
		size_t length = strcspn(script, separator);

		KUNIT_ASSERT_LT(rig->test, length, sizeof(step));
		strscpy(step, script, length + 1);
		play_step(rig, skip_spaces(step));
		script += length + !!script[length];
	}
}

void rig_play(struct rig *rig, const char *script)
{
	play_steps(rig, script, ";");
}

struct rig *rig_create(struct kunit *test)
{
	struct rig *rig = test_alloc(test, sizeof(*rig));

	rig->test = test;
	rig->text = test_text(test, HISTORY_LEN * 200);
	rig->tracker.history.capacity = HISTORY_LEN;
	rig->tracker.history.ring = test_alloc(test, HISTORY_LEN * sizeof(struct linkmon_record));
	rig->now = (struct linkmon_time){ START_UPTIME_US, START_UTC_US };
	rig->policy.settings = (struct linkmon_settings){ 5000, 3, 600, 180, START_UPTIME_US };
	rig->id = (struct linkmon_identity){
		.device = "mlx5_0",
		.bus = "0000:3b:00.0",
		.driver = "mlx5_core",
		.port = 1,
		.counters_kept = LINKMON_ALL_COUNTERS,
		.has_port_info = true,
		.on_pci = true,
	};
	rig->link = (struct linkmon_reading){
		LINKMON_ACTIVE, LINKMON_PHYS_LINK_UP, LINKMON_4X, LINKMON_HDR, 6, 1, 4096
	};

	/* 1X and 4X; SDR, DDR and QDR. */
	rig->port_info[WIDTH_ENABLED_BYTE] = 3;
	rig->port_info[30] = 3;
	rig->port_info[32] = 0x70;
	rig->port_info[35] = 0x07;
	prandom_seed_state(&rig->random, 1);
	return rig;
}

void rig_play_timeline(struct kunit *test)
{
	const struct timeline *timeline = test->param_value;

	rig_play(rig_create(test), timeline->script);
}

MODULE_DESCRIPTION("KUnit suites for ib_linkmon's core");
MODULE_LICENSE("GPL");
