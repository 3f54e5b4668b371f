/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Ties firmware's reason to the drop that it belongs to. Firmware keeps only that of its last fall,
 * and a port that leaves ACTIVE but keeps its signal has none. So a reason is given only when
 * firmware has counted exactly as many falls as we have recorded, since both last agreed.
 */
#ifndef LINKMON_TRACK_REASON_H
#define LINKMON_TRACK_REASON_H

#include "core/track/writer.h"

struct linkmon_reason {
	/* When both last agreed. */
	bool in_step;
	u64 falls;
	u64 drops;
	s64 last_drop_us;
	/* Of the last drop. */
	enum {
		LINKMON_REASON_SETTLED,
		LINKMON_REASON_AWAITED,
		LINKMON_REASON_AWAITS_PEER, /* whose own comes when the link is back */
	} stage;
	struct linkmon_record record;
	struct linkmon_cable cable;
};

void linkmon_reason_note_drop(struct linkmon_reason *reason, struct linkmon_status *status, u64 seq,
			      s64 at_us);
bool linkmon_reason_is_awaited(const struct linkmon_reason *reason,
			       const struct linkmon_status *status);
bool linkmon_reason_needs_count(const struct linkmon_reason *reason,
				const struct linkmon_status *status);
bool linkmon_reason_take(struct linkmon_reason *reason, struct linkmon_status *status,
			 struct linkmon_writer *writer, struct linkmon_cause cause, u64 falls,
			 bool events_wait);

#endif
