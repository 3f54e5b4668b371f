/* SPDX-License-Identifier: GPL-2.0 */
/* What can be wrong, how badly, and the verdict that follows. */
#ifndef LINKMON_MODEL_FINDING_H
#define LINKMON_MODEL_FINDING_H

#include "core/base/kernel.h"

/*
 * Each has its rule and its advice in judge/. Among findings of one severity, the earlier is
 * the better explanation.
 */
#define LINKMON_EACH_FINDING(ROW) \
	ROW(DEVICE_FATAL)         \
	ROW(UNRESPONSIVE)         \
	ROW(DEVICE_GONE)          \
	ROW(LINK_DOWN)            \
	ROW(DISABLED)             \
	ROW(FLAPPING)             \
	ROW(NO_SUBNET_MANAGER)    \
	ROW(NEGOTIATION_FAILING)  \
	ROW(BELOW_EXPECTED)       \
	ROW(NARROW_LINK)          \
	ROW(BOND_DEGRADED)        \
	ROW(DEGRADED)             \
	ROW(INVALID_READING)      \
	ROW(PCIE_DEGRADED)        \
	ROW(DEVICE_RESET)         \
	ROW(OPTICS)               \
	ROW(HIGH_BER)             \
	ROW(DROPPED)              \
	ROW(LINK_ERRORS)          \
	ROW(UNVERIFIED)           \
	ROW(COUNTER_SATURATED)    \
	ROW(UNUSED)               \
	ROW(MISSING)              \
	ROW(UNMONITORED)

#define LINKMON_FINDING_ENUM(NAME) LINKMON_##NAME,
enum linkmon_finding {
	LINKMON_EACH_FINDING(LINKMON_FINDING_ENUM) LINKMON_FINDINGS
};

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

/* A finding about a state, which holds until the port is seen to be out of that state. */
struct linkmon_standing {
	u8 severity;
	u8 finding;
};

struct linkmon_health {
	u8 severity[LINKMON_FINDINGS];
	u8 worst; /* the finding to name first, if its severity is not LINKMON_FINE */
	u8 verdict;
	struct linkmon_standing standing; /* the worst such, unless grace has softened it */
	u32 findings; /* a bit for each */
	u32 alarms; /* a bit for each finding above info */
};

static_assert(LINKMON_FINDINGS < 32);

static inline enum linkmon_severity linkmon_health_severity(const struct linkmon_health *health)
{
	return health->severity[health->worst];
}

#endif
