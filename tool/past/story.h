/* SPDX-License-Identifier: GPL-2.0 */
/* What one load's lines have come to so far, for each port and for the host. */
#ifndef TOOL_STORY_H
#define TOOL_STORY_H

#include "core/decode/state.h"
#include "core/model/finding.h"
#include "past/line.h"

struct standing {
	char *port;
	struct linkmon_time last; /* the latest of its lines' times */
	u64 last_seq;
	s64 since_utc_us; /* when the state began; zero if that is not known */
	u64 drops;
	bool drops_known;
	u8 state;
	u8 verdict;
	u32 findings;
	char raw_ber[12]; /* of its last "signal" line */
	char *peer; /* the keys of its last "peer" line, or NULL */
	s64 survey_us; /* the uptime of its last line from the service */
	void *listener_s; /* for whoever listens */
};

struct story {
	void *by_port; /* of tsearch() */
	struct standing **each;
	size_t count;
};

/* Hears each line once, and a "skipped" line for each gap. The line does not outlast the call. */
struct listener {
	void (*hear)(void *context, const struct line *line, const struct standing *before,
		     struct standing *after);
	void *context;
};

struct standing *story_find(const struct story *story, const char *port);
void story_take(struct story *story, const struct line *line, const struct listener *listener);
void story_take_in_order(struct story *story, const struct line *line,
			 const struct listener *listener);
void story_clear(struct story *story);

void standing_add_to(struct text *text, const struct standing *standing, struct linkmon_time at);

#endif
