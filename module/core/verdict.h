/* SPDX-License-Identifier: GPL-2.0 */
/* The host's verdict, and the health file that explains it. */
#ifndef LINKMON_CORE_VERDICT_H
#define LINKMON_CORE_VERDICT_H

#include "host.h"

enum linkmon_verdict linkmon_verdict_of_host(const struct linkmon_host *host);
void linkmon_verdict_print(struct seq_buf *out, const struct linkmon_host *host);
void linkmon_verdict_print_health(struct seq_buf *out, const struct linkmon_host *host);

#endif
