/* SPDX-License-Identifier: GPL-2.0 */
/* The files that describe the whole host. */
#ifndef LINKMON_FORMAT_HOST_TEXT_H
#define LINKMON_FORMAT_HOST_TEXT_H

#include "core/model/host.h"

void linkmon_verdict_print(struct seq_buf *out, const struct linkmon_host *host);
void linkmon_verdict_print_health(struct seq_buf *out, const struct linkmon_host *host);
void linkmon_codes_print(struct seq_buf *out, const struct linkmon_host *host);
void linkmon_statuses_print(struct seq_buf *out, const struct linkmon_host *host);
void linkmon_metrics_print(struct seq_buf *out, const struct linkmon_host *host);

#endif
