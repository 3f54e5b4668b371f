// SPDX-License-Identifier: GPL-2.0
#include "core/model/history.h"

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
					      enum linkmon_event event, struct linkmon_time at,
					      u32 within_ms)
{
	struct linkmon_record *record = slot(history, history->newest_seq);
	s64 early_us = history->length ? record->at.uptime_us - at.uptime_us : -1;

	/* Keep the times rising with the records, so that sort(1) leaves them in order. */
	if (early_us >= 0 && early_us < OVERLAP_US) {
		at = (struct linkmon_time){ record->at.uptime_us + 1, record->at.utc_us + 1 };
		if (early_us >= LINKMON_MS(1))
			within_ms = min_t(u64, within_ms + linkmon_to_ms(early_us) + 1, U32_MAX);
	}

	if (history->length < history->capacity)
		history->length++;
	record = slot(history, ++history->newest_seq);
	memset(record, 0, sizeof(*record));
	record->event = event;
	record->at = at;
	record->within_ms = within_ms;
	return record;
}

/* Gives @note to the newest record. Records that had the oldest note are left without. */
void linkmon_history_add_note(struct linkmon_history *history, const union linkmon_note *note)
{
	u8 place = history->newest_note;
	u64 seq;

	if (!place || memcmp(&history->notes[place - 1], note, sizeof(*note))) {
		place = place % LINKMON_NOTES + 1;
		for (seq = linkmon_history_oldest(history); seq < history->newest_seq; seq++)
			if (slot(history, seq)->note == place)
				slot(history, seq)->note = 0;
		history->notes[place - 1] = *note;
		history->newest_note = place;
	}
	slot(history, history->newest_seq)->note = place;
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
	to->newest_note = from->newest_note;
	if (from->newest_note)
		memcpy(to->notes, from->notes, LINKMON_NOTES * sizeof(*to->notes));
	to->length = min(from->length, to->capacity);
	for (seq = linkmon_history_oldest(to); seq <= to->newest_seq; seq++)
		*slot(to, seq) = *slot(from, seq);
}
