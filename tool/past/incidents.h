/* SPDX-License-Identifier: GPL-2.0 */
/* What happened in an interval, gathered from its lines: each fall with its evidence, and what else changed. */
#ifndef TOOL_INCIDENTS_H
#define TOOL_INCIDENTS_H

#include "core/decode/cause.h"
#include "past/past.h"

/* A loss of a link or of a bond's member, a crash, or a removal. */
struct fall {
	char *port;
	const struct load *load;
	s64 us;
	s64 back_us; /* when it was ACTIVE again, or zero */
	u64 count;
	int event;
	bool began_before; /* the interval, and lasted into it */
	bool had_a_bad_signal;
	/* Copies of the lines' keys, or NULL. */
	char *own, *reason, *link_up, *active, *peer;
	char *next_cable; /* the port's last cable, if that came after the fall */
	u64 seq;
	unsigned int attempts;
};

struct sum {
	char *key;
	u64 value;
};

/* The lines of one event on one port. */
struct change {
	char *port;
	int event;
	s64 first_us, last_us;
	unsigned int lines;
	char *last; /* its keys */
	struct sum *sums;
	size_t sum_count;
};

struct incidents {
	struct fall *falls; /* in order of time */
	size_t fall_count;
	struct change *changes;
	size_t change_count;
	bool lost_records;
};

struct incidents incidents_gather(const struct past *past);

/* A line that has only @keys, to look them up in. */
static inline struct line keys_of(const char *keys)
{
	return (struct line){ .rest = keys ?: "" };
}

#endif
