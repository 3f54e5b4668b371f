// SPDX-License-Identifier: GPL-2.0
#include <linux/time.h>

#include "text.h"

/* Fixed width, so that sorting the text sorts the times. */
void linkmon_text_utc(struct seq_buf *out, s64 utc_us)
{
	struct tm tm;
	s32 us;

	time64_to_tm(div_s64_rem(max_t(s64, utc_us, 0), USEC_PER_SEC, &us), 0, &tm);
	seq_buf_printf(out, "%04ld-%02d-%02dT%02d:%02d:%02d.%06dZ", tm.tm_year + 1900,
		       tm.tm_mon + 1, tm.tm_mday, tm.tm_hour, tm.tm_min, tm.tm_sec, us);
}

void linkmon_text_seconds(struct seq_buf *out, s64 us)
{
	s32 fraction;
	s64 whole = div_s64_rem(max_t(s64, us, 0), USEC_PER_SEC, &fraction);

	seq_buf_printf(out, "%lld.%06d", whole, fraction);
}

/* The two largest units: 42s, 4m12s, 3h05m, 12d04h. */
void linkmon_text_duration(struct seq_buf *out, s64 us)
{
	u32 s = linkmon_to_s(max_t(s64, us, 0));
	u32 m = s / 60, h = m / 60;

	if (h >= 24)
		seq_buf_printf(out, "%ud%02uh", h / 24, h % 24);
	else if (h)
		seq_buf_printf(out, "%uh%02um", h, m % 60);
	else if (m)
		seq_buf_printf(out, "%um%02us", m, s % 60);
	else
		seq_buf_printf(out, "%us", s);
}

/* 2500 is "2.5" and 200000 is "200": Mb/s as Gb/s. */
void linkmon_text_thousandths(struct seq_buf *out, u32 value)
{
	u32 fraction = value % 1000;
	int digits = 3;

	if (!fraction) {
		seq_buf_printf(out, "%u", value / 1000);
		return;
	}
	for (; fraction % 10 == 0; fraction /= 10)
		digits--;
	seq_buf_printf(out, "%u.%0*u", value / 1000, digits, fraction);
}

/* What was written, as a C string; cut short if it did not fit. */
const char *linkmon_text_finish(struct seq_buf *out)
{
	out->buffer[min(out->len, out->size - 1)] = '\0';
	return out->buffer;
}
