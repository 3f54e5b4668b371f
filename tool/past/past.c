// SPDX-License-Identifier: GPL-2.0
#include "base/select.h"
#include "past/feed.h"
#include "past/journal.h"
#include "past/past.h"
#include "past/renames.h"
#include "past/store_files.h"

/* The kernel log sums up what it left out at most this much later. */
#define SUMMARY_DELAY_US (2 * LINKMON_MINUTE)

/* Adds the files that bear on @interval. Returns the time from which later ones were left out. */
s64 past_add_store(struct loads *loads, struct interval interval)
{
	char *current __freed = store_path(STORE_CURRENT), *alive __freed = store_path(STORE_ALIVE);
	const struct store_file *before = NULL;
	s64 horizon_us = LINKMON_NEVER;
	struct store_files files;
	bool reaches_back = false, reaches_on = false;

	/* First, so that a file that is closed meanwhile is read twice, and not missed. */
	loads_add_file(loads, current, true);
	for_each_load(load, loads)
		for_each_line(line, &load->lines)
			reaches_back |= line->event == LINE_STORE &&
					line->at.utc_us <= interval.since_us;
	loads_add_file(loads, alive, true);

	files = store_files_list();
	for (size_t i = 0; i < files.count; i++) {
		const struct store_file *file = &files.each[i];

		if (file->covers.until_us < interval.since_us) {
			before = file;
		} else if (reaches_on &&
			   file->covers.since_us - SUMMARY_DELAY_US > interval.until_us) {
			horizon_us = min(horizon_us, file->covers.since_us);
		} else {
			loads_add_file(loads, file->path, false);
			reaches_back |= file->covers.since_us <= interval.since_us;
			/* If the interval's own file is gone, the next one's header names the gap. */
			reaches_on |= file->covers.until_us >= interval.until_us;
		}
	}
	/* It tells whether the recording before ended in a crash. */
	if (before && !reaches_back)
		loads_add_file(loads, before->path, false);
	store_files_clear(&files);
	return horizon_us;
}

static void add_running_load(struct past *past, const struct recorder *recorder, bool complete,
			     bool (*is_wanted)(const char *port))
{
	struct text text = {};
	int error = read_file(DEBUGFS_DIR "/events", &text);

	if (!error && !complete)
		error = renames_read_histories(&text, is_wanted);
	if (error && !(error == -EACCES && service_state()))
		module_die_unreadable(error);

	line_add_to(&text, &recorder->started);
	past->now = now();
	if (error && !complete) {
		note("the service's store is not up to date, so records may be missing; root sees them");
	} else {
		line_begin(&text, "-", "alive", past->now);
		text_add(&text, "\n", 1);
	}
	loads_enter(&past->loads, recorder->started.at)->running = true;
	loads_add_text(&past->loads, &text);
}

/* Ends the program if the command line names a port that neither is there nor has lines. */
static void read_ports(struct past *past, struct interval interval,
		       bool (*is_wanted)(const char *port))
{
	bool complete = service_state() == SERVICE_COMPLETE, has_journal = false;
	struct recorder recorder;

	*past = (struct past){ interval, .now = now(), .module_is_loaded = module_is_loaded() };
	if (past->module_is_loaded && select_any())
		free(select_ports().each);

	past->horizon_us = past_add_store(&past->loads, interval);
	if (!complete)
		has_journal = !journal_read(&past->loads, NULL);
	if (recorder_read(&recorder))
		add_running_load(past, &recorder, complete, is_wanted);
	else if (past->module_is_loaded || (!past->loads.count && !has_journal))
		module_die_unreadable(-ENOENT);
	loads_finish(&past->loads);

	for_each_load(load, &past->loads) {
		struct lines *lines = &load->lines;
		size_t kept = 0;

		for_each_line(line, lines)
			if (is_wanted(line->port))
				lines->each[kept++] = *line;
		lines->count = kept;
	}
	select_refuse_unmatched();
}

void past_read(struct past *past, struct interval interval)
{
	read_ports(past, interval, select_name);
}

static bool any_port(const char *port)
{
	/* So that a word which names it counts as matched. */
	select_name(port);
	return true;
}

/* For a caller that needs the others to judge the selected ports. */
void past_read_every_port(struct past *past, struct interval interval)
{
	read_ports(past, interval, any_port);
}

/* Tells the selected ports' lines of one load, those outside the interval too. */
void past_tell(const struct past *past, const struct load *load, struct story *story,
	       const struct listener *listener)
{
	for_each_line(line, &load->lines)
		if (min(line->at.utc_us, load_time(load, line->at)) < past->horizon_us)
			story_take(story, line, listener);
}

/* The first moment of the interval at which nothing is known to have recorded, or LINKMON_NEVER. */
s64 past_first_gap(const struct past *past)
{
	s64 covered_us = past->interval.since_us;

	for_each_load(load, &past->loads)
		if (load_time(load, load->first) <= covered_us)
			covered_us = max(covered_us, load_time(load, load->last));
	return covered_us < min(past->interval.until_us, past->now.utc_us) - LINKMON_MS(1) ?
		       covered_us :
		       LINKMON_NEVER;
}

/* When recording began, if all that it missed of the interval lies before that. Otherwise zero. */
s64 past_recorded_since(const struct past *past)
{
	struct past rest = *past;

	for_each_load(load, &past->loads) {
		if (load_time(load, load->last) < past->interval.since_us)
			continue;
		rest.interval.since_us = load_time(load, load->first);
		return rest.interval.since_us < past->interval.until_us &&
				       past_first_gap(&rest) == LINKMON_NEVER ?
			       rest.interval.since_us :
			       0;
	}
	return 0;
}

/* So that silence is never taken for a quiet link. */
void past_note_coverage(const struct past *past)
{
	s64 since_us = past->interval.since_us;
	s64 until_us = min(past->interval.until_us, past->now.utc_us);
	const struct load *crashed = NULL;
	bool any = false;

	for_each_load(load, &past->loads) {
		s64 start_us = load_time(load, load->first), end_us = load_time(load, load->last);
		bool open_ended = !load->stopped && !load->running;

		if (end_us < since_us)
			crashed = open_ended ? load : NULL;
		if (end_us < since_us || start_us > until_us)
			continue;
		if (!any && since_us && linkmon_to_s(start_us) > linkmon_to_s(since_us))
			note("the start of that interval was not recorded");
		else
			crashed = any ? crashed : NULL;
		note("recorded from %s to %s%s", time_to_second(max(start_us, since_us)).text,
		     time_to_second(min(end_us, until_us)).text,
		     open_ended && end_us < until_us ?
			     ", and perhaps later: no stop was logged, as after a crash" :
			     "");
		any = true;
	}
	if (!any)
		note("nothing was recorded in that interval");
	if (crashed)
		note("an earlier recording ends at %s with no stop, as after a crash; it may have gone on",
		     time_to_second(load_time(crashed, crashed->last)).text);
	if (!past->module_is_loaded)
		note("the module is not loaded, so this is only what was stored");
}
