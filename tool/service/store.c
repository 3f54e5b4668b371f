// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <sys/stat.h>

#include "service/store.h"

/* A query reads at least one whole file, so they are small. */
#define FILE_BYTES (128 << 10)
#define STORE_BYTES (256 << 20)
#define STORE_AGE_US (400 * LINKMON_DAY)

/* What is kept while the disk is full. Past it lines are lost, and readers name the gap. */
#define PENDING_BYTES (4 << 20)

/* A step of the clock gives the earlier lines a second time, and the file must cover both. */
static void cover(struct store *store, struct linkmon_time at)
{
	struct interval *covers = &store->covers;

	if (!covers->until_us)
		*covers = (struct interval){ at.utc_us, at.utc_us };
	store->first_uptime_us = min_not_zero(store->first_uptime_us, at.uptime_us);
	covers->since_us =
		min(covers->since_us, at.utc_us - (at.uptime_us - store->first_uptime_us));
	covers->until_us = max(covers->until_us, at.utc_us);
	if (at.uptime_us >= store->last.uptime_us)
		store->last = at;
}

static void add_line_of_load(struct text *text, const char *word, s64 load, struct linkmon_time at)
{
	line_begin(text, "-", word, at);
	text_printf(text, " format=%d load=%s\n", STORE_FORMAT, time_in_utc(load).text);
}

static void add_header(struct store *store, struct text *text)
{
	size_t start = text->length;

	add_line_of_load(text, "store", store->load, store->last);
	/* At the time of the port's last record, so that it sorts into place. */
	for (size_t i = 0; i < store->story.count; i++)
		if (store->story.each[i]->port[0])
			standing_add_to(text, store->story.each[i], store->story.each[i]->last);
	store->limit = max_t(off_t, FILE_BYTES, 4 * (text->length - start));
	cover(store, store->last);
}

static void enter_load(struct store *store, s64 load, struct linkmon_time at)
{
	story_clear(&store->story);
	store->load = load;
	store->last = at;
	store->first_uptime_us = 0;
}

static void cut_torn_line(struct store *store, struct text *text)
{
	const char *newline = text->length ? memrchr(text->bytes, '\n', text->length) : NULL;

	store->size = newline ? newline + 1 - text->bytes : 0;
	if (store->size < text->length && !truncate(store->path, store->size))
		note("%s ended in a torn line, which is now removed", store->path);
}

/* Carries on with the file of that @name, if there is one. */
void store_open(struct store *store, const char *name)
{
	struct text text __cleared = {};
	struct lines lines = {};
	struct stat file;

	*store = (struct store){ .path = store_path(name), .limit = FILE_BYTES };
	/* The end of a read that failed is not the end of the file. */
	if (!read_file(store->path, &text))
		cut_torn_line(store, &text);
	else if (!stat(store->path, &file))
		store->size = file.st_size;
	lines_parse(&lines, &text);
	for_each_line(line, &lines) {
		if (line->event == LINE_STORE && line_time(line, "load") != store->load)
			enter_load(store, line_time(line, "load"), line->at);
		if (line->event != LINE_STATE)
			cover(store, line->at);
		story_take_in_order(&store->story, line, NULL);
	}
	lines_clear(&lines);
}

/* By its path each time, because someone may have deleted or replaced the file. */
static int write_pending(struct store *store)
{
	int fd __closed =
		make_directory(store_dir) ?:
			open(store->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644);
	struct text *pending = &store->pending;
	struct stat status;

	if (fd < 0 || fstat(fd, &status))
		return -errno;
	if (store->size && !status.st_size) {
		struct text whole = {};

		add_header(store, &whole);
		text_add(&whole, pending->bytes, pending->length);
		text_clear(pending);
		*pending = whole;
	}
	for (store->size = status.st_size; pending->length; store->unsynced = true) {
		ssize_t written = write(fd, pending->bytes, pending->length);

		if (written < 0)
			return -errno;
		store->size += written;
		pending->length -= written;
		memmove(pending->bytes, pending->bytes + written, pending->length);
	}
	text_clear(pending);
	return 0;
}

/* Returns whether all is written. What is not is kept for the next try. */
bool store_flush(struct store *store)
{
	return !store->pending.length ||
	       succeeded(&store->trouble, write_pending(store), "write", store->path);
}

void store_sync(struct store *store)
{
	int fd __closed = store->unsynced ? open(store->path, O_WRONLY | O_CLOEXEC) : -1;

	if (fd >= 0)
		fdatasync(fd);
	store->unsynced = false;
}

/* Returns false if the file has to stay open. */
bool store_close_file(struct store *store)
{
	if (!store_flush(store))
		return false;
	store_sync(store);
	if (store->size && store_files_add(store->path, store->covers))
		return false;
	store->size = 0;
	store->covers = (struct interval){};
	store->first_uptime_us = 0;
	store_files_trim(STORE_BYTES, 0);
	return true;
}

/* After a crash, the file of signs of life knows best how long the last load went on. */
static void take_in_last_sign_of_life(struct store *store)
{
	char *path __freed = store_path(STORE_ALIVE);
	char *text __freed = first_line_of("%s", path);
	struct line alive;

	if (text && line_parse(&alive, text) && line_time(&alive, "load") == store->load &&
	    alive.at.uptime_us > store->last.uptime_us)
		store_append(store, &alive);
}

void store_begin_file(struct store *store)
{
	add_header(store, &store->pending);
}

void store_begin_load(struct store *store, s64 load, struct linkmon_time at)
{
	take_in_last_sign_of_life(store);
	store_close_file(store);
	enter_load(store, load, at);
	store_begin_file(store);
}

void store_append(struct store *store, const struct line *line)
{
	if (store->pending.length > PENDING_BYTES)
		return;
	line_add_to(&store->pending, line);
	cover(store, line->at);
	if (store->size + store->pending.length > store->limit && !store->trouble.reported &&
	    store_close_file(store))
		store_begin_file(store);
}

/* A line of the store's own. */
void store_mark(struct store *store, const char *word, struct linkmon_time at)
{
	add_line_of_load(&store->pending, word, store->load, at);
	cover(store, at);
}

void store_say_alive(struct store *store, struct linkmon_time at)
{
	char *path __freed = store_path(STORE_ALIVE);
	struct text text __cleared = {};

	add_line_of_load(&text, "alive", store->load, at);
	/* It vouches for the lines before it. A full disk is reported when one of those is lost. */
	store_sync(store);
	if (!store->pending.length)
		replace_file(path, &text, 0644, true);
}

void store_expire(s64 now_utc_us)
{
	store_files_trim(STORE_BYTES, now_utc_us - STORE_AGE_US);
}

void store_clear(struct store *store)
{
	story_clear(&store->story);
	text_clear(&store->pending);
	free(store->path);
}
