// SPDX-License-Identifier: GPL-2.0
#include "core/judge/findings.h"
#include "core/judge/row.h"

#define POINT_TO_ROW(NAME) &linkmon_row_##NAME,
static const struct linkmon_finding_row *const rows[] = { LINKMON_EACH_FINDING(POINT_TO_ROW) };

static enum linkmon_severity ceiling(const struct linkmon_status *s)
{
	if (s->policy.ignored)
		return LINKMON_FINE;
	if ((s->id.is_virtual && !s->policy.expected) || s->relations.absence == LINKMON_REPLACED)
		return LINKMON_INFO;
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
		if (health->severity[i])
			health->findings |= BIT(i);
		if (health->severity[i] > LINKMON_INFO)
			health->alarms |= BIT(i);
		if (health->severity[i] > health->severity[health->worst])
			health->worst = i;
	}
	health->verdict = linkmon_verdict_of(linkmon_health_severity(health), observed);
}

struct linkmon_health linkmon_judge_port(const struct linkmon_status *status)
{
	enum linkmon_severity most = ceiling(status), worst_other = LINKMON_FINE;
	struct linkmon_health health = {};
	u32 replaced = 0, softened = 0;
	int i;

	for (i = 0; i < LINKMON_FINDINGS; i++) {
		enum linkmon_severity severity = rows[i]->port_rule ? rows[i]->port_rule(status) :
								      LINKMON_FINE;

		if (!severity)
			continue;
		if (rows[i]->grace_softens && linkmon_status_coming_up(status))
			softened |= BIT(i);
		severity = min(severity, softened & BIT(i) ? LINKMON_WARNING : LINKMON_CRITICAL);
		health.severity[i] = min(severity, most);
		replaced |= rows[i]->replaces;
	}
	for (i = 0; i < LINKMON_FINDINGS; i++) {
		u8 severity = replaced & BIT(i) ? LINKMON_FINE : health.severity[i];

		if (i != LINKMON_UNVERIFIED)
			worst_other = max_t(u8, worst_other, severity);
		if (rows[i]->stands && !(softened & BIT(i)) &&
		    severity > max_t(u8, health.standing.severity, LINKMON_INFO))
			health.standing = (struct linkmon_standing){ severity, i };
	}
	/* It only fills the gap until another finding can say more. */
	if (worst_other >= health.severity[LINKMON_UNVERIFIED])
		replaced |= BIT(LINKMON_UNVERIFIED);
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

/* LINKMON_FINDINGS if there is none of that @code. */
enum linkmon_finding linkmon_finding_called(const char *code, size_t length)
{
	int i = 0;

	while (i < LINKMON_FINDINGS &&
	       (strlen(rows[i]->code) != length || strncasecmp(rows[i]->code, code, length)))
		i++;
	return i;
}
