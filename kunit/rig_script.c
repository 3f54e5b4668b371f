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
 *   calls JOB MIN MAX   calls since "zero"; see expect_calls()
 */

#include "core/format/negotiations.h"
#include "core/format/phy_text.h"
#include "core/format/port_text.h"
#include "core/format/record.h"
#include "core/judge/findings.h"
#include "rig.h"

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
	{ "remove", LINKMON_IN_DETACH },
	{ "ack", LINKMON_IN_ACK },
	{ "forget", LINKMON_IN_FORGET },
	{ "fatal", LINKMON_IN_FATAL },
	{ "hint", LINKMON_IN_HINT },
	{ "gid_event", LINKMON_IN_GID },
	{ "pkey", LINKMON_IN_PKEY },
	{ "err_event", LINKMON_IN_PORT_ERR },
	{ "active_event", LINKMON_IN_PORT_ACTIVE },
};

static bool act(struct rig *rig, const char *verb)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(moves); i++)
		if (!strcmp(verb, moves[i].name))
			return rig_move(rig, moves[i].state, moves[i].phys), true;
	for (i = 0; i < ARRAY_SIZE(plain_inputs); i++)
		if (!strcmp(verb, plain_inputs[i].name))
			return rig_feed(rig, (struct linkmon_input){ plain_inputs[i].kind }), true;

	if (!strcmp(verb, "add") || !strcmp(verb, "move_in")) {
		rig->id.registration += !strcmp(verb, "add");
		rig_feed(rig, LINKMON_INPUT(POLICY, .policy = &rig->policy));
		rig_feed(rig, LINKMON_INPUT(ATTACH, .id = &rig->id));
		rig_wait(rig, LINKMON_MS(500));
	} else if (!strcmp(verb, "unload")) {
		rig_unload(rig);
	} else if (!strcmp(verb, "recall")) {
		rig_recall(rig);
	} else if (!strcmp(verb, "restart")) {
		rig_play(rig, linkmon_status_gone(&rig->tracker.status) ?
				      "unload; recall" :
				      "unload; move_in; recall");
	} else if (!strcmp(verb, "power_off")) {
		rig_unload(rig);
		rig->now =
			(struct linkmon_time){ LINKMON_SEC(5), rig->now.utc_us + LINKMON_SEC(35) };
		rig->ticked_us = rig->now.uptime_us;
	} else if (!strcmp(verb, "bond")) {
		rig_play(rig, "whole_bond=1; bond_size=2; bond_up=2; mbps=200000");
		for (i = 0; i < 2; i++)
			rig->netdev.members[i] = (struct linkmon_member_look){
				{ 'm', '0' + i }, i + 1, .phys = LINKMON_PHYS_LINK_UP
			};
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
		rig_answer(rig);
	} else if (!strcmp(verb, "reset_counters")) {
		memset(rig->counters, 0, sizeof(rig->counters));
	} else if (!strcmp(verb, "zero")) {
		rig->calls = (struct rig_calls){};
	} else if (str_has_prefix(verb, "rename ")) {
		strscpy(rig->id.device, verb + strlen("rename "), sizeof(rig->id.device));
		rig_feed(rig, LINKMON_INPUT(IDENTITY, .id = &rig->id));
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
	else if (!strcmp(key, "unexpect"))
		rig->policy.expected = false;
	else if (SET("remember", policy.remembered_mbps))
		rig->policy.remembered = true;
	else if (!(SET("ignore", policy.ignored) || SET("poll_ms", policy.settings.poll_ms) ||
		   SET("grace_s", policy.settings.grace_s) ||
		   SET("flap_count", policy.settings.flap_count) ||
		   SET("window_s", policy.settings.flap_window_s)))
		return false;
	rig_feed(rig, LINKMON_INPUT(POLICY, .policy = &rig->policy));
	return true;
}

static void move_member(struct rig *rig, u32 which, u8 phys)
{
	struct linkmon_member_look *member = &rig->netdev.members[which];

	member->carrier_count += member->phys == LINKMON_PHYS_LINK_UP;
	member->phys = phys;
	rig->netdev.bond_up += phys == LINKMON_PHYS_LINK_UP ? 1 : -1;
	rig_feed(rig, LINKMON_INPUT(CARRIER, .phys = phys, .member = member->index));
}

/* What the host, or a person, has to say of the port. */
static bool tell(struct rig *rig, const char *key, u32 value)
{
	struct linkmon_relations relations = rig->tracker.status.relations;
	struct linkmon_maintenance work = { rig->now.uptime_us,
					    value ? rig->now.uptime_us + LINKMON_SEC(value) : 0,
					    1000, "new \"firmware\"" };

	relations.absence = value;
	if (!strcmp(key, "absence"))
		rig_feed(rig, LINKMON_INPUT(RELATIONS, .relations = &relations));
	else if (!strcmp(key, "maintenance"))
		rig_feed(rig, LINKMON_INPUT(MAINTENANCE, .maintenance = &work));
	else if (!strcmp(key, "member_down"))
		move_member(rig, value, LINKMON_PHYS_POLLING);
	else if (!strcmp(key, "member_up"))
		move_member(rig, value, LINKMON_PHYS_LINK_UP);
	else
		return false;
	return true;
}

static bool set_netdev(struct rig *rig, const char *key, u32 value)
{
	/* Falls that are over before anyone can look. A blip is the carrier's alone. */
	if (ADD("carrier_downs", netdev.carrier_count) || !strcmp(key, "physical_falls"))
		return rig_count_falls(rig, value), true;
	if (SET("count_lags", count_lags))
		return rig_count_falls(rig, 0), true;
	if (!strcmp(key, "reason_error"))
		return rig->netdev.reason = -value, true;
	/* Drivers announce a new speed. */
	if (SET("mbps", netdev.mbps))
		return rig_feed(rig, LINKMON_INPUT(HINT)), true;
	return ADD("crc_errors", netdev.crc_errors) ||
	       ADD("member_blips", netdev.members[0].carrier_count) ||
	       ADD("blips", netdev.carrier_count) || SET("bond_size", netdev.bond_size) ||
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
	u8 *count = rig->counters + (*key == 's' ? RIG_SYMBOL_BYTE : RIG_RECEIVE_BYTE);

	if (!strcmp(key, "symbols") || !strcmp(key, "rcv_errors")) {
		rig_put(count, 2, min_t(u32, value + (count[0] << 8 | count[1]), U16_MAX));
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
	       SET("mads_survive", mads_survive) || SET("refuse", refuse) || SET("hang", hang) ||
	       SET("torn", torn) || SET("unstable", unstable) ||
	       SET("lost_percent", lost_percent) || SET("late_ms", late_ms) ||
	       tell(rig, key, value) || rig_set_phy(rig, key, value) ||
	       SET("gid", tables.gids[3][15]) || SET("pkey0", tables.pkeys[0][1]) ||
	       SET("guid", id.node_guid) || SET("any_hung", tick.any_hung) ||
	       ADD("recoveries", counters[RIG_RECOVERY_BYTE]) ||
	       ADD("integrity_16ths", counters[RIG_INTEGRITY_BYTE]) ||
	       ADD("discards", counters[RIG_DISCARDS_BYTE]) ||
	       ADD("link_downed", counters[RIG_DOWNED_BYTE]) ||
	       SET("width_enabled", port_info[RIG_WIDTH_ENABLED_BYTE]) ||
	       set_policy(rig, key, value);
}

static const char *all_files(struct rig *rig)
{
	struct linkmon_status *status = &rig->tracker.status;

	seq_buf_clear(rig->text);
	linkmon_print_health(rig->text, status);
	linkmon_negotiation_print_all(rig->text, &status->id, &rig->tracker.negotiations,
				      rig->now.uptime_us);
	linkmon_record_print_all(rig->text, &status->id, &rig->tracker.writer.history);
	linkmon_print_status(rig->text, status);
	linkmon_print_counters(rig->text, status);
	if (status->id.has_registers)
		linkmon_print_phy(rig->text, status);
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

/* So that "has drops: 1" is not content with 10, nor "has 2.5 Gb/sec" with 12.5. */
static bool cuts_a_number(const char *all, const char *at, size_t length)
{
	return (at > all && isdigit(at[0]) && isdigit(at[-1])) ||
	       (isdigit(at[length - 1]) && isdigit(at[length + (at[length] == '.')]));
}

static void expect_count(struct rig *rig, const char *text, u32 least, u32 most)
{
	const char *at = all_files(rig);
	char *line, *rest = rig->text->buffer;
	u32 count = 0;

	for (; (at = strstr(at, text)); at++)
		count += !most || !cuts_a_number(rest, at, strlen(text));
	if (count >= least && count <= most)
		return;
	KUNIT_FAIL(rig->test, "found \"%s\" %u times, not %u to %u, in:", text, count, least, most);
	while ((line = strsep(&rest, "\n")))
		kunit_info(rig->test, "%s\n", line);
}

static void expect_calls(struct rig *rig, const char *job, u32 least, u32 most)
{
	const struct {
		const char *name;
		u32 count;
	} kinds[] = {
		{ "read", rig->calls.read },	 { "counters", rig->calls.counters },
		{ "caps", rig->calls.caps },	 { "adapter", rig->calls.adapter },
		{ "rtnl", rig->calls.rtnl },	 { "register", rig->calls.registers },
		{ "reason", rig->calls.reason }, { "phy", rig->calls.phy },
		{ "pages", rig->calls.pages },	 { "peak", rig->peak_calls },
	};
	u32 i = 0, calls;

	while (strcmp(kinds[i].name, job))
		KUNIT_ASSERT_LT(rig->test, ++i, ARRAY_SIZE(kinds));
	calls = kinds[i].count;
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
				       linkmon_to_ms(rig->now.uptime_us - RIG_START_US));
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
		play_step(rig, step + strspn(step, " "));
		script += length + !!script[length];
	}
}

void rig_play(struct rig *rig, const char *script)
{
	play_steps(rig, script, ";");
}

void rig_play_timeline(struct kunit *test)
{
	const struct timeline *timeline = test->param_value;

	rig_play(rig_create(test), timeline->script);
}

MODULE_DESCRIPTION("KUnit suites for ib_linkmon's core");
MODULE_LICENSE("GPL");
