// SPDX-License-Identifier: GPL-2.0
#include "past/journal.h"
#include "past/past.h"
#include "service/import.h"
#include "service/store.h"

#define IMPORT_FILE "import.tmp"

struct import {
	struct store store;
	const struct load *stored; /* the load, as the store alone has it; or NULL */
	struct lines sorted; /* its lines, by_identity() */
	size_t next; /* the first of its lines that is not yet behind us */
	bool any;
};

/* Not by the device, which a rename changes. */
static int by_identity(const void *left, const void *right)
{
	const struct line *a = left, *b = right;

	if (a->at.uptime_us != b->at.uptime_us)
		return a->at.uptime_us < b->at.uptime_us ? -1 : 1;
	return strcmp(a->rest, b->rest) ?: strcmp(strchrnul(a->port, '/'), strchrnul(b->port, '/'));
}

/* Takes the stored lines up to @line's instant into the story. Returns whether it is among them. */
static bool is_stored(struct import *import, const struct line *line)
{
	const struct lines *lines = &import->stored->lines;

	for (; import->next < lines->count &&
	       lines->each[import->next].at.uptime_us <= line->at.uptime_us;
	     import->next++) {
		story_take(&import->store.story, &lines->each[import->next], NULL);
		if (!import->any && lines->each[import->next].event != LINE_STATE)
			import->store.last = lines->each[import->next].at;
	}
	return bsearch(line, import->sorted.each, import->sorted.count, sizeof(*line), by_identity);
}

static bool adds_nothing(const struct import *import, const struct line *line)
{
	const struct standing *standing = story_find(&import->store.story, line->port);

	if (line->event == LINE_STOPPED)
		return import->stored && import->stored->stopped && !import->any;
	return line->event == LINKMON_EV_SKIPPED && standing &&
	       line_number(line, "last_seq", 0) <= standing->last_seq;
}

/* Writes closed files of their own, so the service goes on with its file meanwhile. */
bool import_load(const struct load *logged, s64 before_uptime_us)
{
	char *leftover __freed = store_path(IMPORT_FILE);
	struct import import = {};
	struct loads stored = {};
	bool written;

	past_add_store(&stored, (struct interval){
					min(logged->first.utc_us, load_time(logged, logged->first)),
					max(logged->first.utc_us, logged->last.utc_us) });
	loads_finish(&stored);
	for_each_load(load, &stored)
		if (load->started.utc_us == logged->started.utc_us)
			import.stored = load;

	if (import.stored && import.stored->lines.count) {
		for_each_line(line, &import.stored->lines)
			*APPEND(import.sorted.each, import.sorted.count) = *line;
		qsort(import.sorted.each, import.sorted.count, sizeof(*import.sorted.each),
		      by_identity);
	}

	unlink(leftover);
	store_open(&import.store, IMPORT_FILE);
	import.store.load = logged->started.utc_us;
	import.store.last = logged->first;
	for_each_line(line, &logged->lines) {
		if (line->at.uptime_us >= before_uptime_us ||
		    (import.sorted.count && is_stored(&import, line)) ||
		    adds_nothing(&import, line))
			continue;
		/* The header must sum up what came before this line. */
		if (!import.any)
			store_begin_file(&import.store);
		import.any = true;
		story_take(&import.store.story, line, NULL);
		store_append(&import.store, line);
	}
	written = !import.any || store_close_file(&import.store);
	store_clear(&import.store);
	lines_clear(&import.sorted);
	loads_clear(&stored);
	return written;
}

/* Of the running load, the service has every record from when it caught up. */
bool import_journal(s64 running_load, s64 caught_up_uptime_us)
{
	struct text bookmark __cleared = {};
	struct loads logged = {};
	int error = journal_read(&logged, &bookmark);
	bool written = !error || error == -ENOENT;

	loads_finish(&logged);
	for_each_load(load, &logged)
		if (load->lines.count)
			written &= import_load(load, load->started.utc_us == running_load ?
							     caught_up_uptime_us :
							     LINKMON_NEVER);
	loads_clear(&logged);
	return written && !journal_keep_bookmark(&bookmark);
}
