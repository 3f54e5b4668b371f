/* SPDX-License-Identifier: GPL-2.0 */
/* How times, durations and fractions are spelled in every file and record. */
#ifndef LINKMON_BASE_TEXT_H
#define LINKMON_BASE_TEXT_H

#include "core/base/clock.h"

/* The entry of a table of names, or NULL for a hole or a code past its end. */
#define linkmon_lookup(table, code) linkmon_lookup_in(table, ARRAY_SIZE(table), code)

static inline const char *linkmon_lookup_in(const char *const *table, size_t size,
					    unsigned int code)
{
	return code < size ? table[code] : NULL;
}

/* printf() takes most of the time of a large file, so the commonest pieces do without it. */
static inline void linkmon_text_bytes(struct seq_buf *out, const char *bytes, size_t length)
{
	if (out->len + length < out->size) {
		memcpy(out->buffer + out->len, bytes, length);
		out->len += length;
	} else {
		out->len = out->size + 1;
	}
}

static inline void linkmon_text(struct seq_buf *out, const char *text)
{
	linkmon_text_bytes(out, text, strlen(text));
}

void linkmon_text_number(struct seq_buf *out, u64 value, int least_digits, const char *after);
void linkmon_text_utc(struct seq_buf *out, s64 utc_us);
void linkmon_text_seconds(struct seq_buf *out, s64 us);
void linkmon_text_duration(struct seq_buf *out, s64 us);
void linkmon_text_thousandths(struct seq_buf *out, u32 value);
void linkmon_text_escaped(struct seq_buf *out, const char *text, size_t length);
void linkmon_text_second(struct seq_buf *out, s64 utc_us);
void linkmon_text_key(struct seq_buf *out, const char *key, const char *outside_text);
bool linkmon_text_decode(char *value);
const char *linkmon_text_finish(struct seq_buf *out);

#endif
