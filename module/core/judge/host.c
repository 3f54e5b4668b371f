// SPDX-License-Identifier: GPL-2.0
#include "core/judge/findings.h"
#include "core/judge/host.h"

/* One failed query, or a rate that cannot be judged, is no evidence against a port. */
static bool counts_towards(const struct linkmon_status *s, const struct linkmon_entry *entry)
{
	return linkmon_state_active(s->link.state) &&
	       !(linkmon_rate_measured(s->link.rate) && s->link.rate.mbps < entry->mbps);
}

/*
 * How many ports satisfy @entry, counting no further than it asks. Long lists are in the ports'
 * order, so the search goes round from @start, and leaves that where it stopped.
 */
unsigned int linkmon_host_count(const struct linkmon_host *host, const struct linkmon_entry *entry,
				unsigned int *start)
{
	unsigned int found = 0, left;

	for (left = host->port_count; left && found < max(entry->count, 1U); left--) {
		const struct linkmon_status *s = &host->ports[*start];

		found += (!entry->count || counts_towards(s, entry)) &&
			 linkmon_entry_matches(entry, &s->id);
		*start = (*start + 1) % host->port_count;
	}
	return found;
}

/* Moves on to the next entry of expect, and then of remember. After the last, to the host. */
static void next_entry(const struct linkmon_host *host, struct linkmon_subject *subject)
{
	const struct linkmon_config *config = host->config;

	if (subject->list) {
		linkmon_list_next(&subject->entry);
	} else {
		subject->list = &config->expect;
		linkmon_list_first(subject->list, &subject->entry);
	}
	if (!subject->entry.length && subject->list == &config->expect) {
		subject->list = &config->remember;
		linkmon_list_first(subject->list, &subject->entry);
	}
	if (subject->entry.length)
		subject->found = linkmon_host_count(host, &subject->entry, &subject->next_port);
	else
		subject->list = NULL;
}

bool linkmon_host_next_subject(const struct linkmon_host *host, struct linkmon_subject *subject)
{
	if (!subject->host)
		*subject = (struct linkmon_subject){ .host = host, .port = host->ports };
	else if (subject->port)
		subject->port++;
	else if (!subject->list)
		return false;

	if (subject->port && subject->port < host->ports + host->port_count) {
		subject->health = subject->port->health;
	} else {
		subject->port = NULL;
		next_entry(host, subject);
		subject->health = linkmon_judge_other(subject);
	}
	return true;
}

struct linkmon_census linkmon_host_census(const struct linkmon_host *host)
{
	struct linkmon_census census = {};
	struct linkmon_subject subject;

	linkmon_host_for_each_subject(&subject, host) {
		u32 alarms = subject.health.alarms;

		census.worst = max(census.worst, linkmon_health_severity(&subject.health));
		census.alarms |= alarms;
		census.alarmed += !!alarms;
		if (subject.port) {
			census.active += linkmon_status_active(subject.port);
			census.ignored += subject.port->policy.ignored;
			census.alarmed_ports += !!alarms;
		} else {
			census.own_alarms |= alarms;
		}
	}
	census.verdict = linkmon_verdict_of(census.worst, census.active);
	return census;
}
