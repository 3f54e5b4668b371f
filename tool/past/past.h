/* SPDX-License-Identifier: GPL-2.0 */
/* All that is known of an interval, from the store, the module and the journal. */
#ifndef TOOL_PAST_H
#define TOOL_PAST_H

#include "base/times.h"
#include "past/loads.h"
#include "past/story.h"

struct past {
	struct interval interval;
	struct loads loads;
	struct linkmon_time now;
	s64 horizon_us; /* files that begin after it were not read */
	bool module_is_loaded;
};

s64 past_add_store(struct loads *loads, struct interval interval);
void past_read_every_port(struct past *past, struct interval interval);
void past_read(struct past *past, struct interval interval);
void past_tell(const struct past *past, const struct load *load, struct story *story,
	       const struct listener *listener);
s64 past_first_gap(const struct past *past);
s64 past_recorded_since(const struct past *past);
void past_note_coverage(const struct past *past);

#endif
