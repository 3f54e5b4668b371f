// SPDX-License-Identifier: GPL-2.0
/* Findings about what the host lacks, and so has no port for. */
#include "core/judge/row.h"

static bool is_expected(const struct linkmon_subject *subject)
{
	return subject->list == &subject->host->config->expect;
}

static enum linkmon_severity missing_rule(const struct linkmon_subject *subject)
{
	const struct linkmon_config *config = subject->host->config;

	if (!subject->list || subject->found >= max(subject->entry.count, 1U) ||
	    linkmon_list_covers(&config->ignore, &subject->entry))
		return LINKMON_FINE;
	if (linkmon_settings_in_grace(&config->settings, subject->host->now.uptime_us) ||
	    subject->found + subject->awaited >= max(subject->entry.count, 1U) ||
	    subject->as_many_as_remembered)
		return LINKMON_WARNING;
	return LINKMON_CRITICAL;
}

static void missing_advice(struct seq_buf *out, const struct linkmon_subject *subject)
{
	const struct linkmon_entry *entry = &subject->entry;

	if (entry->count)
		seq_buf_printf(out, "%u of %u ports are ACTIVE%s. Check the others in summary",
			       subject->found, entry->count, entry->mbps ? " at that rate" : "");
	else
		seq_buf_printf(out, "%s, but no such port exists. Check lspci and the kernel log",
			       is_expected(subject) ? "expected" : "in use before");
	seq_buf_printf(out, "; if it was meant, %s.",
		       is_expected(subject) ? "change expect" : "forget it");
}

LINKMON_FINDING(MISSING, missing, other);

static enum linkmon_severity unmonitored_rule(const struct linkmon_subject *subject)
{
	return when(!subject->list && subject->host->unmonitored, LINKMON_WARNING);
}

static void unmonitored_advice(struct seq_buf *out, const struct linkmon_subject *subject)
{
	unsigned int count = subject->host->unmonitored;

	seq_buf_printf(out, "%u device%s could not be attached. ", count, plural(count));
	seq_buf_printf(out, "Check the kernel log for the cause, then reload ib_linkmon.");
}

LINKMON_FINDING(UNMONITORED, unmonitored, other);
