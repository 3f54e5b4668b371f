// SPDX-License-Identifier: GPL-2.0
#include "host.h"
#include "text.h"

/* The first line must stay short enough for a scheduler's reason field. */
#define NAMED_IN_VERDICT 3

struct linkmon_policy linkmon_config_policy(const struct linkmon_config *config,
					    const struct linkmon_identity *id)
{
	struct linkmon_policy policy = {
		.settings = config->settings,
		.ignored = linkmon_list_matches(&config->ignore, id),
	};
	struct linkmon_entry entry;

	linkmon_list_for_each(&entry, &config->expect) {
		if (!entry.count && linkmon_entry_matches(&entry, id)) {
			policy.expected = true;
			policy.expected_mbps = max(policy.expected_mbps, entry.mbps);
		}
	}
	linkmon_list_for_each(&entry, &config->remember) {
		if (!entry.count && linkmon_entry_matches(&entry, id)) {
			policy.remembered = true;
			policy.remembered_mbps = max(policy.remembered_mbps, entry.mbps);
		}
	}
	return policy;
}

/* One failed query, or a rate that cannot be judged, is no evidence against a port. */
static bool counts_towards(const struct linkmon_status *s, const struct linkmon_entry *entry)
{
	return linkmon_state_active(s->state) &&
	       !(linkmon_rate_measured(s->rate) && s->rate.mbps < entry->mbps);
}

/* How many ports satisfy @entry, counting no further than it asks. */
static unsigned int ports_found(const struct linkmon_host *host, const struct linkmon_entry *entry)
{
	const struct linkmon_status *s;
	unsigned int found = 0;

	linkmon_host_for_each_port(s, host) {
		if ((!entry->count || counts_towards(s, entry)) &&
		    linkmon_entry_matches(entry, &s->id) && ++found >= entry->count)
			break;
	}
	return found;
}

static bool next_entry(const struct linkmon_config *config, struct linkmon_missing *missing)
{
	if (missing->list) {
		linkmon_list_next(&missing->entry);
	} else {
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
		missing->found = ports_found(host, entry);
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

static bool is_forgotten(const struct linkmon_host *host, const struct linkmon_list *forgotten,
			 const struct linkmon_entry *entry)
{
	const struct linkmon_status *s;

	linkmon_host_for_each_port(s, host)
		if (linkmon_entry_matches(entry, &s->id) && linkmon_list_matches(forgotten, &s->id))
			return true;
	return linkmon_list_covers(forgotten, entry);
}

/* Fills @kept with what is left of remember. Returns whether anything went. */
bool linkmon_host_forget_entries(const struct linkmon_host *host,
				 const struct linkmon_list *forgotten, struct linkmon_list *kept)
{
	struct linkmon_entry entry;
	bool any = false;

	kept->text[0] = '\0';
	linkmon_list_for_each(&entry, &host->config->remember) {
		if (is_forgotten(host, forgotten, &entry))
			any = true;
		else
			linkmon_list_append(kept, &entry);
	}
	return any;
}

struct census {
	unsigned int active;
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

enum linkmon_verdict linkmon_host_verdict(const struct linkmon_host *host)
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
void linkmon_host_print_verdict(struct seq_buf *out, const struct linkmon_host *host)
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

void linkmon_host_print_health(struct seq_buf *out, const struct linkmon_host *host)
{
	enum linkmon_severity severity;
	const struct linkmon_status *s;
	struct linkmon_missing missing;

	linkmon_host_print_verdict(out, host);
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

static bool worth_remembering(const struct linkmon_status *s)
{
	if (linkmon_status_gone(s) && s->health.severity[LINKMON_DEVICE_GONE] <= LINKMON_INFO)
		return false;
	return linkmon_status_wanted(s) && !s->id.is_virtual;
}

/* Version 1 of the stored text: a list, by PCI address where that identifies the device. */
void linkmon_host_print_remember(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;
	struct linkmon_entry entry;
	unsigned int count = 0;

	linkmon_host_for_each_port(s, host) {
		u32 mbps = linkmon_status_best(s).mbps;

		if (!worth_remembering(s))
			continue;
		/* Names shift when one adapter fails to appear; addresses do not. */
		seq_buf_printf(out, "%s%s/%u%s", count++ ? "," : "",
			       s->id.bus_use == LINKMON_BUS_IDENTIFIES ? s->id.bus : s->id.device,
			       s->id.port, mbps ? "@" : "");
		if (mbps)
			linkmon_text_thousandths(out, mbps);
	}
	linkmon_list_for_each(&entry, &host->config->remember)
		if (entry.count || !ports_found(host, &entry))
			seq_buf_printf(out, "%s%.*s", count++ ? "," : "", entry.length, entry.text);
	seq_buf_printf(out, "\n");
}
