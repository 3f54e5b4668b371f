// SPDX-License-Identifier: GPL-2.0
#include "base/json.h"
#include "base/select.h"
#include "commands/commands.h"
#include "past/follow.h"
#include "past/past.h"

struct printer {
	struct interval interval;
	const struct load *load;
	struct story story;
	bool begun; /* the load's lines have reached the interval */
};

static void print_json(const struct line *line)
{
	char *keys __freed = must(strdup(line->rest)), *rest = keys, *value;
	struct json_object *record = json_report();

	json_add_text(record, "time", time_to_microsecond(line->at.utc_us).text);
	json_add_text(record, "port", line_is_the_host_s(line) ? NULL : line->port);
	json_add_text(record, "event", strsep(&rest, " "));
	while ((value = strsep(&rest, " "))) {
		const char *key = strsep(&value, "=");

		if (value)
			json_add_record_key(record,
					    line->event == LINE_PEER && !strcmp(key, "port") ?
						    "peer_port" :
						    key,
					    value, line->event == LINE_TRANSPORT);
	}
	json_print(record);
}

static void print_line(const struct line *line)
{
	if (options.json)
		print_json(line);
	else
		printf("%s %s %s\n", time_to_microsecond(line->at.utc_us).text, line->port,
		       line->rest);
}

/* A spare port that has never had a link is not worth a line, unless someone asks about it. */
static bool is_in_trouble(const struct standing *standing)
{
	if (!standing->last_seq || !strcmp(standing->port, "-"))
		return false;
	return standing->findings ||
	       (standing->state != LINKMON_ACTIVE && (select_any() || standing->drops));
}

/* A link that was down before the interval began may have no record in it. */
static void print_state(const struct printer *printer, const struct standing *standing)
{
	const struct load *load = printer->load;
	struct linkmon_time at = { .utc_us = printer->interval.since_us };
	struct text text __cleared = {};
	struct line line;

	if (!is_in_trouble(standing))
		return;
	at.uptime_us = at.utc_us - (load->last.utc_us - load->last.uptime_us);
	standing_add_to(&text, standing, at);
	text.bytes[text.length - 1] = '\0';
	if (line_parse(&line, text.bytes))
		print_line(&line);
}

/* The story has already taken the line that @before's port has in the interval, if any. */
static void begin(struct printer *printer, const struct standing *before)
{
	const struct load *load = printer->load;

	if (printer->begun || load_time(load, load->last) < printer->interval.since_us)
		return;
	printer->begun = true;
	for (size_t i = 0; i < printer->story.count; i++) {
		const struct standing *standing = printer->story.each[i];

		print_state(printer, before && before->port == standing->port ? before : standing);
	}
}

static bool contains(struct interval interval, s64 us)
{
	return us >= interval.since_us && us <= interval.until_us;
}

static void hear_past(void *context, const struct line *line, const struct standing *before,
		      struct standing *after)
{
	struct printer *printer = context;
	const struct load *load = printer->load;
	struct interval interval = printer->interval;
	s64 us = load_time(load, line->at);
	bool hides_part = line->event == LINKMON_EV_SKIPPED && us >= interval.since_us &&
			  load_time(load, before->last_seq ? before->last : load->first) <=
				  interval.until_us;

	if (us >= interval.since_us)
		begin(printer, before);
	if (line->event != LINE_STATE &&
	    (contains(interval, us) || contains(interval, line->at.utc_us) || hides_part))
		print_line(line);
}

static void hear_news(void *unused, const struct line *line, const struct standing *before,
		      struct standing *after)
{
	char *old_port __freed = line->event == LINKMON_EV_RENAMED ? line_old_port(line) : NULL;
	bool selected = select_name(line->port);

	if (selected && line->event != LINE_STATE)
		print_line(line);
	/* Rather than fall silent. */
	if (!selected && old_port && before->listener_s) {
		note("%s is now called %s", old_port, line->port);
		exit(EXIT_MISUSE);
	}
	after->listener_s = selected ? after : NULL;
}

static __noreturn void follow(struct printer *printer)
{
	for (size_t i = 0; i < printer->story.count; i++)
		printer->story.each[i]->listener_s = printer->story.each[i];
	follow_news(&printer->story, printer->load ? printer->load->started.utc_us : 0,
		    &(struct listener){ hear_news });
}

int run_history(void)
{
	struct printer printer = { options_interval() };
	struct past past;

	if (options.follow && options.until)
		misuse("--follow has no end, so it takes no --until");
	past_read(&past, printer.interval);
	past_note_coverage(&past);
	for_each_load(load, &past.loads) {
		story_clear(&printer.story);
		printer.load = load;
		printer.begun = false;
		past_tell(&past, load, &printer.story, &(struct listener){ hear_past, &printer });
		begin(&printer, NULL);
	}
	if (options.follow)
		follow(&printer);
	story_clear(&printer.story);
	loads_clear(&past.loads);
	return 0;
}
