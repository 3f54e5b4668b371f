/* SPDX-License-Identifier: GPL-2.0 */
/* The last sentence of the advice for a link that fell: where the evidence points. */
#ifndef LINKMON_JUDGE_REMEDY_H
#define LINKMON_JUDGE_REMEDY_H

#include "core/model/status.h"

bool linkmon_remedy_print(struct seq_buf *out, const struct linkmon_status *status);

#endif
