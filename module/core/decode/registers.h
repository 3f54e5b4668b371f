/* SPDX-License-Identifier: GPL-2.0 */
/* The mlx5 registers that we read: each request's bytes, and what its answer's bytes mean. */
#ifndef LINKMON_DECODE_REGISTERS_H
#define LINKMON_DECODE_REGISTERS_H

#include "core/base/kernel.h"

#define LINKMON_REGISTER_SIZE 256

enum linkmon_register {
	LINKMON_REG_PHYSICAL_COUNTERS,
	LINKMON_REG_FRAME_COUNTERS,
};

struct linkmon_frames {
	u64 bad_crc;
	u64 pauses; /* of either direction, global or by priority */
};

u16 linkmon_register_request(enum linkmon_register which, u8 *bytes);
u64 linkmon_register_link_downs(const u8 *physical_counters);
struct linkmon_frames linkmon_register_frames(const u8 *frame_counters);

#endif
