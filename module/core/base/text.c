// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"

void linkmon_text_number(struct seq_buf *out, u64 value, int least_digits, const char *after)
{
	char digits[20], *first = digits + sizeof(digits);
	u32 digit;

	do {
		value = div_u64_rem(value, 10, &digit);
		*--first = '0' + digit;
	} while (--least_digits > 0 || value);
	linkmon_text_bytes(out, first, digits + sizeof(digits) - first);
	if (*after)
		linkmon_text(out, after);
}

/* Fixed width, so that sorting the text sorts the times. */
void linkmon_text_utc(struct seq_buf *out, s64 utc_us)
{
	struct tm tm;
	s32 us;

	time64_to_tm(div_s64_rem(max_t(s64, utc_us, 0), USEC_PER_SEC, &us), 0, &tm);
	linkmon_text_number(out, tm.tm_year + 1900, 4, "-");
	linkmon_text_number(out, tm.tm_mon + 1, 2, "-");
	linkmon_text_number(out, tm.tm_mday, 2, "T");
	linkmon_text_number(out, tm.tm_hour, 2, ":");
	linkmon_text_number(out, tm.tm_min, 2, ":");
	linkmon_text_number(out, tm.tm_sec, 2, ".");
	linkmon_text_number(out, us, 6, "Z");
}

/* The same, for people: without the fraction. */
void linkmon_text_second(struct seq_buf *out, s64 utc_us)
{
	linkmon_text_utc(out, utc_us);
	if (seq_buf_has_overflowed(out))
		return;
	out->len -= strlen(".000000Z");
	linkmon_text(out, "Z");
}

void linkmon_text_seconds(struct seq_buf *out, s64 us)
{
	s32 fraction;
	s64 whole = div_s64_rem(max_t(s64, us, 0), USEC_PER_SEC, &fraction);

	linkmon_text_number(out, whole, 1, ".");
	linkmon_text_number(out, fraction, 6, "");
}

/* The two largest units: 42s, 4m12s, 3h05m, 12d04h. */
void linkmon_text_duration(struct seq_buf *out, s64 us)
{
	u32 s = linkmon_to_s(max_t(s64, us, 0));
	u32 m = s / 60, h = m / 60;

	if (h >= 24) {
		linkmon_text_number(out, h / 24, 1, "d");
		linkmon_text_number(out, h % 24, 2, "h");
	} else if (h) {
		linkmon_text_number(out, h, 1, "h");
		linkmon_text_number(out, m % 60, 2, "m");
	} else {
		if (m)
			linkmon_text_number(out, m, 1, "m");
		linkmon_text_number(out, s % 60, m ? 2 : 1, "s");
	}
}

/* 2500 is "2.5" and 200000 is "200": Mb/s as Gb/s. */
void linkmon_text_thousandths(struct seq_buf *out, u32 value)
{
	u32 fraction = value % 1000;
	int digits = 3;

	linkmon_text_number(out, value / 1000, 1, fraction ? "." : "");
	if (!fraction)
		return;
	for (; fraction % 10 == 0; fraction /= 10)
		digits--;
	linkmon_text_number(out, fraction, digits, "");
}

void linkmon_text_escaped(struct seq_buf *out, const char *text, size_t length)
{
	for (; length--; text++)
		seq_buf_printf(out, *text >= ' ' && *text <= '~' ? "%c" : "\\x%02x", (u8)*text);
}

/* " KEY=VALUE", or nothing for an empty text. As in a URL, "a b" becomes "a%20b". */
void linkmon_text_key(struct seq_buf *out, const char *key, const char *outside_text)
{
	const char *at = outside_text;

	if (*at)
		seq_buf_printf(out, " %s=", key);
	for (; *at; at++) {
		if (isascii(*at) && (isalnum(*at) || strchr("_.:-/+,@", *at)))
			linkmon_text_bytes(out, at, 1);
		else
			seq_buf_printf(out, "%%%02X", (u8)*at);
	}
}

static int value_of_digit(char digit)
{
	return isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10;
}

/* Undoes that in place. Returns false if @value was not made so. */
bool linkmon_text_decode(char *value)
{
	char *to = value;

	for (; *value; to++) {
		*to = *value++;
		if (*to != '%')
			continue;
		if (!isxdigit((u8)value[0]) || !isxdigit((u8)value[1]))
			return false;
		*to = value_of_digit(value[0]) << 4 | value_of_digit(value[1]);
		value += 2;
	}
	*to = '\0';
	return true;
}

/* What was written, as a C string; cut short if it did not fit. */
const char *linkmon_text_finish(struct seq_buf *out)
{
	out->buffer[min(out->len, out->size - 1)] = '\0';
	return out->buffer;
}
