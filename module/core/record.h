/* SPDX-License-Identifier: GPL-2.0 */
/* The one formatter behind the history file, the kernel log and the tracepoint. */
#ifndef LINKMON_CORE_RECORD_H
#define LINKMON_CORE_RECORD_H

#include "history.h"
#include "identity.h"

/* The version of the lines that end up in users' journals. */
#define LINKMON_RECORD_FORMAT 1
#define LINKMON_RECORD_SIZE 448

void linkmon_record_print_start(struct seq_buf *out, const struct linkmon_identity *id, s64 utc_us,
				const char *word);
void linkmon_record_print(struct seq_buf *out, const struct linkmon_identity *id, u64 seq,
			  const struct linkmon_record *record);
void linkmon_record_print_all(struct seq_buf *out, const struct linkmon_identity *id,
			      const struct linkmon_history *history);

#endif
