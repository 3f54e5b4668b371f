/* SPDX-License-Identifier: GPL-2.0 */
/* The negotiations file: a line for each bring-up. */
#ifndef LINKMON_FORMAT_NEGOTIATIONS_H
#define LINKMON_FORMAT_NEGOTIATIONS_H

#include "core/base/identity.h"
#include "core/model/negotiation.h"

void linkmon_negotiation_print_all(struct seq_buf *out, const struct linkmon_identity *id,
				   const struct linkmon_negotiations *all, s64 now_us);

#endif
