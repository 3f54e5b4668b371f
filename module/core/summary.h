/* SPDX-License-Identifier: GPL-2.0 */
/* The table with a row for each port. */
#ifndef LINKMON_CORE_SUMMARY_H
#define LINKMON_CORE_SUMMARY_H

#include "host.h"

void linkmon_summary_print(struct seq_buf *out, const struct linkmon_host *host);

#endif
