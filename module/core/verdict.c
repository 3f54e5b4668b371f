// SPDX-License-Identifier: GPL-2.0
#include "verdict.h"

/* The first line must stay short enough for a scheduler's reason field. */
#define NAMED_IN_VERDICT 3

struct census {
	unsigned int active;
	unsigned int ignored;
	unsigned int alarmed;
	unsigned int other_alarms;
	enum linkmon_verdict verdict;
};

static struct census take_census(const struct linkmon_host *host)
{
	enum linkmon_severity worst = host->unmonitored ? LINKMON_WARNING : LINKMON_FINE;
	struct census census = { .other_alarms = !!host->unmonitored };
	const struct linkmon_status *s;
	struct linkmon_missing missing;

	linkmon_host_for_each_port(s, host) {
		census.active += linkmon_status_active(s);
		census.ignored += s->policy.ignored;
		census.alarmed += !!s->health.alarms;
		worst = max(worst, linkmon_health_severity(&s->health));
	}
	linkmon_host_for_each_missing(&missing, host) {
		census.other_alarms++;
		worst = max(worst, missing.severity);
	}
	census.verdict = linkmon_verdict_of(worst, census.active);
	return census;
}

enum linkmon_verdict linkmon_verdict_of_host(const struct linkmon_host *host)
{
	return take_census(host).verdict;
}

static bool name_another(struct seq_buf *out, unsigned int *named)
{
	if (*named == NAMED_IN_VERDICT)
		return false;
	seq_buf_printf(out, (*named)++ ? ", " : ": ");
	return true;
}

static void name_alarms(struct seq_buf *out, const struct linkmon_host *host, unsigned int total)
{
	enum linkmon_severity severity;
	const struct linkmon_status *s;
	struct linkmon_missing missing;
	unsigned int named = 0;

	for (severity = LINKMON_CRITICAL; severity > LINKMON_INFO; severity--) {
		linkmon_host_for_each_port(s, host)
			if (linkmon_health_severity(&s->health) == severity &&
			    name_another(out, &named))
				seq_buf_printf(out, "%s/%u %s", s->id.device, s->id.port,
					       linkmon_finding_code(s->health.worst));
		linkmon_host_for_each_missing(&missing, host)
			if (missing.severity == severity && name_another(out, &named))
				seq_buf_printf(out, "%.*s missing", missing.entry.length,
					       missing.entry.text);
	}
	if (host->unmonitored && name_another(out, &named))
		seq_buf_printf(out, "%u unmonitored", host->unmonitored);
	if (total > named)
		seq_buf_printf(out, " and %u more", total - named);
}

/* The first line of health. */
void linkmon_verdict_print(struct seq_buf *out, const struct linkmon_host *host)
{
	struct census census = take_census(host);
	const char *ports = host->port_count == 1 ? "port" : "ports";

	seq_buf_printf(out, "%s ", linkmon_verdict_name(census.verdict));
	if (census.alarmed)
		seq_buf_printf(out, "%u of %u %s %s attention", census.alarmed, host->port_count,
			       ports, census.alarmed == 1 ? "needs" : "need");
	else if (census.other_alarms)
		seq_buf_printf(out, "the host needs attention");
	else if (host->port_count)
		seq_buf_printf(out, "%u of %u %s %s ACTIVE", census.active, host->port_count, ports,
			       census.active == 1 || host->port_count == 1 ? "is" : "are");
	else
		seq_buf_printf(out, "no RDMA device is registered");
	if (census.alarmed || census.other_alarms)
		name_alarms(out, host, census.alarmed + census.other_alarms);
	else if (census.ignored)
		seq_buf_printf(out, ", and %u ignored", census.ignored);
	seq_buf_printf(out, "\n");
}

static void print_missing(struct seq_buf *out, const struct linkmon_host *host,
			  const struct linkmon_missing *missing)
{
	const struct linkmon_entry *entry = &missing->entry;
	bool expected = missing->list == &host->config->expect;

	seq_buf_printf(out, "%s %.*s missing: ", linkmon_severity_name(missing->severity),
		       entry->length, entry->text);
	if (entry->count)
		seq_buf_printf(out, "%u of %u ports are ACTIVE%s. Check the others in summary",
			       missing->found, entry->count, entry->mbps ? " at that rate" : "");
	else
		seq_buf_printf(out, "%s, but no such port exists. Check lspci and the kernel log",
			       expected ? "expected" : "in use before");
	seq_buf_printf(out, "; if it was meant, %s.\n", expected ? "change expect" : "forget it");
}

static void print_unmonitored(struct seq_buf *out, unsigned int count)
{
	seq_buf_printf(out, "warning - unmonitored: %u device%s could not be attached. ", count,
		       count == 1 ? "" : "s");
	seq_buf_printf(out, "Check the kernel log for the cause, then reload ib_linkmon.\n");
}

void linkmon_verdict_print_health(struct seq_buf *out, const struct linkmon_host *host)
{
	enum linkmon_severity severity;
	const struct linkmon_status *s;
	struct linkmon_missing missing;

	linkmon_verdict_print(out, host);
	for (severity = LINKMON_CRITICAL; severity; severity--) {
		linkmon_host_for_each_port(s, host)
			if (linkmon_health_severity(&s->health) >= severity)
				linkmon_findings_print(out, s, severity);
		linkmon_host_for_each_missing(&missing, host)
			if (missing.severity == severity)
				print_missing(out, host, &missing);
		if (severity == LINKMON_WARNING && host->unmonitored)
			print_unmonitored(out, host->unmonitored);
	}
}
