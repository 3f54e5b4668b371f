/* SPDX-License-Identifier: GPL-2.0 */
/* Applies every finding's rule, and has the names of what comes out. */
#ifndef LINKMON_JUDGE_FINDINGS_H
#define LINKMON_JUDGE_FINDINGS_H

#include "core/model/host.h"

struct linkmon_health linkmon_judge_port(const struct linkmon_status *status);
struct linkmon_health linkmon_judge_other(const struct linkmon_subject *subject);
enum linkmon_verdict linkmon_verdict_of(enum linkmon_severity severity, bool observed);
void linkmon_advise(struct seq_buf *out, const struct linkmon_subject *subject,
		    enum linkmon_finding finding);

const char *linkmon_finding_code(enum linkmon_finding finding);
enum linkmon_finding linkmon_finding_called(const char *code, size_t length);
const char *linkmon_severity_name(enum linkmon_severity severity);
const char *linkmon_verdict_name(enum linkmon_verdict verdict);
void linkmon_findings_print_codes(struct seq_buf *out, u32 findings);

#endif
