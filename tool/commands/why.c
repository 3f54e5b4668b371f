// SPDX-License-Identifier: GPL-2.0
#include <sys/utsname.h>

#include "base/json.h"
#include "base/select.h"
#include "commands/commands.h"
#include "past/explain.h"
#include "past/job.h"

#define MOST_EPISODES 20
#define MOST_CABLES 8

struct answer {
	struct past past;
	struct incidents incidents;
	struct episodes episodes;
	char *span;
	char *recording;
	bool is_whole;
};

static bool has_change(const struct answer *answer, int event)
{
	for (size_t i = 0; i < answer->incidents.change_count; i++)
		if (answer->incidents.changes[i].event == event)
			return true;
	return false;
}

/* With no fall, what to do next depends on what did change. */
static const char *remedy_without_a_fall(const struct answer *answer)
{
	if (has_change(answer, LINKMON_EV_GID) || has_change(answer, LINKMON_EV_PKEY) ||
	    has_change(answer, LINKMON_EV_MTU))
		return "find out who changed this host's addresses or MTU under the job";
	if (has_change(answer, LINKMON_EV_HEALTH) || has_change(answer, LINKMON_EV_ERRORS))
		return "run ib-linkmon, and follow its advice";
	if (has_change(answer, LINKMON_EV_SM) || has_change(answer, LINKMON_EV_LID))
		return "read the subnet manager's log for that time";
	if (has_change(answer, LINE_PAUSE))
		return "look for congestion; ib-linkmon qos shows it under load";
	return has_change(answer, LINE_TRANSPORT) ?
		       "no link fell here, so look further along the path: run this on the job's other nodes, then check the switches" :
		       "run this on the job's other nodes";
}

static char *conclusion_of(const struct answer *answer)
{
	if (answer->episodes.count)
		return explain_conclusion(answer->episodes.each);
	return printed("No link fell %s%s.%s", answer->span,
		       answer->is_whole ? "" : ", as far as was recorded",
		       has_change(answer, LINE_TRANSPORT) ?
			       " But there were retries or failed requests." :
			       "");
}

static char *ticket_of(const struct answer *answer)
{
	const char *attach = "Attach this text, and the archive from ib-linkmon report.";
	const struct episodes *episodes = &answer->episodes;
	char *fault __freed = NULL;
	struct utsname host;

	uname(&host);
	if (!episodes->count)
		return printed("%s: no link fell %s. %s", printable(host.nodename), answer->span,
			       attach);
	for (size_t i = 0; i < episodes->count && !fault; i++)
		if (!explain_was_ordered(&episodes->each[i]))
			fault = explain_for_a_ticket(&episodes->each[i]);
	return fault ? printed("%s %s. %s", printable(host.nodename), fault, attach) :
		       printed("none is needed, because every fall was ordered");
}

/* Takes @text over. As a line, or as a key of @object. */
static void put(struct json_object *object, const char *key, char *text)
{
	if (object)
		json_add_text(object, key, text);
	else if (text)
		printf("  %s:%*s%s\n", key, (int)(strlen("recorded") - strlen(key)) + 1, "", text);
	free(text);
}

/* Takes @text over. Among several ports, a line must say which it is about. */
static char *about(const char *port, char *text)
{
	char *plain __freed = text;

	return plain ? printed("%s%s%s", port ?: "", port ? ": " : "", plain) : NULL;
}

static void put_fall(struct json_object *array, const struct fall *fall, bool with_name,
		     bool in_full)
{
	struct json_object *object = array ? json_append_object(array) : NULL;
	const char *port = with_name && !object ? fall->port : NULL;

	if (object) {
		json_add_text(object, "port", fall->port);
		json_add_text(object, "time", time_to_microsecond(fall->us).text);
	}
	if (in_full || object) {
		put(object, "before", about(port, explain_before(fall)));
		put(object, "after", about(port, explain_after(fall)));
	}
	put(object, "cable", about(port, explain_cable(fall)));
}

static void put_episode(struct json_object *array, const struct episode *episode)
{
	struct json_object *object = array ? json_append_object(array) : NULL, *falls = NULL;
	char *conclusion __freed = explain_conclusion(episode);

	if (object) {
		json_add_text(object, "conclusion", conclusion);
		json_add_text(object, "time", time_to_microsecond(episode->first_us).text);
		json_add_text(object, "class", explain_class(episode));
		json_add(object, "count", json_object_new_int64(episode->times));
		falls = json_add_array(object, "ports");
	} else {
		puts(conclusion);
	}
	for (size_t i = 0; i < episode->port_count && (object || i < MOST_CABLES); i++)
		put_fall(falls, episode->falls[i], episode->port_count > 1, !i);
	put(object, "do", explain_remedy(episode));
}

static void put_change(struct json_object *array, const struct change *change)
{
	struct json_object *object = array ? json_append_object(array) : NULL;
	char *text __freed = explain_change(change),
		   *event __freed = printed("%.*s", (int)strcspn(change->last, " "), change->last);

	if (!object)
		return put(NULL, "changed", printed("%s: %s", change->port, text));
	json_add_text(object, "port", change->port);
	json_add_text(object, "event", event);
	json_add_text(object, "since", time_to_microsecond(change->first_us).text);
	json_add_text(object, "until", time_to_microsecond(change->last_us).text);
	json_add_text(object, "text", text);
	for (size_t i = 0; i < change->sum_count; i++)
		json_add(object, change->sums[i].key, json_object_new_int64(change->sums[i].value));
}

static void put_answer(struct json_object *report, const struct answer *answer)
{
	struct json_object *events = report ? json_add_array(report, "events") : NULL;
	struct json_object *changes = report ? json_add_array(report, "changes") : NULL;
	const struct episodes *episodes = &answer->episodes;

	for (size_t i = 0; i < episodes->count && (report || i < MOST_EPISODES); i++)
		put_episode(events, &episodes->each[i]);
	if (!report && episodes->count > MOST_EPISODES)
		printf("And %zu more; name a port or a shorter time.\n",
		       episodes->count - MOST_EPISODES);
	if (!report && episodes->count)
		printf("In all, %s:\n", answer->span);
	put(report, "recorded", printed("%s", answer->recording));
	for (size_t i = 0; i < answer->incidents.change_count; i++)
		put_change(changes, &answer->incidents.changes[i]);
	if (!episodes->count)
		put(report, "do", printed("%s", remedy_without_a_fall(answer)));
	put(report, "ticket", ticket_of(answer));
}

static struct interval interval_asked_for(void)
{
	if (options.job && (options.since || options.until))
		misuse("--job brings its own times, so it takes no --since or --until");
	return options.job ? job_interval(options.job) : options_interval_or_a_day();
}

static bool has_a_selected_port(const struct episode *episode)
{
	for (size_t i = 0; i < episode->port_count; i++)
		if (select_name(episode->falls[i]->port))
			return true;
	return false;
}

/* Only now, because it is the other ports that show a fault of the switch. */
static void keep_what_is_selected(struct episodes *episodes, struct incidents *incidents)
{
	size_t kept = 0;

	for (size_t i = 0; i < episodes->count; i++)
		if (has_a_selected_port(&episodes->each[i]))
			episodes->each[kept++] = episodes->each[i];
	episodes->count = kept;

	kept = 0;
	for (size_t i = 0; i < incidents->change_count; i++)
		if (select_name(incidents->changes[i].port))
			incidents->changes[kept++] = incidents->changes[i];
	incidents->change_count = kept;
}

/* A link that was down all along would otherwise be news to every job on its host. */
static void leave_out_earlier_falls(struct incidents *incidents)
{
	while (incidents->fall_count && incidents->falls->began_before) {
		incidents->falls++;
		incidents->fall_count--;
	}
}

static char *recording_of(const struct past *past, s64 gap_us, bool lost_records)
{
	const char *but = lost_records ? ", but some records are lost" : "";
	s64 since_us = past_recorded_since(past);

	if (gap_us == LINKMON_NEVER)
		return printed("throughout%s", but);
	if (since_us)
		return printed("only since %s%s", time_to_second(since_us).text, but);
	return printed("not throughout: nothing was recording at %s", time_to_second(gap_us).text);
}

static void find_out(struct answer *answer)
{
	struct interval interval = interval_asked_for();
	struct past *past = &answer->past;
	s64 gap_us;

	past_read_every_port(past, interval);
	answer->incidents = incidents_gather(past);
	if (options.brief)
		leave_out_earlier_falls(&answer->incidents);
	answer->episodes = explain_episodes(&answer->incidents);
	keep_what_is_selected(&answer->episodes, &answer->incidents);
	answer->span = printed("between %s and %s", time_to_second(interval.since_us).text,
			       time_to_second(min(interval.until_us, past->now.utc_us)).text);
	gap_us = past_first_gap(past);
	answer->is_whole = gap_us == LINKMON_NEVER && !answer->incidents.lost_records;
	answer->recording = recording_of(past, gap_us, answer->incidents.lost_records);
}

static void print_brief(const struct answer *answer, const char *conclusion)
{
	if (answer->episodes.count > 1)
		printf("%s And %zu more.\n", conclusion, answer->episodes.count - 1);
	else if (answer->episodes.count)
		puts(conclusion);
	else if (!answer->is_whole)
		note("no fall is known; recorded: %s", answer->recording);
}

int run_why(void)
{
	struct json_object *report = options.json ? json_report() : NULL;
	char *conclusion __freed = NULL;
	static struct answer answer;

	find_out(&answer);
	conclusion = conclusion_of(&answer);
	if (options.brief) {
		print_brief(&answer, conclusion);
		return 0;
	}
	if (report) {
		json_add_text(report, "conclusion", conclusion);
		json_add_text(report, "since",
			      time_to_microsecond(answer.past.interval.since_us).text);
		json_add_text(report, "until",
			      time_to_microsecond(
				      min(answer.past.interval.until_us, answer.past.now.utc_us))
				      .text);
		json_add(report, "recorded_throughout", json_object_new_boolean(answer.is_whole));
	} else if (!answer.episodes.count) {
		puts(conclusion);
	}
	put_answer(report, &answer);
	if (report)
		json_print(report);
	if (!service_state())
		note("the service is not running, so retries, pause and the peer are not being recorded");
	return 0;
}
