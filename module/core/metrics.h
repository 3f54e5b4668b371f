/* SPDX-License-Identifier: GPL-2.0 */
/* The host in Prometheus's text format. */
#ifndef LINKMON_CORE_METRICS_H
#define LINKMON_CORE_METRICS_H

#include "host.h"

void linkmon_metrics_print(struct seq_buf *out, const struct linkmon_host *host);

#endif
