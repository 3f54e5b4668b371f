// SPDX-License-Identifier: GPL-2.0
#include "core/judge/relations.h"

/* The same card as another kind of device, as after a change to switchdev mode. */
static bool is_same_card(const struct linkmon_status *s, const struct linkmon_status *gone)
{
	return s->id.on_pci && s->id.node_guid == gone->id.node_guid &&
	       s->id.port_count != gone->id.port_count && !linkmon_status_gone(s) &&
	       !strcmp(s->id.bus, gone->id.bus);
}

/* A port that we had never seen before @gone went, and that could do its work. */
static bool is_newcomer(const struct linkmon_status *s, const struct linkmon_status *gone)
{
	if (s->past.recalled || s->relations.replaces_another ||
	    (gone->past.seen_present &&
	     s->past.recording_since.uptime_us < gone->link.since.uptime_us))
		return false;
	return (s->id.on_pci && !strcmp(s->id.bus, gone->id.bus)) ||
	       (s->id.layer == gone->id.layer && !strcmp(s->id.driver, gone->id.driver));
}

/* Of the gone ports that @s could replace: one at its own address, or else the last to go. */
static struct linkmon_status *predecessor_of(struct linkmon_host *host,
					     const struct linkmon_status *s)
{
	struct linkmon_status *gone, *found = NULL;

	linkmon_host_for_each_port(gone, host) {
		if (!linkmon_status_gone(gone) || linkmon_status_excused(gone) ||
		    gone->id.is_virtual || gone == s ||
		    !(linkmon_status_wanted(gone) || gone->health.alarms))
			continue;
		if (is_same_card(s, gone))
			return gone;
		if (!is_newcomer(s, gone))
			continue;
		if (s->id.on_pci && !strcmp(s->id.bus, gone->id.bus) && s->id.port == gone->id.port)
			return gone;
		if (!found || gone->link.since.uptime_us > found->link.since.uptime_us)
			found = gone;
	}
	return found;
}

/* A swapped card or a migrated guest has as many working links as before. */
static void find_replacements(struct linkmon_host *host)
{
	struct linkmon_status *s, *gone;
	bool any_gone = false;

	linkmon_host_for_each_port(s, host)
		any_gone |= linkmon_status_gone(s) && !linkmon_status_excused(s) &&
			    s->health.alarms;
	linkmon_host_for_each_port(s, host) {
		if (!any_gone || !linkmon_status_active(s) || s->id.is_virtual)
			continue;
		gone = predecessor_of(host, s);
		if (gone) {
			gone->relations.absence = LINKMON_REPLACED;
			s->relations.replaces_another = true;
		}
	}
}

/* A link whose error rate had warned is no witness against a switch. */
static bool fell_near(const struct linkmon_status *s, s64 at_us)
{
	return s->past.losses && !s->id.is_virtual && !s->recent.warned_of_last_loss &&
	       linkmon_recent(s->recent.last_loss_us, LINKMON_TOGETHER_US, at_us);
}

/* The host is judged just after every loss, so only the newest need be looked at. */
static void find_common_losses(struct linkmon_host *host)
{
	struct linkmon_status *s;
	s64 newest_us = 0;
	u32 count = 0;

	linkmon_host_for_each_port(s, host)
		newest_us = max(newest_us, s->recent.last_loss_us);
	linkmon_host_for_each_port(s, host)
		count += fell_near(s, newest_us);
	linkmon_host_for_each_port(s, host) {
		struct linkmon_relations *relations = &s->relations;

		if (count < 2 || !fell_near(s, newest_us))
			continue;
		if (relations->together_us != s->recent.last_loss_us)
			relations->together_with = 0;
		relations->together_us = s->recent.last_loss_us;
		relations->together_with = max(relations->together_with, count - 1);
	}
}

void linkmon_relations_find(struct linkmon_host *host)
{
	find_replacements(host);
	find_common_losses(host);
}
