/* SPDX-License-Identifier: GPL-2.0 */
/* A line of records, from the module, the store or the journal. */
#ifndef TOOL_LINE_H
#define TOOL_LINE_H

#include "base/system.h"
#include "core/model/event.h"

/* These go on from enum linkmon_event, for the lines that the module's histories do not have. */
enum {
	LINE_STARTED = LINKMON_EVENTS,
	LINE_STOPPED,
	LINE_STORE, /* begins a file of the store, and names the load */
	LINE_STATE, /* what a port's earlier records came to */
	LINE_ALIVE, /* recording went on at least until then */
	/* What the service learns by itself. */
	LINE_PEER,
	LINE_TRANSPORT,
	LINE_PAUSE,
	LINE_OTHER, /* of a later release */
};

/* Points into the text that it was parsed from. */
struct line {
	const char *port; /* "-" for the host */
	const char *rest; /* the event and its keys */
	struct linkmon_time at;
	u64 seq; /* zero if it is no record */
	int event;
};

struct lines {
	struct line *each;
	size_t count;
};

#define for_each_line(line, lines)                           \
	for (typeof((lines)->each + 0) line = (lines)->each; \
	     line != (lines)->each + (lines)->count; line++)

bool line_parse(struct line *line, char *text);
size_t lines_parse(struct lines *lines, struct text *text);
void lines_sort(struct lines *lines);
void lines_keep_each_port_s_order(struct lines *lines);
void lines_clear(struct lines *lines);

bool line_is_the_host_s(const struct line *line);
bool line_is_the_survey_s(const struct line *line);
bool line_is_a_loss(const struct line *line);
const char *line_find(const struct line *line, const char *key);
char *line_value(const struct line *line, const char *key);
char *line_text(const struct line *line, const char *key);
void line_add_key(struct text *text, const char *key, const char *outside_text);
u64 line_number(const struct line *line, const char *key, u64 if_absent);
s64 line_time(const struct line *line, const char *key);
char *line_old_port(const struct line *line);

void line_add_to(struct text *text, const struct line *line);
void line_begin(struct text *text, const char *port, const char *word, struct linkmon_time at);

#endif
