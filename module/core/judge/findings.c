// SPDX-License-Identifier: GPL-2.0
#include "core/judge/findings.h"
#include "core/judge/row.h"

#define POINT_TO_ROW(NAME) &linkmon_row_##NAME,
static const struct linkmon_finding_row *const rows[] = { LINKMON_EACH_FINDING(POINT_TO_ROW) };

static enum linkmon_severity ceiling(const struct linkmon_status *s,
				     const struct linkmon_finding_row *row)
{
	if (s->policy.ignored)
		return LINKMON_FINE;
	if (s->id.is_virtual && !s->policy.expected)
		return LINKMON_INFO;
	if (row->booting_excuses && !s->past.seen_active &&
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

static void sum_up(struct linkmon_health *health, u32 replaced, bool observed)
{
	int i;

	for (i = 0; i < LINKMON_FINDINGS; i++) {
		if (replaced & BIT(i))
			health->severity[i] = LINKMON_FINE;
		if (health->severity[i] > LINKMON_INFO)
			health->alarms |= BIT(i);
		if (health->severity[i] > health->severity[health->worst])
			health->worst = i;
	}
	health->verdict = linkmon_verdict_of(linkmon_health_severity(health), observed);
}

struct linkmon_health linkmon_judge_port(const struct linkmon_status *status)
{
	struct linkmon_health health = {};
	u32 replaced = 0;
	int i;

	for (i = 0; i < LINKMON_FINDINGS; i++) {
		enum linkmon_severity severity = rows[i]->port_rule ? rows[i]->port_rule(status) :
								      LINKMON_FINE;

		if (severity) {
			health.severity[i] = min(severity, ceiling(status, rows[i]));
			replaced |= rows[i]->replaces;
		}
	}
	sum_up(&health, replaced, !status->contact.unknown);
	return health;
}

/* For a subject that is no port. */
struct linkmon_health linkmon_judge_other(const struct linkmon_subject *subject)
{
	struct linkmon_health health = {};
	int i;

	for (i = 0; i < LINKMON_FINDINGS; i++)
		if (rows[i]->other_rule)
			health.severity[i] = rows[i]->other_rule(subject);
	sum_up(&health, 0, true);
	return health;
}

void linkmon_advise(struct seq_buf *out, const struct linkmon_subject *subject,
		    enum linkmon_finding finding)
{
	if (subject->port)
		rows[finding]->port_advice(out, subject->port);
	else
		rows[finding]->other_advice(out, subject);
}

const char *linkmon_finding_code(enum linkmon_finding finding)
{
	return rows[finding]->code;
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
			seq_buf_printf(out, "%s%s", count++ ? "," : "", rows[i]->code);
	if (!count)
		seq_buf_printf(out, "none");
}
