/* SPDX-License-Identifier: GPL-2.0 */
/* Says where a port's traffic goes, and what holds it back. */
#ifndef TOOL_QOS_JUDGE_H
#define TOOL_QOS_JUDGE_H

#include "fabric/priorities.h"
#include "fabric/traffic.h"

/* @moved is the difference of two samples. */
double qos_gbps(const struct traffic *moved, s64 bytes);
double qos_pause_share(const struct traffic *moved, int priority, int direction);
double qos_pause_weight(const struct traffic *moved, int priority, int direction);
char *qos_rdma_text(const struct traffic *moved);
char *qos_pause_text(const struct traffic *moved, int priority, int direction);
char *qos_conclusion(const struct traffic *moved, const struct priorities *priorities);

#endif
