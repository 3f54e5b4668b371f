/* SPDX-License-Identifier: GPL-2.0 */
/* Turns a reading's codes into a rate, or into the reason why there is none. */
#ifndef LINKMON_DECODE_RATE_H
#define LINKMON_DECODE_RATE_H

#include "core/decode/reading.h"
#include "core/decode/state.h"

enum linkmon_width {
	LINKMON_1X = 1,
	LINKMON_4X = 2,
	LINKMON_8X = 4,
	LINKMON_12X = 8,
	LINKMON_2X = 16,
};

enum linkmon_speed {
	LINKMON_SDR = 1,
	LINKMON_DDR = 2,
	LINKMON_QDR = 4,
	LINKMON_FDR10 = 8,
	LINKMON_FDR = 16,
	LINKMON_EDR = 32,
	LINKMON_HDR = 64,
	LINKMON_NDR = 128,
	LINKMON_XDR = 256,
};

enum linkmon_rate_kind {
	LINKMON_RATE_NONE,

	/* These have a value. */
	LINKMON_RATE_LANES,
	LINKMON_RATE_ETHERNET,
	LINKMON_RATE_OMNI_PATH,
	LINKMON_RATE_NOMINAL,
	LINKMON_RATE_REMEMBERED,

	/* The link is up, and these say why its rate is unknown. */
	LINKMON_RATE_BAD_WIDTH,
	LINKMON_RATE_BAD_SPEED,
	LINKMON_RATE_NO_LINK,
	LINKMON_RATE_UNSTABLE,
	LINKMON_RATE_NO_NETDEV_SPEED,
	LINKMON_RATE_OPA_NARROW,
	LINKMON_RATE_OPA_AMBIGUOUS,
};

struct linkmon_rate {
	u32 mbps; /* zero unless the kind has a value */
	u16 speed;
	u8 width;
	u8 kind;
};

struct linkmon_rate linkmon_rate_decode(enum linkmon_layer layer,
					const struct linkmon_reading *reading);
bool linkmon_rate_equal(struct linkmon_rate a, struct linkmon_rate b);
bool linkmon_rate_measured(struct linkmon_rate rate);
bool linkmon_rate_narrow(struct linkmon_rate rate);
u32 linkmon_rate_lane_mbps(struct linkmon_rate rate);
u32 linkmon_rate_data_mbps(struct linkmon_rate rate);

void linkmon_rate_print(struct seq_buf *out, struct linkmon_rate rate);
void linkmon_rate_print_keys(struct seq_buf *out, const char *link_key, const char *mbps_key,
			     struct linkmon_rate rate);
void linkmon_rate_print_widths(struct seq_buf *out, u8 mask);
void linkmon_rate_print_speeds(struct seq_buf *out, u16 mask);

#endif
