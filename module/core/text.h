/* SPDX-License-Identifier: GPL-2.0 */
/* How times, durations and fractions are spelled in every file and record. */
#ifndef LINKMON_CORE_TEXT_H
#define LINKMON_CORE_TEXT_H

#include <linux/kernel.h>
#include <linux/seq_buf.h>

#include "clock.h"

/* The entry of a table of names, or NULL for a hole or a code past its end. */
#define linkmon_lookup(table, code) linkmon_lookup_in(table, ARRAY_SIZE(table), code)

static inline const char *linkmon_lookup_in(const char *const *table, size_t size,
					    unsigned int code)
{
	return code < size ? table[code] : NULL;
}

void linkmon_text_utc(struct seq_buf *out, s64 utc_us);
void linkmon_text_seconds(struct seq_buf *out, s64 us);
void linkmon_text_duration(struct seq_buf *out, s64 us);
void linkmon_text_thousandths(struct seq_buf *out, u32 value);
const char *linkmon_text_finish(struct seq_buf *out);

#endif
