// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/decode/ber.h"

linkmon_ber linkmon_ber_of(u64 errors, u64 bits)
{
	int exponent;
	u32 digits;

	if (!bits || !errors)
		return bits ? LINKMON_BER_ZERO : LINKMON_BER_UNKNOWN;
	errors = min(errors, bits);
	/* Scale until the quotient has three digits, and then round the third away. */
	for (exponent = 0; div64_u64(errors, bits) < 100; exponent++) {
		if (errors < U64_MAX / 10)
			errors *= 10;
		else
			bits = div64_u64(bits, 10);
	}
	digits = ((u32)div64_u64(errors, bits) + 5) / 10;
	return digits < 100 ? LINKMON_BER(digits, exponent - 2) : LINKMON_BER(10, exponent - 3);
}

void linkmon_ber_print(struct seq_buf *out, linkmon_ber ber)
{
	u32 digits = ber % LINKMON_BER_DECADE;

	if (ber <= LINKMON_BER_ZERO)
		linkmon_text(out, ber ? "0" : "unknown");
	else
		seq_buf_printf(out, "%u.%ue%d", digits / 10, digits % 10,
			       ber / LINKMON_BER_DECADE - 30);
}

/* Squaring a number from 1 to 2 doubles its logarithm, which gives that a bit at a time. */
s16 linkmon_power_of(u32 tenths_of_microwatt)
{
	u64 mantissa = (u64)tenths_of_microwatt << 30;
	u32 log2 = 0;
	int bit;

	if (!tenths_of_microwatt)
		return LINKMON_DARK;
	for (; mantissa >> 31; mantissa >>= 1)
		log2++;
	for (bit = 0; bit < 16; bit++) {
		mantissa = mantissa * mantissa >> 30;
		log2 = log2 << 1 | mantissa >> 31;
		mantissa >>= mantissa >> 31;
	}
	/* A doubling is 30.103 tenths of a decibel. */
	return LINKMON_DARK + ((div64_u64((u64)log2 * 30103, 1000) + BIT(15)) >> 16);
}

/* With one decimal, and commas between. */
void linkmon_tenths_print(struct seq_buf *out, const s16 *values, int count)
{
	int i;

	for (i = 0; i < count; i++)
		seq_buf_printf(out, "%s%s%d.%d", i ? "," : "", values[i] < 0 ? "-" : "",
			       abs(values[i]) / 10, abs(values[i]) % 10);
}
