/* SPDX-License-Identifier: GPL-2.0 */
/* Lines from any source, sorted into the module's loads. */
#ifndef TOOL_LOADS_H
#define TOOL_LOADS_H

#include "past/line.h"

struct load {
	struct linkmon_time started; /* its time of day is what the load is known by */
	struct lines lines;
	struct linkmon_time first; /* these three after loads_finish() */
	struct linkmon_time last;
	bool stopped;
	bool running;
};

struct loads {
	struct load *each;
	size_t count;
	size_t present; /* the load that lines are going to, plus one */
	char **texts; /* that the lines point into */
	size_t text_count;
};

#define for_each_load(load, loads)                           \
	for (typeof((loads)->each + 0) load = (loads)->each; \
	     load != (loads)->each + (loads)->count; load++)

/* By the clock as it was at the load's end, which a step since has probably put right. */
static inline s64 load_time(const struct load *load, struct linkmon_time at)
{
	return at.uptime_us + load->last.utc_us - load->last.uptime_us;
}

struct load *loads_enter(struct loads *loads, struct linkmon_time started);
size_t loads_add_text(struct loads *loads, struct text *text);
void loads_add_file(struct loads *loads, const char *path, bool being_written);
void loads_finish(struct loads *loads);
void loads_clear(struct loads *loads);

#endif
