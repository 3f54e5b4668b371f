// SPDX-License-Identifier: GPL-2.0
#include "past/loads.h"
#include "past/renames.h"
#include "past/store_files.h"

/* Makes that load the one that lines go to. The store's headers do not know its uptime. */
struct load *loads_enter(struct loads *loads, struct linkmon_time started)
{
	struct load *load = NULL;

	for_each_load(known, loads)
		if (known->started.utc_us == started.utc_us)
			load = known;
	load = load ?: APPEND(loads->each, loads->count);
	load->started.utc_us = started.utc_us;
	load->started.uptime_us = started.uptime_us ?: load->started.uptime_us;
	loads->present = load - loads->each + 1;
	return load;
}

static struct load *load_of(struct loads *loads, const struct line *line)
{
	struct load *present = loads->present ? &loads->each[loads->present - 1] : NULL;
	s64 named = line->seq ? -1 : line_time(line, "load");

	if (named >= 0)
		return loads_enter(loads, (struct linkmon_time){ .utc_us = named });
	if (line->event == LINE_STARTED || !present)
		return loads_enter(loads, (struct linkmon_time){ line->event == LINE_STARTED ?
									 line->at.uptime_us :
									 0,
								 line->at.utc_us });
	if (line->at.uptime_us >= present->started.uptime_us)
		return present;

	/* What 1.0.0 copied to the journal as it stopped can come after the next load's start. */
	if (line->at.utc_us < present->started.utc_us && present != loads->each)
		return present - 1;
	/* Another boot, whose "started" is lost. */
	return loads_enter(loads, (struct linkmon_time){ .utc_us = line->at.utc_us });
}

/* Takes @text over. Returns how many of its lines were of no use. */
size_t loads_add_text(struct loads *loads, struct text *text)
{
	struct lines lines = {};
	size_t useless = lines_parse(&lines, text);
	bool readable = true;

	for_each_line(line, &lines) {
		struct load *load;

		if (line->event == LINE_STORE)
			readable = line_number(line, "format", 0) == STORE_FORMAT;
		useless += !readable;
		if (!readable)
			continue;
		load = load_of(loads, line);
		*APPEND(load->lines.each, load->lines.count) = *line;
	}
	lines_clear(&lines);
	*APPEND(loads->texts, loads->text_count) = text->bytes;
	*text = (struct text){};
	return useless;
}

/* A file that has gone meanwhile is no error. */
void loads_add_file(struct loads *loads, const char *path, bool being_written)
{
	struct text text = {};
	int error = read_file(path, &text);
	size_t useless = !being_written && text.length && text.bytes[text.length - 1] != '\n';

	loads->present = 0;
	useless += loads_add_text(loads, &text);
	if (error && error != -ENOENT)
		note("cannot read %s: %s", path, strerror(-error));
	if (useless)
		note("%s: left out %zu damaged or unknown %s", path, useless,
		     useless == 1 ? "line" : "lines");
}

static void measure(struct load *load)
{
	bool any = false;

	for_each_line(line, &load->lines) {
		if (line->event == LINE_STATE)
			continue;
		load->first = any ? load->first : line->at;
		load->last = line->at;
		load->stopped = line->event == LINE_STOPPED;
		any = true;
	}
}

static int by_time(const void *left, const void *right)
{
	const struct load *a = left, *b = right;

	if (a->running != b->running)
		return a->running - b->running;
	return (load_time(a, a->first) > load_time(b, b->first)) -
	       (load_time(a, a->first) < load_time(b, b->first));
}

/* Puts everything in order. Some lines may still be there twice. */
void loads_finish(struct loads *loads)
{
	for_each_load(load, loads) {
		lines_sort(&load->lines);
		renames_resolve(&load->lines, LINKMON_NEVER);
		measure(load);
		lines_keep_each_port_s_order(&load->lines);
	}
	if (loads->count)
		qsort(loads->each, loads->count, sizeof(*loads->each), by_time);
	loads->present = 0;
}

void loads_clear(struct loads *loads)
{
	for_each_load(load, loads)
		lines_clear(&load->lines);
	while (loads->text_count)
		free(loads->texts[--loads->text_count]);
	free(loads->texts);
	free(loads->each);
	*loads = (struct loads){};
}
