// SPDX-License-Identifier: GPL-2.0
#include "core/model/stream.h"

static struct linkmon_stream_entry *slot(const struct linkmon_stream *stream, u64 place)
{
	u32 index;

	div_u64_rem(place, stream->capacity, &index);
	return &stream->ring[index];
}

/* The host has no @id. */
void linkmon_stream_add(struct linkmon_stream *stream, const struct linkmon_identity *id, u64 seq,
			const struct linkmon_record *record, const union linkmon_note *note)
{
	struct linkmon_stream_entry *entry = slot(stream, stream->written++);

	*entry = (struct linkmon_stream_entry){ .record = *record, .seq = seq };
	if (note)
		entry->note = *note;
	if (!id)
		return;
	strscpy(entry->device, id->device, sizeof(entry->device));
	entry->port = id->port;
	entry->layer = id->layer;
}

/* Returns false at the end. A reader that fell behind first gets a count of what it lost. */
bool linkmon_stream_next(const struct linkmon_stream *stream, u64 *place,
			 struct linkmon_stream_entry *entry)
{
	u64 start = linkmon_stream_start(stream);

	if (*place == stream->written)
		return false;
	if (*place >= start) {
		*entry = *slot(stream, (*place)++);
		return true;
	}
	*entry = (struct linkmon_stream_entry){ .record.event = LINKMON_EV_SKIPPED };
	entry->record.at = slot(stream, start)->record.at;
	entry->record.numbers[0] = start - *place;
	*place = start;
	return true;
}
