// SPDX-License-Identifier: GPL-2.0
#include "core/format/host_text.h"
#include "core/format/port_text.h"
#include "core/judge/findings.h"
#include "core/judge/host.h"

/* The first line must stay short enough for a scheduler's reason field. */
#define NAMED_IN_VERDICT 3

static void name_alarms(struct seq_buf *out, const struct linkmon_host *host, unsigned int total)
{
	enum linkmon_severity severity;
	struct linkmon_subject subject;
	unsigned int named = 0;

	for (severity = LINKMON_CRITICAL; severity > LINKMON_INFO; severity--) {
		linkmon_host_for_each_subject(&subject, host) {
			if (linkmon_health_severity(&subject.health) != severity ||
			    named == NAMED_IN_VERDICT)
				continue;
			seq_buf_printf(out, named++ ? ", " : ": ");
			if (!subject.port && subject.health.worst == LINKMON_UNMONITORED)
				seq_buf_printf(out, "%u", host->unmonitored);
			else
				linkmon_print_subject(out, &subject);
			seq_buf_printf(out, " %s", linkmon_finding_code(subject.health.worst));
		}
	}
	if (total > named)
		seq_buf_printf(out, " and %u more", total - named);
}

/* The first line of health. Returns the worst severity that the host has. */
static enum linkmon_severity print_verdict(struct seq_buf *out, const struct linkmon_host *host)
{
	struct linkmon_census census = linkmon_host_census(host);
	const char *ports = host->port_count == 1 ? "port" : "ports";

	seq_buf_printf(out, "%s ", linkmon_verdict_name(census.verdict));
	if (census.alarmed_ports)
		seq_buf_printf(out, "%u of %u %s %s attention", census.alarmed_ports,
			       host->port_count, ports,
			       census.alarmed_ports == 1 ? "needs" : "need");
	else if (census.alarmed)
		seq_buf_printf(out, "the host needs attention");
	else if (host->port_count)
		seq_buf_printf(out, "%u of %u %s %s ACTIVE", census.active, host->port_count, ports,
			       census.active == 1 || host->port_count == 1 ? "is" : "are");
	else
		seq_buf_printf(out, "no RDMA device is registered");
	if (census.alarmed)
		name_alarms(out, host, census.alarmed);
	else if (census.ignored)
		seq_buf_printf(out, ", and %u ignored", census.ignored);
	seq_buf_printf(out, "\n");
	return census.worst;
}

void linkmon_verdict_print(struct seq_buf *out, const struct linkmon_host *host)
{
	print_verdict(out, host);
}

void linkmon_verdict_print_health(struct seq_buf *out, const struct linkmon_host *host)
{
	enum linkmon_severity severity;
	struct linkmon_subject subject;

	for (severity = print_verdict(out, host); severity; severity--)
		linkmon_host_for_each_subject(&subject, host)
			if (linkmon_health_severity(&subject.health) >= severity)
				linkmon_print_findings(out, &subject, severity);
}

void linkmon_statuses_print(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;

	linkmon_host_for_each_port(s, host) {
		if (s != host->ports)
			seq_buf_printf(out, "\n");
		linkmon_print_status(out, s);
	}
}

void linkmon_codes_print(struct seq_buf *out, const struct linkmon_host *host)
{
	linkmon_findings_print_codes(out, linkmon_host_census(host).findings);
	seq_buf_printf(out, "\n");
}
