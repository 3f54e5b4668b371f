/* SPDX-License-Identifier: GPL-2.0 */
/* What mlx5 counts of the bits that it receives, and how it corrects them. */
#ifndef LINKMON_DECODE_BITS_H
#define LINKMON_DECODE_BITS_H

#include "core/base/kernel.h"

#define LINKMON_BINS 19

/* Each is a running count, until someone clears them all. */
enum linkmon_bit_counter {
	LINKMON_MILLISECONDS,
	LINKMON_BITS,
	LINKMON_RAW_BITS, /* wrong as they arrived */
	LINKMON_CORRECTED_BITS,
	LINKMON_EFFECTIVE, /* errors that FEC left */
	LINKMON_SYMBOL, /* and that retransmission left too, where the link has it */
	LINKMON_BIT_COUNTERS,
};

struct linkmon_fec {
	const char *name; /* NULL if it is not known */
	u16 code; /* firmware's, if it has no name */
	bool retransmits;
};

void linkmon_bits_decode(u64 *counts, const u8 *bit_counters, bool has_effective);
int linkmon_bits_bin_count(const u8 *bins);
void linkmon_bits_decode_histogram(u64 *counts, const u8 *histogram);
struct linkmon_fec linkmon_bits_fec(const u8 *operation);
struct linkmon_fec linkmon_bits_ethtool_fec(u32 active);

#endif
