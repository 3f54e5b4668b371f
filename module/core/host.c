// SPDX-License-Identifier: GPL-2.0
#include "host.h"

/* One failed query, or a rate that cannot be judged, is no evidence against a port. */
static bool counts_towards(const struct linkmon_status *s, const struct linkmon_entry *entry)
{
	return linkmon_state_active(s->state) &&
	       !(linkmon_rate_measured(s->rate) && s->rate.mbps < entry->mbps);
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

static bool next_entry(const struct linkmon_config *config, struct linkmon_missing *missing)
{
	if (missing->list) {
		linkmon_list_next(&missing->entry);
	} else {
		missing->next_port = 0;
		missing->list = &config->expect;
		linkmon_list_first(missing->list, &missing->entry);
	}
	if (!missing->entry.length && missing->list == &config->expect) {
		missing->list = &config->remember;
		linkmon_list_first(missing->list, &missing->entry);
	}
	return missing->entry.length;
}

bool linkmon_host_next_missing(const struct linkmon_host *host, struct linkmon_missing *missing)
{
	const struct linkmon_config *config = host->config;
	const struct linkmon_entry *entry = &missing->entry;

	while (next_entry(config, missing)) {
		missing->found = linkmon_host_count(host, entry, &missing->next_port);
		if (missing->found >= max(entry->count, 1U) ||
		    linkmon_list_covers(&config->ignore, entry))
			continue;

		missing->severity = LINKMON_WARNING;
		if (missing->list == &config->expect &&
		    !linkmon_settings_in_grace(&config->settings, host->now_us))
			missing->severity = LINKMON_CRITICAL;
		return true;
	}
	return false;
}
