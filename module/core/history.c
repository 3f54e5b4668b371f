// SPDX-License-Identifier: GPL-2.0
#include <linux/build_bug.h>
#include <linux/string.h>

#include "history.h"

static_assert(sizeof(struct linkmon_record) <= 64);

/* An event that came during a reading is dealt with after it, so it may seem this much older. */
#define OVERLAP_US LINKMON_SEC(1)

static struct linkmon_record *slot(const struct linkmon_history *history, u64 seq)
{
	u32 index;

	div_u64_rem(seq, history->capacity, &index);
	return &history->ring[index];
}

/* Returns the new record, for the caller to fill in. */
struct linkmon_record *linkmon_history_append(struct linkmon_history *history,
					      enum linkmon_event event, struct linkmon_time at)
{
	struct linkmon_record *record = slot(history, history->newest_seq);

	/* Keep the times rising with the records, so that sort(1) leaves them in order. */
	if (history->length && record->at.uptime_us >= at.uptime_us &&
	    record->at.uptime_us - at.uptime_us < OVERLAP_US)
		at = (struct linkmon_time){ record->at.uptime_us + 1, record->at.utc_us + 1 };

	if (history->length < history->capacity)
		history->length++;
	record = slot(history, ++history->newest_seq);
	memset(record, 0, sizeof(*record));
	record->event = event;
	record->at = at;
	return record;
}

/* @seq must lie between the oldest and the newest. */
const struct linkmon_record *linkmon_history_get(const struct linkmon_history *history, u64 seq)
{
	return slot(history, seq);
}

/* Copies as many of the newest records as @to has room for. */
void linkmon_history_copy(struct linkmon_history *to, const struct linkmon_history *from)
{
	u64 seq;

	to->newest_seq = from->newest_seq;
	to->length = min(from->length, to->capacity);
	for (seq = linkmon_history_oldest(to); seq <= to->newest_seq; seq++)
		*slot(to, seq) = *slot(from, seq);
}
