// SPDX-License-Identifier: GPL-2.0
#include "core/decode/registers.h"

#define PMLP 0x5002
#define PTYS 0x5004
#define PPCNT 0x5008
#define PDDR 0x5031
#define PPHCR 0x503e
#define PCAM 0x507f
/* On an adapter with a function for each port, every function calls its own port 1. */
#define OWN_PORT 1
#define PTYS_INFINIBAND 1
#define PDDR_UNIT_BYTE 4
#define PDDR_IN_MICROWATTS 0x20

#define PAGE(number)                                 \
	{                                            \
		PDDR, 256,                           \
		{                                    \
			[1] = OWN_PORT, [7] = number \
		}                                    \
	}
#define GROUP(number)                                \
	{                                            \
		PPCNT, 256,                          \
		{                                    \
			[1] = OWN_PORT, [3] = number \
		}                                    \
	}

/*
 * Every request that the module can make. All other bytes are sent as zero, and that matters:
 * the top bit of PPCNT's byte 4 clears the counters, even in a read. PDDR's page 9 is not here,
 * because reading a module's latched flags clears them.
 */
static const struct request {
	u16 id;
	u16 size;
	u8 start[8];
} requests[LINKMON_REGISTERS] = {
	[LINKMON_REG_FEATURES] = { PCAM, 0x50 },
	[LINKMON_REG_SPEED] = { PTYS, 0x40, { [1] = OWN_PORT, [3] = PTYS_INFINIBAND } },
	[LINKMON_REG_LANES] = { PMLP, 0x40, { [1] = OWN_PORT } },
	[LINKMON_REG_BINS] = { PPHCR, 0x5c, { [1] = OWN_PORT } },
	[LINKMON_REG_OPERATION] = PAGE(0),
	[LINKMON_REG_STATUS] = PAGE(1),
	[LINKMON_REG_MODULE] = PAGE(3),
	[LINKMON_REG_LAST_DOWN] = PAGE(6),
	[LINKMON_REG_FRAME_COUNTERS] = GROUP(0),
	[LINKMON_REG_PHYSICAL_COUNTERS] = GROUP(0x12),
	[LINKMON_REG_BIT_COUNTERS] = GROUP(0x16),
	[LINKMON_REG_WIDE_COUNTERS] = GROUP(0x21),
	[LINKMON_REG_HISTOGRAM] = GROUP(0x23),
};

/* Fills in LINKMON_REGISTER_SIZE @bytes, of which to send @size. Returns the register's number. */
u16 linkmon_register_request(enum linkmon_register which, bool microwatts, u8 *bytes, int *size)
{
	memset(bytes, 0, LINKMON_REGISTER_SIZE);
	memcpy(bytes, requests[which].start, sizeof(requests[which].start));
	if (which == LINKMON_REG_MODULE && microwatts)
		bytes[PDDR_UNIT_BYTE] = PDDR_IN_MICROWATTS;
	*size = requests[which].size;
	return requests[which].id;
}

/* PCAM has two masks of 128 bits. The first is of registers, by their number less 0x5000. */
static bool has_bit(const u8 *mask, int bit)
{
	return mask[15 - bit / 8] & BIT(bit % 8);
}

struct linkmon_features linkmon_register_features(const u8 *bytes)
{
	const u8 *registers = bytes + 0x08, *features = bytes + 0x28;

	return (struct linkmon_features){
		.diagnostics = has_bit(registers, PDDR - 0x5000) || has_bit(features, 43),
		.histogram = has_bit(registers, PPHCR - 0x5000),
		.bit_counters = has_bit(features, 0),
		.wide_counters = has_bit(features, 11),
		.symbol_errors = has_bit(features, 51),
		.effective_errors = has_bit(features, 54),
		.microwatts = has_bit(features, 66),
	};
}

bool linkmon_register_is_offered(enum linkmon_register which,
				 const struct linkmon_features *features)
{
	switch (which) {
	case LINKMON_REG_LANES:
	case LINKMON_REG_OPERATION ... LINKMON_REG_LAST_DOWN:
		return features->diagnostics;
	case LINKMON_REG_BINS:
	case LINKMON_REG_HISTOGRAM:
		return features->histogram;
	case LINKMON_REG_BIT_COUNTERS:
		return features->bit_counters;
	case LINKMON_REG_WIDE_COUNTERS:
		return features->wide_counters;
	default:
		return which != LINKMON_NO_REGISTER;
	}
}

/*
 * link_down_events may leave out what firmware calls intended, and a pulled cable is that. Newer
 * firmware also counts the unintended and the intended apart.
 */
u64 linkmon_register_link_downs(const u8 *physical_counters)
{
	u64 events = linkmon_register_number(physical_counters + 0xc8, 4);
	u64 unintended = linkmon_register_number(physical_counters + 0xf8, 4);
	u64 intended = linkmon_register_number(physical_counters + 0xfc, 4);

	return max(events, unintended + intended);
}

struct linkmon_frames linkmon_register_frames(const u8 *frame_counters)
{
	u64 pauses_received = linkmon_register_number(frame_counters + 0x90, 8);
	u64 pauses_sent = linkmon_register_number(frame_counters + 0x98, 8);

	return (struct linkmon_frames){
		.bad_crc = linkmon_register_number(frame_counters + 0x18, 8),
		.pauses = pauses_received + pauses_sent,
	};
}
