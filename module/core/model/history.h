/* SPDX-License-Identifier: GPL-2.0 */
/* A port's records, and the ring that keeps the newest. */
#ifndef LINKMON_MODEL_HISTORY_H
#define LINKMON_MODEL_HISTORY_H

#include "core/base/clock.h"
#include "core/decode/counters.h"
#include "core/decode/rate.h"
#include "core/model/event.h"
#include "core/model/maintenance.h"
#include "core/model/phy.h"

/* Who saw a drop. */
enum linkmon_witness {
	LINKMON_BY_EVENT,
	LINKMON_BY_READING,
	LINKMON_BY_COUNTER,
	LINKMON_WITNESSES,
};

#define LINKMON_RECORD_NUMBERS 5

/* Text that does not fit in its record. Few records have one, so a history keeps few. */
#define LINKMON_NOTES 16

union linkmon_note {
	char reason[LINKMON_REASON_SIZE];
	struct {
		struct linkmon_cable cable;
		char old_serial[sizeof_field(struct linkmon_cable, serial)];
	};
};

/* 64 bytes. Its sequence number follows from its place in the ring. */
struct linkmon_record {
	struct linkmon_time at;
	u32 within_ms; /* how long before that it may have happened; zero if it was announced */
	u8 event;
	u8 state : 7;
	u8 planned : 1; /* it happened during maintenance */
	u8 phys;
	u8 note; /* its place in the history's notes, from 1; zero if it has none */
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
			u32 member_drops;
			char member[IFNAMSIZ];
		};
		struct {
			u32 findings; /* a bit for each enum linkmon_finding above info */
			u8 verdict;
		};
		struct {
			u32 errors[LINKMON_RECORDED_COUNTERS];
			bool around_drop;
		};
		struct {
			u32 uid;
			bool has_uid;
			s64 until_utc_us; /* of maintenance; zero at its end */
		};
		struct {
			u64 of_seq;
			struct linkmon_cause cause;
			struct linkmon_signal signal;
			linkmon_ber calm_ber; /* if it had risen, from what and in how long */
			u16 risen_min;
		};
		struct {
			u8 address[16]; /* a GID, or in two bytes a P_Key */
			u8 old_address[16];
			u16 index;
			bool has_index;
		};
		s64 numbers[LINKMON_RECORD_NUMBERS];
		char old_name[40];
	};
};

struct linkmon_history {
	struct linkmon_record *ring;
	u32 capacity;
	u32 length;
	union linkmon_note *notes; /* LINKMON_NOTES of them, or NULL */
	u8 newest_note;
	u64 newest_seq; /* the first record is 1 */
};

static inline u64 linkmon_history_oldest(const struct linkmon_history *history)
{
	return history->newest_seq + 1 - history->length;
}

static inline const union linkmon_note *linkmon_history_note(const struct linkmon_history *history,
							     const struct linkmon_record *record)
{
	return record->note ? &history->notes[record->note - 1] : NULL;
}

struct linkmon_record *linkmon_history_append(struct linkmon_history *history,
					      enum linkmon_event event, struct linkmon_time at,
					      u32 within_ms);
void linkmon_history_add_note(struct linkmon_history *history, const union linkmon_note *note);
const struct linkmon_record *linkmon_history_get(const struct linkmon_history *history, u64 seq);
void linkmon_history_copy(struct linkmon_history *to, const struct linkmon_history *from);

#endif
