/* SPDX-License-Identifier: GPL-2.0 */
/* Turns rises of the error counters into records, and on a steady link into evidence. */
#ifndef LINKMON_TRACK_ERRORS_H
#define LINKMON_TRACK_ERRORS_H

#include "core/base/budget.h"
#include "core/track/recent.h"
#include "core/track/writer.h"

struct linkmon_errors {
	bool was_active; /* when the counters were last read */
	bool fell; /* since then */

	/* What the link did between the last two reads. */
	enum {
		LINKMON_NO_LINK,
		LINKMON_AROUND_DROP,
		LINKMON_STEADY,
	} stretch;
	/* Kept when the port is out of sight. */
	struct linkmon_budget records;
	u32 unrecorded[LINKMON_RECORDED_COUNTERS];
};

bool linkmon_errors_readable(const struct linkmon_status *status);
void linkmon_errors_take(struct linkmon_errors *errors, struct linkmon_status *status,
			 struct linkmon_writer *writer, struct linkmon_windows *windows,
			 const u32 *rise, bool falling);
void linkmon_errors_take_wide(struct linkmon_errors *errors, struct linkmon_status *status,
			      struct linkmon_writer *writer, struct linkmon_windows *windows,
			      const u32 *rise);
void linkmon_errors_note_fall(struct linkmon_errors *errors, struct linkmon_status *status);
void linkmon_errors_unread(struct linkmon_errors *errors, struct linkmon_status *status);

#endif
