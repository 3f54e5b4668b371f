/* SPDX-License-Identifier: GPL-2.0 */
/* The error counters of PortCounters, as totals that survive a reset. */
#ifndef LINKMON_DECODE_COUNTERS_H
#define LINKMON_DECODE_COUNTERS_H

#include "core/base/kernel.h"

/* The size of a management attribute, PortCounters or PortInfo, as far as we read it. */
#define LINKMON_ATTRIBUTE_SIZE 64

enum linkmon_counter {
	LINKMON_SYMBOL_ERROR,
	LINKMON_RECOVERY,
	LINKMON_INTEGRITY,
	LINKMON_OVERRUN,
	LINKMON_RCV_ERRORS,
	LINKMON_LINK_DOWNED,
	LINKMON_REMOTE_PHYSICAL,
	LINKMON_SWITCH_RELAY,
	LINKMON_XMIT_DISCARDS,
	LINKMON_XMIT_CONSTRAINT,
	LINKMON_RCV_CONSTRAINT,
	LINKMON_VL15_DROPPED,
	LINKMON_COUNTERS,
};

/* Rises of the counters up to here go into "errors" records, but for link_downed's. */
#define LINKMON_RECORDED_COUNTERS (LINKMON_XMIT_DISCARDS + 1)
#define LINKMON_ALL_COUNTERS (BIT(LINKMON_COUNTERS) - 1)
/* Those of which mlx5 may also keep a count of 64 bits. */
#define LINKMON_WIDE_COUNTERS (BIT(LINKMON_LINK_DOWNED + 1) - 1)

struct linkmon_counters {
	u64 total[LINKMON_COUNTERS];
	u64 hardware[LINKMON_COUNTERS];
	u16 measured; /* a bit for each counter that has a total */
	u16 saturated; /* and for each that is stuck at its maximum */
	u16 wide; /* those that are stuck, but counted on in a wide counter */
	bool comparable; /* hardware[] can be subtracted from the next values */
	bool current_values; /* hardware[] is the answer to the latest query */
};

/* How far a count has risen. One that fell was reset, so all that it holds is new. */
static inline u64 linkmon_counters_rise(u64 before, u64 value)
{
	return value < before ? value : value - before;
}

void linkmon_counters_update(struct linkmon_counters *counters, const u8 *attribute, u16 kept,
			     u32 *rise);
void linkmon_counters_update_crc(struct linkmon_counters *counters, u64 frames, u32 *rise);
void linkmon_counters_update_wide(struct linkmon_counters *counters, const u8 *wide_counters,
				  u32 *rise);
void linkmon_counters_unread(struct linkmon_counters *counters);
const char *linkmon_counters_name(enum linkmon_counter which);
void linkmon_counters_print(struct seq_buf *out, const struct linkmon_counters *counters);

#endif
