/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps one port's storm out of the kernel log, and makes the gap visible. */
#ifndef LINKMON_CORE_THROTTLE_H
#define LINKMON_CORE_THROTTLE_H

#include "budget.h"
#include "status.h"

struct linkmon_throttle {
	struct linkmon_budget lines;
	s64 first_skip_us;
	s64 last_skip_us;
	u64 first_seq;
	u64 last_seq;
	u64 skipped;
};

bool linkmon_throttle_admit(struct linkmon_throttle *throttle, u64 seq, s64 now_us);
bool linkmon_throttle_summary_due(struct linkmon_throttle *throttle, s64 now_us);
void linkmon_throttle_summarise(struct linkmon_throttle *throttle, struct seq_buf *out,
				const struct linkmon_status *status);

#endif
