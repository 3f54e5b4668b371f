/* SPDX-License-Identifier: GPL-2.0 */
/* The files that describe one port as it is now. Each function prints whole lines. */
#ifndef LINKMON_CORE_PORT_TEXT_H
#define LINKMON_CORE_PORT_TEXT_H

#include "status.h"

void linkmon_print_state(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_phys_state(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_rate(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_status(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_counters(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_health(struct seq_buf *out, const struct linkmon_status *status);

#endif
