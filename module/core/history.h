/* SPDX-License-Identifier: GPL-2.0 */
/* A port's records, and the ring that keeps the newest. */
#ifndef LINKMON_CORE_HISTORY_H
#define LINKMON_CORE_HISTORY_H

#include "clock.h"
#include "counters.h"
#include "rate.h"

enum linkmon_event {
	LINKMON_EV_ADDED,
	LINKMON_EV_REMOVED,
	LINKMON_EV_RENAMED,
	LINKMON_EV_DOWN,
	LINKMON_EV_PHYS,
	LINKMON_EV_LINK_UP,
	LINKMON_EV_ARMED,
	LINKMON_EV_ACTIVE,
	LINKMON_EV_RATE,
	LINKMON_EV_LID,
	LINKMON_EV_SM,
	LINKMON_EV_PKEY,
	LINKMON_EV_BOND,
	LINKMON_EV_FATAL,
	LINKMON_EV_ERRORS,
	LINKMON_EV_HEALTH,
	LINKMON_EV_ACK,
	LINKMON_EV_FORGET,
	LINKMON_EV_IGNORED,
};

/* 64 bytes. Its sequence number follows from its place in the ring. */
struct linkmon_record {
	struct linkmon_time at;
	u32 within_ms; /* zero unless polling found the change */
	u8 event;
	u8 state;
	u8 phys;
	union {
		struct {
			struct linkmon_rate link;
			struct linkmon_rate was;
			s64 outage_ms; /* negative if unknown */
			u32 lid;
			u32 sm_lid;
			u32 count;
			u8 source;
			bool by_admin;
		};
		struct {
			u16 bond_up;
			u16 bond_size;
		};
		struct {
			u32 findings; /* a bit for each enum linkmon_finding above info */
			u8 verdict;
		};
		u32 errors[LINKMON_SIGNAL_COUNTERS];
		char old_name[40];
	};
};

struct linkmon_history {
	struct linkmon_record *ring;
	u32 capacity;
	u32 length;
	u64 newest_seq; /* the first record is 1 */
};

static inline u64 linkmon_history_oldest(const struct linkmon_history *history)
{
	return history->newest_seq + 1 - history->length;
}

struct linkmon_record *linkmon_history_append(struct linkmon_history *history,
					      enum linkmon_event event, struct linkmon_time at);
const struct linkmon_record *linkmon_history_get(const struct linkmon_history *history, u64 seq);
void linkmon_history_copy(struct linkmon_history *to, const struct linkmon_history *from);

#endif
