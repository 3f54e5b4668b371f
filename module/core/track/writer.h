/* SPDX-License-Identifier: GPL-2.0 */
/* Writes a port's records, and keeps the repetitive ones from evicting the rest. */
#ifndef LINKMON_TRACK_WRITER_H
#define LINKMON_TRACK_WRITER_H

#include "core/model/history.h"
#include "core/model/status.h"

/* When the news of a change reached us, and how long it could have gone unseen. */
struct linkmon_moment {
	struct linkmon_time at;
	u32 within_ms;
};

struct linkmon_writer {
	struct linkmon_history history;
	struct linkmon_time added; /* while the "added" record waits for a first reading */
	u32 alarms; /* these two are as last recorded */
	u8 verdict;
	struct linkmon_repeats {
		u8 phys;
		u8 failing;
	} since_active;
};

struct linkmon_record *linkmon_write_at(struct linkmon_writer *writer,
					const struct linkmon_status *status,
					enum linkmon_event event, struct linkmon_moment when);
struct linkmon_record *linkmon_write(struct linkmon_writer *writer,
				     const struct linkmon_status *status, enum linkmon_event event);
struct linkmon_record *linkmon_write_request(struct linkmon_writer *writer,
					     const struct linkmon_status *status,
					     enum linkmon_event event, const u32 *uid);
void linkmon_write_phys(struct linkmon_writer *writer, const struct linkmon_status *status,
			struct linkmon_moment when);
void linkmon_write_health(struct linkmon_writer *writer, const struct linkmon_status *status);
void linkmon_write_added(struct linkmon_writer *writer, const struct linkmon_status *status);

/* The next linkmon_write_added() says that recording began now, unless one is waiting already. */
static inline void linkmon_writer_begin(struct linkmon_writer *writer, struct linkmon_time now)
{
	if (!writer->added.uptime_us)
		writer->added = now;
}

#endif
