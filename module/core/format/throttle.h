/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps one port's storm out of the kernel log, and makes the gap visible. */
#ifndef LINKMON_FORMAT_THROTTLE_H
#define LINKMON_FORMAT_THROTTLE_H

#include "core/base/budget.h"
#include "core/model/history.h"
#include "core/model/status.h"

struct linkmon_throttle {
	struct linkmon_budget lines;
	s64 first_skip_us;
	s64 last_skip_us;
	u64 first_seq;
	u64 last_seq;
	u64 skipped;

	struct linkmon_record down; /* the last one, if it was skipped and the link is not back */
	u64 down_seq;
	u32 findings; /* these two are from the last "health" record */
	u8 verdict;
};

void linkmon_throttle_skip(struct linkmon_throttle *throttle, u64 first_seq, u64 last_seq,
			   s64 now_us);
bool linkmon_throttle_admit(struct linkmon_throttle *throttle, u64 seq, s64 now_us);
bool linkmon_throttle_offer(struct linkmon_throttle *throttle, u64 seq,
			    const struct linkmon_record *record, s64 now_us);
u64 linkmon_throttle_lasting_down(struct linkmon_throttle *throttle, s64 now_us);
bool linkmon_throttle_summary_due(struct linkmon_throttle *throttle, s64 now_us);
void linkmon_throttle_summarise(struct linkmon_throttle *throttle, struct seq_buf *out,
				const struct linkmon_status *status, struct linkmon_time now);

#endif
