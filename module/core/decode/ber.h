/* SPDX-License-Identifier: GPL-2.0 */
/* Bit error rates and optical power, in integers, because the kernel has no floating point. */
#ifndef LINKMON_DECODE_BER_H
#define LINKMON_DECODE_BER_H

#include "core/base/kernel.h"

/*
 * Two digits and an exponent in a number that sorts as the rate does: 5.3e-10 is
 * LINKMON_BER(53, 10). Ten times a rate is LINKMON_BER_DECADE more.
 */
typedef u16 linkmon_ber;

#define LINKMON_BER_DECADE 100
#define LINKMON_BER(digits, exponent) ((30 - (exponent)) * LINKMON_BER_DECADE + (digits))
#define LINKMON_BER_UNKNOWN 0
#define LINKMON_BER_ZERO 1

/* Powers are in tenths of a dBm. This is no light at all, as modules' own tools show it. */
#define LINKMON_DARK -400

linkmon_ber linkmon_ber_of(u64 errors, u64 bits);
void linkmon_ber_print(struct seq_buf *out, linkmon_ber ber);
s16 linkmon_power_of(u32 tenths_of_microwatt);
void linkmon_tenths_print(struct seq_buf *out, const s16 *values, int count);

#endif
