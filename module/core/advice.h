/* SPDX-License-Identifier: GPL-2.0 */
/* For each finding: what was seen, with its numbers, and what to check next. */
#ifndef LINKMON_CORE_ADVICE_H
#define LINKMON_CORE_ADVICE_H

#include "status.h"

void linkmon_advice_print(struct seq_buf *out, const struct linkmon_status *status,
			  enum linkmon_finding finding);

#endif
