// SPDX-License-Identifier: GPL-2.0
#include "core/judge/findings.h"
#include "core/judge/host.h"

/* One failed query, or a rate that cannot be judged, is no evidence against a port. */
static bool is_working(const struct linkmon_status *s, u32 least_mbps)
{
	return linkmon_state_active(s->link.state) &&
	       !(linkmon_rate_measured(s->link.rate) && s->link.rate.mbps < least_mbps);
}

/*
 * Counts the ports that satisfy the subject's entry, no further than it asks. Long lists are in
 * the ports' order, so the search goes round from where the last one stopped.
 */
static void count_ports(struct linkmon_subject *subject)
{
	const struct linkmon_entry *entry = &subject->entry;
	const struct linkmon_host *host = subject->host;
	unsigned int left;

	subject->found = 0;
	subject->awaited = 0;
	for (left = host->port_count; left && subject->found < max(entry->count, 1U); left--) {
		const struct linkmon_status *s = &host->ports[subject->next_port];

		subject->next_port = (subject->next_port + 1) % host->port_count;
		if (s->relations.absence == LINKMON_REPLACED ||
		    (entry->count && s->id.is_virtual) || !linkmon_entry_matches(entry, &s->id))
			continue;
		if (!entry->count || is_working(s, entry->mbps))
			subject->found++;
		else
			subject->awaited += linkmon_status_coming_up(s) &&
					    !linkmon_status_excused(s);
	}
}

/* remember knows a port only by its address or name, and those change when cards are moved. */
static bool has_as_many_as_remembered(const struct linkmon_host *host)
{
	struct linkmon_subject each = { .host = host };
	const struct linkmon_status *s;
	int surplus = 0;

	linkmon_host_for_each_port(s, host)
		surplus += !s->policy.remembered && !s->past.recalled && !s->id.is_virtual &&
			   is_working(s, 0);
	linkmon_list_for_each(&each.entry, &host->config->remember) {
		count_ports(&each);
		surplus -= each.found < max(each.entry.count, 1U);
	}
	return surplus >= 0;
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
		subject->as_many_as_remembered = config->remember.text[0] &&
						 has_as_many_as_remembered(host);
		linkmon_list_first(subject->list, &subject->entry);
	}
	if (subject->entry.length)
		count_ports(subject);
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
		census.lacks_a_port |= subject.health.severity[LINKMON_MISSING] == LINKMON_CRITICAL;
		census.findings |= subject.port && subject.port->id.is_virtual ?
					   alarms :
					   subject.health.findings;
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
