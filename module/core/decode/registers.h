/* SPDX-License-Identifier: GPL-2.0 */
/* The mlx5 registers that we read: each request's bytes, and the counts in their answers. */
#ifndef LINKMON_DECODE_REGISTERS_H
#define LINKMON_DECODE_REGISTERS_H

#include "core/base/kernel.h"

#define LINKMON_REGISTER_SIZE 256

enum linkmon_register {
	LINKMON_NO_REGISTER,
	LINKMON_REG_FEATURES,
	LINKMON_REG_SPEED,
	LINKMON_REG_LANES,
	LINKMON_REG_BINS,
	/* Pages of PDDR. */
	LINKMON_REG_OPERATION,
	LINKMON_REG_STATUS,
	LINKMON_REG_MODULE,
	LINKMON_REG_LAST_DOWN,
	/* Groups of PPCNT. */
	LINKMON_REG_FRAME_COUNTERS,
	LINKMON_REG_PHYSICAL_COUNTERS,
	LINKMON_REG_BIT_COUNTERS,
	LINKMON_REG_WIDE_COUNTERS,
	LINKMON_REG_HISTOGRAM,
	LINKMON_REGISTERS,
};

/* What firmware says that it has. */
struct linkmon_features {
	bool diagnostics;
	bool bit_counters;
	bool wide_counters;
	bool histogram;
	bool symbol_errors;
	bool effective_errors;
	bool microwatts;
};

struct linkmon_frames {
	u64 bad_crc;
	u64 pauses; /* of either direction, global or by priority */
};

/* Registers are big-endian. */
static inline u64 linkmon_register_number(const u8 *bytes, int size)
{
	u64 value = 0;

	while (size--)
		value = value << 8 | *bytes++;
	return value;
}

u16 linkmon_register_request(enum linkmon_register which, bool microwatts, u8 *bytes, int *size);
struct linkmon_features linkmon_register_features(const u8 *bytes);
bool linkmon_register_is_offered(enum linkmon_register which,
				 const struct linkmon_features *features);
u64 linkmon_register_link_downs(const u8 *physical_counters);
struct linkmon_frames linkmon_register_frames(const u8 *frame_counters);

#endif
