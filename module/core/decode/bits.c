// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/decode/bits.h"
#include "core/decode/registers.h"

/* Older chips have one count of the errors that are left. */
void linkmon_bits_decode(u64 *counts, const u8 *bytes, bool has_effective)
{
	int lane;

	counts[LINKMON_MILLISECONDS] = linkmon_register_number(bytes + 0x08, 8);
	counts[LINKMON_BITS] = linkmon_register_number(bytes + 0x10, 8);
	counts[LINKMON_SYMBOL] = linkmon_register_number(bytes + 0x18, 8);
	counts[LINKMON_CORRECTED_BITS] = linkmon_register_number(bytes + 0x20, 8);
	counts[LINKMON_EFFECTIVE] =
		linkmon_register_number(bytes + (has_effective ? 0x84 : 0x18), 8);
	counts[LINKMON_RAW_BITS] = 0;
	for (lane = 0; lane < 8; lane++)
		counts[LINKMON_RAW_BITS] += linkmon_register_number(bytes + 0x28 + 8 * lane, 8);
}

/* From PPHCR. Zero while the link is down, or has no Reed-Solomon code. */
int linkmon_bits_bin_count(const u8 *bins)
{
	return bins[0] >> 4 ? min_t(int, bins[5], LINKMON_BINS) : 0;
}

void linkmon_bits_decode_histogram(u64 *counts, const u8 *histogram)
{
	int bin;

	for (bin = 0; bin < LINKMON_BINS; bin++)
		counts[bin] = linkmon_register_number(histogram + 0x08 + 8 * bin, 8);
}

/* A page that names no protocol is blank, and its zero is not "no FEC". */
struct linkmon_fec linkmon_bits_fec(const u8 *operation)
{
	static const char *const names[] = {
		[0] = "none",  [1] = "Firecode", [2] = "RS528", [3] = "RS271",	[4] = "RS544",
		[6] = "RS544", [7] = "RS544",	 [9] = "RS272", [10] = "RS272",
	};
	u16 code = linkmon_register_number(operation + 0x24, 2);
	bool retransmits = code == 5 || code == 8 || (code >= 11 && code <= 18);

	if (!(operation[0x09] >> 4) && !code)
		return (struct linkmon_fec){};
	return (struct linkmon_fec){ retransmits ? "RS with retransmission" :
						   linkmon_lookup(names, code),
				     code, retransmits };
}

/* By the place of each ETHTOOL_FEC_* bit. The first two say only that it is not known. */
struct linkmon_fec linkmon_bits_ethtool_fec(u32 active)
{
	static const char *const names[] = { [2] = "none", "RS", "Firecode", "low-latency RS" };

	return (struct linkmon_fec){ active >> 2 ? linkmon_lookup(names, __ffs(active >> 2) + 2) :
						   NULL };
}
