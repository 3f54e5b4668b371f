// SPDX-License-Identifier: GPL-2.0
#include "core/decode/registers.h"

#define PPCNT 0x5008
#define PPCNT_GROUP_FRAMES 0
#define PPCNT_GROUP_PHYSICAL 0x12

/* On an adapter with a function for each port, every function calls its own port 1. */
#define OWN_PORT 1

/* Offsets from the start of PPCNT's physical group. Older firmware leaves the last two zero. */
#define LINK_DOWN_EVENTS 0xc8
#define UNINTENDED_DOWNS 0xf8
#define INTENDED_DOWNS 0xfc

/* And of its group of IEEE 802.3's counters. */
#define FCS_ERRORS 0x18
#define PAUSES_RECEIVED 0x90
#define PAUSES_SENT 0x98

/*
 * Every request that the module can make. All other bytes are sent as zero, and that matters:
 * the top bit of PPCNT's byte 4 clears the counters, even in a read.
 */
static const struct request {
	u16 id;
	u8 start[4];
} requests[] = {
	[LINKMON_REG_PHYSICAL_COUNTERS] = { PPCNT, { 0, OWN_PORT, 0, PPCNT_GROUP_PHYSICAL } },
	[LINKMON_REG_FRAME_COUNTERS] = { PPCNT, { 0, OWN_PORT, 0, PPCNT_GROUP_FRAMES } },
};

/* Fills in LINKMON_REGISTER_SIZE @bytes, and returns the register's number. */
u16 linkmon_register_request(enum linkmon_register which, u8 *bytes)
{
	memset(bytes, 0, LINKMON_REGISTER_SIZE);
	memcpy(bytes, requests[which].start, sizeof(requests[which].start));
	return requests[which].id;
}

static u64 word_at(const u8 *bytes)
{
	return (u32)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* link_down_events may leave out what firmware calls intended, and a pulled cable is that. */
u64 linkmon_register_link_downs(const u8 *physical_counters)
{
	u64 by_intent = word_at(physical_counters + UNINTENDED_DOWNS) +
			word_at(physical_counters + INTENDED_DOWNS);

	return max(word_at(physical_counters + LINK_DOWN_EVENTS), by_intent);
}

static u64 count_at(const u8 *bytes)
{
	return word_at(bytes) << 32 | word_at(bytes + 4);
}

struct linkmon_frames linkmon_register_frames(const u8 *frame_counters)
{
	return (struct linkmon_frames){
		.bad_crc = count_at(frame_counters + FCS_ERRORS),
		.pauses = count_at(frame_counters + PAUSES_RECEIVED) +
			  count_at(frame_counters + PAUSES_SENT),
	};
}
