// SPDX-License-Identifier: GPL-2.0
#include "advice.h"
#include "findings.h"
#include "status.h"

#define UNRESPONSIVE_AFTER_US LINKMON_SEC(10)

/* OpenSM sweeps every 10 s by default, so this allows for three sweeps. */
#define MANAGER_PATIENCE_US LINKMON_SEC(30)

#define FAILING_ATTEMPTS 3
#define LOSSES_A_DAY 5

/* Drops that only the carrier count saw. One or two may be a driver that reconfigured itself. */
#define UNCONFIRMED_DROPS 3

/* The customary acceptance limit for a bit error rate of 1e-12. */
#define SYMBOL_ERRORS_AN_HOUR 120

static enum linkmon_severity when(bool condition, enum linkmon_severity severity)
{
	return condition ? severity : LINKMON_FINE;
}

static enum linkmon_severity device_fatal(const struct linkmon_status *s)
{
	return when(s->fatal, LINKMON_CRITICAL);
}

static enum linkmon_severity unresponsive(const struct linkmon_status *s)
{
	return when(linkmon_lasted(linkmon_status_silent_since(s), UNRESPONSIVE_AFTER_US,
				   s->now.uptime_us),
		    LINKMON_CRITICAL);
}

/* Forming a bond or binding to vfio removes healthy devices, so removal alone is no fault. */
static enum linkmon_severity device_gone(const struct linkmon_status *s)
{
	if (!linkmon_status_gone(s))
		return LINKMON_FINE;
	if (s->policy.expected || s->fatal || s->left_unresponsive)
		return LINKMON_CRITICAL;
	return linkmon_status_wanted(s) && s->pci_vanished ? LINKMON_WARNING : LINKMON_INFO;
}

static enum linkmon_severity link_down(const struct linkmon_status *s)
{
	return when(s->state == LINKMON_DOWN && linkmon_status_wanted(s),
		    s->policy.expected || s->seen_active ? LINKMON_CRITICAL : LINKMON_WARNING);
}

static enum linkmon_severity disabled(const struct linkmon_status *s)
{
	bool set_down = s->id.layer == LINKMON_ETHERNET && s->state == LINKMON_DOWN &&
			s->phys == LINKMON_PHYS_DISABLED;

	return when(set_down || s->blind == LINKMON_BLIND_NO_NETDEV,
		    s->policy.expected ? LINKMON_CRITICAL : LINKMON_INFO);
}

static enum linkmon_severity flapping(const struct linkmon_status *s)
{
	return when(s->flap_peak >= s->policy.settings.flap_count, LINKMON_CRITICAL);
}

static enum linkmon_severity no_subnet_manager(const struct linkmon_status *s)
{
	s64 since_us = s->awaiting_manager_since_us, now_us = s->now.uptime_us;

	if (!linkmon_state_awaits_manager(s->state))
		return LINKMON_FINE;
	if (!linkmon_status_wanted(s))
		return when(linkmon_lasted(since_us, MANAGER_PATIENCE_US, now_us), LINKMON_WARNING);
	if (linkmon_lasted(since_us, LINKMON_SEC(s->policy.settings.grace_s), now_us))
		return LINKMON_CRITICAL;
	return LINKMON_WARNING;
}

static enum linkmon_severity negotiation_failing(const struct linkmon_status *s)
{
	return when(s->attempts >= FAILING_ATTEMPTS || s->stuck_in_training, LINKMON_WARNING);
}

static enum linkmon_severity below_expected(const struct linkmon_status *s)
{
	return when(linkmon_rate_measured(s->rate) && s->rate.mbps < s->policy.expected_mbps,
		    LINKMON_CRITICAL);
}

/* Where the operator has named a rate, our guesses at the right one have no say. */
static bool rate_is_prescribed(const struct linkmon_status *s)
{
	return s->policy.expected_mbps && s->rate.mbps;
}

static enum linkmon_severity narrow_link(const struct linkmon_status *s)
{
	return when(linkmon_rate_narrow(s->rate) && !rate_is_prescribed(s) && !s->awaiting_caps &&
			    s->caps.width_enabled != LINKMON_1X,
		    LINKMON_WARNING);
}

static enum linkmon_severity bond_degraded(const struct linkmon_status *s)
{
	return when(s->state && s->netdev.bond_up < s->netdev.bond_size, LINKMON_WARNING);
}

static enum linkmon_severity degraded(const struct linkmon_status *s)
{
	/* A bond is slower without a member, and bond_degraded says so. */
	if (rate_is_prescribed(s) || s->awaiting_caps || (s->netdev.whole_bond && bond_degraded(s)))
		return LINKMON_FINE;
	return when(linkmon_state_active(s->state) && linkmon_rate_measured(s->rate) &&
			    s->rate.mbps < linkmon_status_best(s).mbps,
		    LINKMON_WARNING);
}

static enum linkmon_severity invalid_reading(const struct linkmon_status *s)
{
	bool no_rate = s->id.layer == LINKMON_INFINIBAND && s->state > LINKMON_DOWN &&
		       !s->rate.mbps;

	if (linkmon_status_stateless(s))
		return LINKMON_INFO;
	return when(no_rate || s->blind == LINKMON_BLIND_NONSENSE, LINKMON_WARNING);
}

static enum linkmon_severity pcie_degraded(const struct linkmon_status *s)
{
	u32 mbps = linkmon_pcie_mbps(s->adapter.pcie.degraded);

	return when(mbps && linkmon_rate_measured(s->rate) &&
			    mbps < linkmon_rate_data_mbps(s->rate),
		    LINKMON_WARNING);
}

static enum linkmon_severity dropped(const struct linkmon_status *s)
{
	return when(s->losses_in_window || s->losses_in_day >= LOSSES_A_DAY ||
			    s->unconfirmed_in_window >= UNCONFIRMED_DROPS,
		    LINKMON_WARNING);
}

static enum linkmon_severity link_errors(const struct linkmon_status *s)
{
	return when(s->symbol_errors_in_hour > SYMBOL_ERRORS_AN_HOUR || s->link_faults_in_window,
		    LINKMON_WARNING);
}

static enum linkmon_severity counter_saturated(const struct linkmon_status *s)
{
	return when(s->counters.saturated, LINKMON_INFO);
}

static enum linkmon_severity unused(const struct linkmon_status *s)
{
	return when(s->state == LINKMON_DOWN && !linkmon_status_wanted(s), LINKMON_INFO);
}

static const struct rule {
	const char *code;
	enum linkmon_severity (*judge)(const struct linkmon_status *status);
	u32 replaces; /* findings that this one makes redundant */
	bool booting_excuses; /* at most a warning during grace_s, until the port has been ACTIVE */
} rules[LINKMON_FINDINGS] = {
	[LINKMON_DEVICE_FATAL] = { "device_fatal", device_fatal },
	[LINKMON_UNRESPONSIVE] = { "unresponsive", unresponsive },
	[LINKMON_DEVICE_GONE] = { "device_gone", device_gone },
	[LINKMON_LINK_DOWN] = { "link_down", link_down, 0, true },
	[LINKMON_DISABLED] = { "disabled", disabled, BIT(LINKMON_LINK_DOWN) | BIT(LINKMON_UNUSED),
			       true },
	[LINKMON_FLAPPING] = { "flapping", flapping, BIT(LINKMON_DROPPED) },
	[LINKMON_NO_SUBNET_MANAGER] = { "no_subnet_manager", no_subnet_manager, 0, true },
	[LINKMON_NEGOTIATION_FAILING] = { "negotiation_failing", negotiation_failing },
	[LINKMON_BELOW_EXPECTED] = { "below_expected", below_expected, 0, true },
	[LINKMON_NARROW_LINK] = { "narrow_link", narrow_link, BIT(LINKMON_DEGRADED) },
	[LINKMON_BOND_DEGRADED] = { "bond_degraded", bond_degraded },
	[LINKMON_DEGRADED] = { "degraded", degraded },
	[LINKMON_INVALID_READING] = { "invalid_reading", invalid_reading },
	[LINKMON_PCIE_DEGRADED] = { "pcie_degraded", pcie_degraded },
	[LINKMON_DROPPED] = { "dropped", dropped },
	[LINKMON_LINK_ERRORS] = { "link_errors", link_errors },
	[LINKMON_COUNTER_SATURATED] = { "counter_saturated", counter_saturated },
	[LINKMON_UNUSED] = { "unused", unused },
};

static enum linkmon_severity ceiling(const struct linkmon_status *s, const struct rule *rule)
{
	if (s->policy.ignored)
		return LINKMON_FINE;
	if (s->id.is_virtual && !s->policy.expected)
		return LINKMON_INFO;
	if (rule->booting_excuses && !s->seen_active &&
	    linkmon_settings_in_grace(&s->policy.settings, s->now.uptime_us))
		return LINKMON_WARNING;
	return LINKMON_CRITICAL;
}

/* Without an alarm, all is well only if something was @observed to be. */
enum linkmon_verdict linkmon_verdict_of(enum linkmon_severity severity, bool observed)
{
	if (severity == LINKMON_CRITICAL)
		return LINKMON_VERDICT_CRITICAL;
	if (severity == LINKMON_WARNING)
		return LINKMON_VERDICT_WARNING;
	return observed ? LINKMON_VERDICT_OK : LINKMON_VERDICT_UNKNOWN;
}

struct linkmon_health linkmon_findings_judge(const struct linkmon_status *status)
{
	struct linkmon_health health = {};
	u32 replaced = 0;
	int i;

	for (i = 0; i < LINKMON_FINDINGS; i++) {
		enum linkmon_severity severity = rules[i].judge(status);

		if (severity) {
			health.severity[i] = min(severity, ceiling(status, &rules[i]));
			replaced |= rules[i].replaces;
		}
	}

	for (i = 0; i < LINKMON_FINDINGS; i++) {
		if (replaced & BIT(i))
			health.severity[i] = LINKMON_FINE;
		if (health.severity[i] > LINKMON_INFO)
			health.alarms |= BIT(i);
		if (health.severity[i] > health.severity[health.worst])
			health.worst = i;
	}
	health.verdict = linkmon_verdict_of(linkmon_health_severity(&health), !status->blind);
	return health;
}

const char *linkmon_finding_code(enum linkmon_finding finding)
{
	return rules[finding].code;
}

const char *linkmon_severity_name(enum linkmon_severity severity)
{
	static const char *const names[] = { "fine", "info", "warning", "critical" };

	return names[severity];
}

const char *linkmon_verdict_name(enum linkmon_verdict verdict)
{
	static const char *const names[] = { "OK", "WARNING", "CRITICAL", "UNKNOWN" };

	return names[verdict];
}

void linkmon_findings_print_codes(struct seq_buf *out, u32 findings)
{
	int i, count = 0;

	for (i = 0; i < LINKMON_FINDINGS; i++)
		if (findings & BIT(i))
			seq_buf_printf(out, "%s%s", count++ ? "," : "", rules[i].code);
	if (!count)
		seq_buf_printf(out, "none");
}

/* A line for each of the port's findings that has this @severity. */
void linkmon_findings_print(struct seq_buf *out, const struct linkmon_status *status,
			    enum linkmon_severity severity)
{
	int i;

	for (i = 0; i < LINKMON_FINDINGS; i++) {
		if (status->health.severity[i] != severity)
			continue;
		seq_buf_printf(out, "%s %s/%u %s: ", linkmon_severity_name(severity),
			       status->id.device, status->id.port, rules[i].code);
		linkmon_advice_print(out, status, i);
		seq_buf_printf(out, "\n");
	}
}
