// SPDX-License-Identifier: GPL-2.0
#include "core/format/host_text.h"
#include "core/format/summary.h"
#include "core/format/record.h"
#include "core/judge/findings.h"
#include "core/judge/relations.h"
#include "core/judge/remember.h"
#include "core/track/host_tracker.h"
#include "rig.h"

#define PORTS 4

static const struct scene {
	const char *name;
	const char *ports[PORTS]; /* timelines, for mlx5_0 and so on */
	const char *verdict;
	const char *expect, *remember, *ignore;
	const char *remembered;
	u32 grace_s, unmonitored;
	bool loaded_long_ago;
} scenes[] = {
	{ "no_device", {}, "UNKNOWN no RDMA device is registered\n", .remembered = "\n" },
	{ "no_device_but_one_expected",
	  {},
	  "CRITICAL the host needs attention: mlx5_* missing\n",
	  "mlx5_*" },
	{ "grace_softens_missing",
	  {},
	  "WARNING the host needs attention: mlx5_* missing\n",
	  "mlx5_*",
	  .grace_s = 180 },
	{ "never_linked", { "down; add" }, "UNKNOWN 0 of 1 port is ACTIVE\n", .remembered = "\n" },
	{ "a_spare_port",
	  { "speed=1; width=1; width_enabled=1; add", "down; add" },
	  "OK 1 of 2 ports is ACTIVE\n",
	  .remembered = "0000:00:00.0/1@2.5\n" },
	{ "worst_first",
	  { "add; width=16; 5s", "add", "add; down; 1s" },
	  "CRITICAL 2 of 3 ports need attention: mlx5_2/1 link_down, mlx5_0/1 degraded\n" },
	{ "only_three_are_named",
	  { "add; fatal", "add; fatal", "add; fatal", "add; fatal" },
	  "CRITICAL 4 of 4 ports need attention: mlx5_0/1 device_fatal, mlx5_1/1 device_fatal, "
	  "mlx5_2/1 device_fatal and 1 more\n" },
	{ "a_count_that_is_met",
	  { "add", "down; add", "add" },
	  "OK 2 of 3 ports are ACTIVE\n",
	  "mlx5_*@200+2" },
	{ "a_count_that_is_not",
	  { "add", "down; add", "speed=32; add" },
	  "CRITICAL the host needs attention: mlx5_*@200+2 missing\n",
	  "mlx5_*@200+2" },
	{ "one_failed_query_does_not_break_a_count",
	  { "add", "add; fail=5; 5s" },
	  "OK 1 of 2 ports is ACTIVE\n",
	  "*+2" },
	{ "entries_in_any_order",
	  { "add", "add", "add" },
	  "CRITICAL the host needs attention: mlx5_7 missing\n",
	  "mlx5_2,mlx5_1,mlx5_1/1,mlx5_7,*+3,mlx5_0" },
	{ "ignore_beats_missing",
	  { "add" },
	  "OK 1 of 1 port is ACTIVE\n",
	  "mlx5_7/1",
	  NULL,
	  "mlx5_7" },
	{ "an_ignored_port_is_not_taken_for_a_dead_one",
	  { "add", "add" },
	  "OK 1 of 2 ports is ACTIVE, and 1 ignored\n",
	  .ignore = "mlx5_1" },
	{ "memory_keeps_what_is_absent_or_worse",
	  { "width=16; add", "down; add" },
	  "CRITICAL 2 of 2 ports need attention: mlx5_1/1 link_down, gone/1@400 missing, mlx5_0/1 degraded\n",
	  NULL,
	  "gone/1@400 mlx5_0/1@200 0000:01:00.0/1@100",
	  .remembered = "0000:00:00.0/1@200,0000:01:00.0/1@100,gone/1@400\n" },
	{ "memory_omits_virtual_and_retired_ports",
	  { "add", "virtual=1; add", "add; remove; absence=2", "add; remove" },
	  "CRITICAL 1 of 4 ports needs attention: mlx5_3/1 device_gone\n",
	  NULL,
	  "mlx5_2/1@200",
	  .remembered = "0000:00:00.0/1@200,0000:03:00.0/1@200\n" },
	{ "memory_omits_a_bond_s_rate",
	  { "ethernet; whole_bond=1; mbps=200000; add" },
	  "OK 1 of 1 port is ACTIVE\n",
	  NULL,
	  "0000:00:00.0/1@200",
	  .remembered = "0000:00:00.0/1\n" },
	{ "renumbered_buses_leave_as_many_links",
	  { "add", "add" },
	  "WARNING the host needs attention: 81:00.0/1 missing, 82:00.0/1 missing\n",
	  NULL,
	  "81:00.0/1,82:00.0/1" },
	{ "unless_one_is_dead",
	  { "add", "down; add" },
	  "CRITICAL the host needs attention: 81:00.0/1 missing, 82:00.0/1 missing\n",
	  NULL,
	  "81:00.0/1,82:00.0/1" },
	{ "virtual_ports_make_up_no_count",
	  { "add", "virtual=1; add" },
	  "CRITICAL the host needs attention: *+2 missing\n",
	  "*+2" },
	{ "a_count_waits_for_a_reload",
	  { "add", "add; remove" },
	  "WARNING 1 of 2 ports needs attention: mlx5_1/1 device_gone, *+2 missing\n",
	  "*+2",
	  .grace_s = 180,
	  .loaded_long_ago = true },
	{ "a_migrated_function_replaces_the_old_one",
	  { "add; remove; 1m", "1m; add" },
	  "OK 1 of 2 ports is ACTIVE\n",
	  .remembered = "0000:01:00.0/1@200\n" },
	{ "a_port_that_was_always_there_replaces_nothing",
	  { "add; 1m; remove", "add; 1m" },
	  "CRITICAL 1 of 2 ports needs attention: mlx5_0/1 device_gone\n" },
	{ "nor_does_one_replace_two",
	  { "add; remove", "add; 1s; remove", "1m; add" },
	  "CRITICAL 1 of 3 ports needs attention: mlx5_0/1 device_gone\n" },
	{ "nor_a_dead_one",
	  { "add; remove", "1m; down; add" },
	  "CRITICAL 1 of 2 ports needs attention: mlx5_0/1 device_gone\n" },
	{ "a_device_that_we_missed",
	  { "add" },
	  "WARNING the host needs attention: 1 unmonitored\n",
	  .unmonitored = 1 },
};

static void parse(struct kunit *test, struct linkmon_list *list, const char *text)
{
	KUNIT_ASSERT_EQ(test, linkmon_list_parse(list, text ?: "", test_text(test, 320)), 0);
}

static struct linkmon_host *stage(struct kunit *test, const struct scene *scene)
{
	struct linkmon_host *host = test_alloc(test, struct_size(host, ports, PORTS));
	struct linkmon_config *config = test_alloc(test, sizeof(*config));
	int i;

	parse(test, &config->expect, scene->expect);
	parse(test, &config->remember, scene->remember);
	parse(test, &config->ignore, scene->ignore);
	config->settings = (struct linkmon_settings){ 5000, 3, 600, scene->grace_s,
						      scene->loaded_long_ago ? 1 : RIG_START_US };
	host->now.uptime_us = RIG_START_US;
	host->config = config;
	host->unmonitored = scene->unmonitored;

	for (i = 0; i < PORTS && scene->ports[i]; i++) {
		struct rig *rig = rig_create(test);

		snprintf(rig->id.device, sizeof(rig->id.device), "mlx5_%d", i);
		snprintf(rig->id.bus, sizeof(rig->id.bus), "0000:%02x:00.0", i);
		rig->id.bus_use = LINKMON_BUS_IDENTIFIES;
		rig->policy = linkmon_config_policy(config, &rig->id);
		rig_play(rig, scene->ports[i]);
		host->ports[host->port_count++] = rig->tracker.status;
	}
	linkmon_relations_find(host);
	for (i = 0; i < host->port_count; i++)
		host->ports[i].health = linkmon_judge_port(&host->ports[i]);
	return host;
}

NAMED_ROWS(verdicts, scenes);

static void verdicts(struct kunit *test)
{
	const struct scene *scene = test->param_value;
	const struct linkmon_host *host = stage(test, scene);

	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_verdict_print, host), scene->verdict);
	if (scene->remembered)
		KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_remember_print, host),
				   scene->remembered);
}

static const struct scene mixed = {
	.ports = { "add; 4m", "down; add", "add; train; 3s", "add; remove; absence=2" },
	.expect = "*+2",
	.remember = "mlx5_0/1@200,0000:09:00.0/1@200",
	.unmonitored = 1,
};

static void print_summary(struct seq_buf *out, const struct linkmon_host *host)
{
	struct linkmon_summary summary = {};
	const struct linkmon_status *s;

	linkmon_host_for_each_port(s, host)
		linkmon_summary_make_room(&summary, s->id.device, s->id.port);
	linkmon_summary_print_header(out, &summary);
	linkmon_host_for_each_port(s, host)
		linkmon_summary_print_row(out, &summary, s, s->now.uptime_us);
}

static void summary_is_a_table(struct kunit *test)
{
	KUNIT_EXPECT_STREQ(
		test, PRINTED(test, print_summary, stage(test, &mixed)),
		"PORT      STATE    PHYS      RATE                       FOR  DROPS  HEALTH\n"
		"mlx5_0/1  ACTIVE   LinkUp    200 Gb/sec (4X HDR)      4m00s      0  OK\n"
		"mlx5_1/1  DOWN     Polling   none                        0s      0  unused\n"
		"mlx5_2/1  DOWN     Training  none                        3s      1  link_down\n"
		"mlx5_3/1  unknown  unknown   unknown                     0s      0  device_gone\n");
}

static void expect_in_order(struct kunit *test, const char *text, const char *const *parts)
{
	for (; *parts; parts++) {
		text = strstr(text, *parts);
		KUNIT_ASSERT_NOT_NULL_MSG(test, text, "\"%s\" is absent or out of order", *parts);
	}
}

static void health_lists_the_worst_first(struct kunit *test)
{
	static const char *const lines[] = {
		"CRITICAL 1 of 4",
		"\ncritical mlx5_2/1 link_down: ",
		"\ncritical *+2 missing: 1 of 2 ports are ACTIVE",
		"\ncritical 0000:09:00.0/1@200 missing: in use before",
		"\nwarning mlx5_2/1 dropped: ",
		"\nwarning - unmonitored: 1 device ",
		"\ninfo mlx5_1/1 unused: ",
		"\ninfo mlx5_3/1 device_gone: ",
		NULL,
	};

	expect_in_order(test, PRINTED(test, linkmon_verdict_print_health, stage(test, &mixed)),
			lines);
}

static void metrics_have_no_rate_for_a_port_without_one(struct kunit *test)
{
	static const char *const lines[] = {
		"\nib_linkmon_health 2\n",
		"\nib_linkmon_state{device=\"mlx5_3\",port=\"1\"} 0\n",
		"gauge\nib_linkmon_rate_bytes_per_second{device=\"mlx5_0\",port=\"1\"} 25000000000\n#",
		"\nib_linkmon_drops_total{device=\"mlx5_2\",port=\"1\"} 1\n",
		"\nib_linkmon_downtime_seconds_total{device=\"mlx5_2\",port=\"1\"} 3.000000\n",
		"{device=\"mlx5_2\",port=\"1\",counter=\"link_downed\"} 1\n",
		"{device=\"mlx5_2\",port=\"1\",code=\"link_down\",severity=\"critical\"} 1\n",
		"{entry=\"*+2\",list=\"expect\",code=\"missing\",severity=\"critical\"} 1\n",
		NULL,
	};

	expect_in_order(test, PRINTED(test, linkmon_metrics_print, stage(test, &mixed)), lines);
}

static void forgetting_takes_entries_by_port_or_by_text(struct kunit *test)
{
	struct linkmon_list *lists = test_alloc(test, 2 * sizeof(*lists));
	const struct linkmon_host *host = stage(test, &mixed);

	parse(test, lists, "0000:00:00.0");
	KUNIT_EXPECT_TRUE(test, linkmon_remember_forget(host, lists, lists + 1));
	KUNIT_EXPECT_STREQ(test, lists[1].text, "0000:09:00.0/1@200");
	parse(test, lists, "09:00.0");
	KUNIT_EXPECT_TRUE(test, linkmon_remember_forget(host, lists, lists + 1));
	KUNIT_EXPECT_STREQ(test, lists[1].text, "mlx5_0/1@200");
	parse(test, lists, "mlx5_1");
	KUNIT_EXPECT_FALSE(test, linkmon_remember_forget(host, lists, lists + 1));
}

static void status_has_every_port(struct kunit *test)
{
	static const char *const parts[] = { "port: mlx5_0/1\n",
					     "findings: none\n\nport: mlx5_1/1\n",
					     "\n\nport: mlx5_3/1\n", NULL };

	expect_in_order(test, PRINTED(test, linkmon_statuses_print, stage(test, &mixed)), parts);
}

static void the_host_records_its_verdict_and_its_clock(struct kunit *test)
{
	static const struct scene scenes[] = {
		{ .ports = { "add" } },
		{ .ports = { "add; down; 1s; up; 1s" } },
		{ .ports = { "add; down; 1s; width=16; up; 1s" } },
		{ .ports = { "add; down; 1s; up; 1s" }, .remember = "absent" },
	};
	struct linkmon_record *ring = test_alloc(test, 8 * sizeof(*ring));
	struct linkmon_host_tracker tracker = { .history = { ring, 8 } };
	int i;

	for (i = 0; i < ARRAY_SIZE(scenes); i++) {
		struct linkmon_census census = linkmon_host_census(stage(test, &scenes[i]));
		struct linkmon_time now = { LINKMON_SEC(i + 1),
					    LINKMON_SEC(i + (i < 2 ? 50 : 20)) + i };

		linkmon_host_tracker_feed(&tracker, &census, now);
	}
	KUNIT_EXPECT_STREQ(
		test, PRINTED(test, linkmon_record_print_all, NULL, &tracker.history),
		"1970-01-01T00:00:50.000000Z - health seq=1 uptime=1.000000 verdict=OK findings=none\n"
		"1970-01-01T00:00:51.000001Z - health seq=2 uptime=2.000000 verdict=WARNING findings=dropped\n"
		"1970-01-01T00:00:22.000002Z - clock seq=3 uptime=3.000000 step_ms=-29999\n"
		"1970-01-01T00:00:23.000003Z - health seq=4 uptime=4.000000 verdict=WARNING findings=dropped,missing\n");
}

static void ports_that_fell_together_point_to_the_switch(struct kunit *test)
{
	static const struct scene scene = { .ports = { "add; 5s; down; 2s", "add; 5400ms; down; 2s",
						       "add; down; 7s" } };
	static const char *const parts[] = {
		"mlx5_0/1 link_down",
		"1 other port fell in the same second: check the switch.\n",
		"mlx5_1/1 link_down",
		"check the switch.\n",
		"mlx5_2/1 link_down",
		"Check the cable",
		NULL
	};

	expect_in_order(test, PRINTED(test, linkmon_verdict_print_health, stage(test, &scene)),
			parts);
}

#define WARNED "connectx=1; raw_exponent=4; add; 2m; down; "

static void a_link_that_had_warned_is_no_witness_against_the_switch(struct kunit *test)
{
	static const struct scene falls[] = {
		{ "at once", { "add; 2m; down; 2s", WARNED "2s" } },
		{ "when the warning is old", { "add; 2m; down; 20m", WARNED "20m" } },
		{ "with a new cable", { "add; 2m; down; 3m", WARNED "serial=2; 3m" } },
	};
	int i;

	for (i = 0; i < ARRAY_SIZE(falls); i++) {
		const char *health =
			PRINTED(test, linkmon_verdict_print_health, stage(test, &falls[i]));

		if (!strstr(health, "mlx5_1/1 link_down") || strstr(health, "in the same second"))
			KUNIT_FAIL(test, "%s: %s", falls[i].name, health);
	}
}

LINKMON_SUITE(host, KUNIT_CASE(ports_that_fell_together_point_to_the_switch),
	      KUNIT_CASE(a_link_that_had_warned_is_no_witness_against_the_switch),
	      KUNIT_CASE(status_has_every_port),
	      KUNIT_CASE(the_host_records_its_verdict_and_its_clock), ROWS_CASE(verdicts),
	      KUNIT_CASE(summary_is_a_table), KUNIT_CASE(health_lists_the_worst_first),
	      KUNIT_CASE(metrics_have_no_rate_for_a_port_without_one),
	      KUNIT_CASE(forgetting_takes_entries_by_port_or_by_text));
