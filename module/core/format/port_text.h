/* SPDX-License-Identifier: GPL-2.0 */
/* The files that describe one port as it is now. */
#ifndef LINKMON_FORMAT_PORT_TEXT_H
#define LINKMON_FORMAT_PORT_TEXT_H

#include "core/model/host.h"

void linkmon_print_state(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_phys_state(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_rate(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_status(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_counters(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_print_health(struct seq_buf *out, const struct linkmon_status *status);

void linkmon_print_subject(struct seq_buf *out, const struct linkmon_subject *subject);
void linkmon_print_findings(struct seq_buf *out, const struct linkmon_subject *subject,
			    enum linkmon_severity severity);

#endif
