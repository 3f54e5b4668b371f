/* SPDX-License-Identifier: GPL-2.0 */
/* Puts falls and changes into words. Each text is the caller's to free, and NULL if there is nothing to say. */
#ifndef TOOL_EXPLAIN_H
#define TOOL_EXPLAIN_H

#include "past/incidents.h"

/* The falls of one port, or of several that fell together. */
struct episode {
	char *ports;
	size_t port_count;
	s64 first_us;
	u64 times;
	const struct fall *
		*falls; /* one for each port, of the last time that firmware gave a reason for */
};

struct episodes {
	struct episode *each;
	size_t count;
};

struct episodes explain_episodes(const struct incidents *incidents);
const char *explain_class(const struct episode *episode);
bool explain_was_ordered(const struct episode *episode);
char *explain_conclusion(const struct episode *episode);
char *explain_before(const struct fall *fall);
char *explain_after(const struct fall *fall);
char *explain_cable(const struct fall *fall);
char *explain_remedy(const struct episode *episode);
char *explain_for_a_ticket(const struct episode *episode);
char *explain_change(const struct change *change);

#endif
