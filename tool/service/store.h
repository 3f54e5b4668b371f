/* SPDX-License-Identifier: GPL-2.0 */
/* Writes lines to the store. Each file begins with what the earlier ones came to. */
#ifndef TOOL_STORE_H
#define TOOL_STORE_H

#include "past/store_files.h"
#include "past/story.h"

struct store {
	char *path; /* of the open file */
	s64 load; /* the time of its "started"; zero before the first */
	struct story story; /* the caller takes each line into it before appending it */
	struct linkmon_time last; /* the latest line of the load */

	/* Of the open file. */
	struct interval covers;
	s64 first_uptime_us;
	off_t size;
	off_t limit;
	struct text pending;
	bool unsynced;
	struct trouble trouble;
};

void store_open(struct store *store, const char *name);
void store_begin_file(struct store *store);
void store_begin_load(struct store *store, s64 load, struct linkmon_time at);
void store_append(struct store *store, const struct line *line);
void store_mark(struct store *store, const char *word, struct linkmon_time at);
bool store_flush(struct store *store);
void store_sync(struct store *store);
void store_say_alive(struct store *store, struct linkmon_time at);
void store_expire(s64 now_utc_us);
bool store_close_file(struct store *store);
void store_clear(struct store *store);

#endif
