/* SPDX-License-Identifier: GPL-2.0 */
/* The one formatter behind history, events, the kernel log and the tracepoints. */
#ifndef LINKMON_FORMAT_RECORD_H
#define LINKMON_FORMAT_RECORD_H

#include "core/model/stream.h"

/* The version of the lines that end up in users' journals. */
#define LINKMON_RECORD_FORMAT 1
#define LINKMON_RECORD_SIZE 576

const char *linkmon_record_word(const struct linkmon_record *record);
int linkmon_record_level(const struct linkmon_record *record);
void linkmon_record_print_start(struct seq_buf *out, const struct linkmon_identity *id, s64 utc_us,
				const char *word);
void linkmon_record_print_recorder(struct seq_buf *out, struct linkmon_time at, const char *word,
				   const char *version);
void linkmon_record_print(struct seq_buf *out, const struct linkmon_identity *id, u64 seq,
			  const struct linkmon_record *record, const union linkmon_note *note);
void linkmon_record_print_all(struct seq_buf *out, const struct linkmon_identity *id,
			      const struct linkmon_history *history);
void linkmon_record_print_entry(struct seq_buf *out, const struct linkmon_stream_entry *entry);

#endif
