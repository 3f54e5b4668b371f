/* SPDX-License-Identifier: GPL-2.0 */
/* The table with a row for each port. Row by row, since a copy of a large host costs more. */
#ifndef LINKMON_FORMAT_SUMMARY_H
#define LINKMON_FORMAT_SUMMARY_H

#include "core/model/status.h"

/* Begins zeroed. */
struct linkmon_summary {
	int name_width;

	/* Most of a host's ports have the same rate, so its text is kept from row to row. */
	struct linkmon_rate rate;
	char rate_text[40];
};

void linkmon_summary_make_room(struct linkmon_summary *summary, const char *device, u32 port);
void linkmon_summary_print_header(struct seq_buf *out, struct linkmon_summary *summary);
void linkmon_summary_print_row(struct seq_buf *out, struct linkmon_summary *summary,
			       const struct linkmon_status *s, s64 now_us);

#endif
