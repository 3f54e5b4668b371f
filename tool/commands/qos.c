// SPDX-License-Identifier: GPL-2.0
#include "base/json.h"
#include "base/programs.h"
#include "base/select.h"
#include "commands/commands.h"
#include "core/decode/state.h"
#include "fabric/qos_judge.h"

#define FAILED "a sample failed, or a counter was reset. Run this again"

struct survey {
	const struct port *port;
	struct priorities priorities;
	bool has_priorities;
	struct traffic first;
	struct traffic moved; /* the second sample, until the first is taken from it */
};

static void take_first(size_t index, void *surveys)
{
	struct survey *survey = (struct survey *)surveys + index;

	traffic_sample(survey->port, &survey->first);
}

static void take_priorities(size_t index, void *surveys)
{
	struct survey *survey = (struct survey *)surveys + index;

	if (survey->first.at_us)
		priorities_read(survey->port, &survey->priorities);
	survey->has_priorities = survey->first.at_us;
}

static void take_second(size_t index, void *surveys)
{
	struct survey *survey = (struct survey *)surveys + index;

	if (survey->has_priorities)
		traffic_sample(survey->port, &survey->moved);
}

static void print_gid(const struct gid *gid)
{
	printf("  GID %u: %s (", gid->index, gid->netdev);
	if (gid->tagged)
		printf("VLAN %u, egress map%s", gid->vlan, gid->rule_count ? "" : " empty");
	for (unsigned int i = 0; i < gid->rule_count; i++)
		printf(" %u:%u", gid->rules[i].from, gid->rules[i].to);
	puts(gid->tagged ? ")" : "untagged)");
}

static void print_survey(const struct survey *survey)
{
	const struct priorities *priorities = &survey->priorities;
	const struct traffic *moved = &survey->moved;
	char *conclusion __freed = qos_conclusion(moved, priorities);
	char *rdma __freed = qos_rdma_text(moved);
	char *mask __freed = printed("mask 0x%02x", priorities->pfc);

	printf("%s on %s\n  PFC: %s; trust: %s\n", survey->port->name, survey->port->netdev,
	       priorities->pfc_known ? mask : "unknown", priorities->trusts_dscp ? "DSCP" : "PCP");
	for (unsigned int i = 0; i < priorities->gid_count; i++)
		print_gid(&priorities->gids[i]);
	for (int i = 0; moved->has_priorities && i < PRIORITIES; i++)
		if (moved->bytes[i] || priorities->pfc & BIT(i))
			printf("  priority %d: %.3g Gb/s%s\n", i, qos_gbps(moved, moved->bytes[i]),
			       priorities->pfc & BIT(i) ? ", PFC" : "");
	for (int i = 0; i < (ALL_PRIORITIES + 1) * DIRECTIONS; i++) {
		char *pause __freed = qos_pause_text(moved, i / DIRECTIONS, i % DIRECTIONS);

		if (pause)
			printf("  %s\n", pause);
	}
	printf("  RDMA: %s\n  Conclusion: %s.\n", rdma, conclusion);
}

static void add_pauses(struct json_object *array, const struct traffic *moved)
{
	for (int i = 0; i < (ALL_PRIORITIES + 1) * DIRECTIONS; i++) {
		int priority = i / DIRECTIONS, direction = i % DIRECTIONS;
		s64 frames = moved->pause_frames[priority][direction];
		bool timed = moved->pause_us[priority][direction];
		struct json_object *pause = frames || timed ? json_append_object(array) : NULL;

		if (!pause)
			continue;
		json_add(pause, "priority",
			 priority < PRIORITIES ? json_object_new_int(priority) : NULL);
		json_add_text(pause, "sender", direction == RECEIVED ? "switch" : "host");
		json_add(pause, "frames", json_object_new_int64(frames));
		json_add(pause, "share",
			 timed ? json_object_new_double(
					 qos_pause_share(moved, priority, direction)) :
				 NULL);
	}
}

static void add_survey(struct json_object *object, const struct survey *survey)
{
	const struct priorities *priorities = &survey->priorities;
	const struct traffic *moved = &survey->moved;
	char *conclusion __freed = qos_conclusion(moved, priorities);
	struct json_object *rates;

	json_add(object, "pfc_mask",
		 priorities->pfc_known ? json_object_new_int(priorities->pfc) : NULL);
	json_add_text(object, "trust", priorities->trusts_dscp ? "DSCP" : "PCP");
	rates = json_add_array(object, "priority_gbps");
	for (int i = 0; moved->has_priorities && i < PRIORITIES; i++)
		json_object_array_add(rates,
				      json_object_new_double(qos_gbps(moved, moved->bytes[i])));
	json_add(object, "rdma_gbps",
		 moved->unit == RDMA_BYTES ? json_object_new_double(qos_gbps(moved, moved->rdma)) :
					     NULL);
	add_pauses(json_add_array(object, "pauses"), moved);
	json_add_text(object, "conclusion", conclusion);
}

static void print_surveys(struct survey *surveys, size_t count)
{
	struct json_object *report = options.json ? json_report() : NULL;
	struct json_object *array = report ? json_add_array(report, "ports") : NULL;

	for (struct survey *survey = surveys; survey < surveys + count; survey++) {
		struct json_object *object = report ? json_append_object(array) : NULL;
		bool sound = traffic_subtract(&survey->moved, &survey->first);

		if (object) {
			json_add_text(object, "port", survey->port->name);
			json_add_text(object, "netdev", survey->port->netdev);
		}
		if (object && sound)
			add_survey(object, survey);
		else if (object)
			json_add_text(object, "conclusion", FAILED);
		else if (sound)
			print_survey(survey);
		else
			printf("%s: %s.\n", survey->port->name, FAILED);
	}
	if (report)
		json_print(report);
}

static s64 interval_us(void)
{
	const char *typed = options.interval ?: "2";
	char *end;
	long seconds = strtol(typed, &end, 10);

	end += *end == 's';
	if (seconds < 1 || seconds > 9999 || end[strspn(end, " \r\n")])
		misuse("--interval takes whole seconds from 1 to 9999, not '%s'", typed);
	return LINKMON_SEC(seconds);
}

int run_qos(void)
{
	s64 wait_us = interval_us(), started_us;
	struct ports ports = select_ports();
	struct survey *surveys = shared_memory(ports.count, sizeof(*surveys));
	size_t count = 0;

	select_refuse_unmatched();
	for_each_port(port, &ports)
		if (port->netdev && linkmon_state_active(port_state(port)) &&
		    (select_any() || port_has(port, "virtual", "no")))
			surveys[count++].port = port;
	if (!count)
		die("%s has no ACTIVE Ethernet port, and only RoCE and iWARP use PFC",
		    select_word(0) ?: "this host");

	/* Each sample has its own time, so going round the ports does not bend the rates. */
	started_us = now().uptime_us;
	run_apart(count, take_first, surveys);
	run_apart(count, take_priorities, surveys);
	wait_us = max(started_us + wait_us - now().uptime_us, 0);
	nanosleep(&(struct timespec){ linkmon_to_s(wait_us), wait_us % USEC_PER_SEC * 1000 }, NULL);
	run_apart(count, take_second, surveys);
	print_surveys(surveys, count);
	free(ports.each);
	return 0;
}
