/* SPDX-License-Identifier: GPL-2.0 */
/* The newest records of every port and of the host, in order of writing. */
#ifndef LINKMON_MODEL_STREAM_H
#define LINKMON_MODEL_STREAM_H

#include "core/base/identity.h"
#include "core/model/history.h"

struct linkmon_stream_entry {
	struct linkmon_record record;
	union linkmon_note note;
	u64 seq;
	char device[LINKMON_NAME_SIZE]; /* as it was called then */
	u32 port; /* zero for the host */
	u8 layer;
};

/* A reader keeps its own place: the number of entries that lie before the next one it wants. */
struct linkmon_stream {
	struct linkmon_stream_entry *ring;
	u32 capacity;
	u64 written;
};

static inline u64 linkmon_stream_start(const struct linkmon_stream *stream)
{
	return stream->written - min_t(u64, stream->written, stream->capacity);
}

void linkmon_stream_add(struct linkmon_stream *stream, const struct linkmon_identity *id, u64 seq,
			const struct linkmon_record *record, const union linkmon_note *note);
bool linkmon_stream_next(const struct linkmon_stream *stream, u64 *place,
			 struct linkmon_stream_entry *entry);

#endif
