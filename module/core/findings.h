/* SPDX-License-Identifier: GPL-2.0 */
/* What is wrong with a port, how badly, and what to check. */
#ifndef LINKMON_CORE_FINDINGS_H
#define LINKMON_CORE_FINDINGS_H

#include <linux/seq_buf.h>

enum linkmon_severity {
	LINKMON_FINE,
	LINKMON_INFO,
	LINKMON_WARNING,
	LINKMON_CRITICAL,
};

/* The values are the exit codes of a Nagios plugin. */
enum linkmon_verdict {
	LINKMON_VERDICT_OK,
	LINKMON_VERDICT_WARNING,
	LINKMON_VERDICT_CRITICAL,
	LINKMON_VERDICT_UNKNOWN,
};

/* Among findings of one severity, the earlier is the better explanation. */
enum linkmon_finding {
	LINKMON_DEVICE_FATAL,
	LINKMON_UNRESPONSIVE,
	LINKMON_DEVICE_GONE,
	LINKMON_LINK_DOWN,
	LINKMON_DISABLED,
	LINKMON_FLAPPING,
	LINKMON_NO_SUBNET_MANAGER,
	LINKMON_NEGOTIATION_FAILING,
	LINKMON_BELOW_EXPECTED,
	LINKMON_NARROW_LINK,
	LINKMON_BOND_DEGRADED,
	LINKMON_DEGRADED,
	LINKMON_INVALID_READING,
	LINKMON_PCIE_DEGRADED,
	LINKMON_DROPPED,
	LINKMON_LINK_ERRORS,
	LINKMON_COUNTER_SATURATED,
	LINKMON_UNUSED,
	LINKMON_FINDINGS,
};

struct linkmon_health {
	u8 severity[LINKMON_FINDINGS];
	u8 worst; /* the finding to name first, if its severity is not LINKMON_FINE */
	u8 verdict;
	u32 alarms; /* a bit for each finding above info */
};

struct linkmon_status;

static inline enum linkmon_severity linkmon_health_severity(const struct linkmon_health *health)
{
	return health->severity[health->worst];
}

struct linkmon_health linkmon_findings_judge(const struct linkmon_status *status);
enum linkmon_verdict linkmon_verdict_of(enum linkmon_severity severity, bool observed);

const char *linkmon_finding_code(enum linkmon_finding finding);
const char *linkmon_severity_name(enum linkmon_severity severity);
const char *linkmon_verdict_name(enum linkmon_verdict verdict);
void linkmon_findings_print_codes(struct seq_buf *out, u32 findings);
void linkmon_findings_print(struct seq_buf *out, const struct linkmon_status *status,
			    enum linkmon_severity severity);

#endif
