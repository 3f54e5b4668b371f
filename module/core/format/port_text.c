// SPDX-License-Identifier: GPL-2.0
#include "core/format/port_text.h"
#include "core/base/text.h"
#include "core/judge/findings.h"

#define NONE "none"
#define UNKNOWN "unknown"

static const char *const unknown_reasons[] = {
	[LINKMON_UNKNOWN_NO_READING] = "no reading yet",
	[LINKMON_UNKNOWN_HUNG] = "the device does not answer",
	[LINKMON_UNKNOWN_NO_NETDEV] = "no netdev",
	[LINKMON_UNKNOWN_IGNORED] = "ignored",
	[LINKMON_UNKNOWN_GONE] = "the device is gone",
};

static bool print_if_unknown(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->contact.unknown == LINKMON_UNKNOWN_FAILED)
		seq_buf_printf(out, "unknown (query failed with error %d)\n", s->contact.code);
	else if (s->contact.unknown == LINKMON_UNKNOWN_NONSENSE)
		seq_buf_printf(out, "unknown (state code %u)\n", s->contact.code);
	else if (s->contact.unknown)
		seq_buf_printf(out, "unknown (%s)\n", unknown_reasons[s->contact.unknown]);
	return s->contact.unknown;
}

void linkmon_print_state(struct seq_buf *out, const struct linkmon_status *s)
{
	if (!print_if_unknown(out, s))
		seq_buf_printf(out, "%u: %s\n", s->link.state, linkmon_state_name(s->link.state));
}

void linkmon_print_phys_state(struct seq_buf *out, const struct linkmon_status *s)
{
	if (!print_if_unknown(out, s))
		seq_buf_printf(out, "%u: %s\n", s->link.phys,
			       linkmon_phys_name(s->id.layer, s->link.phys));
}

void linkmon_print_rate(struct seq_buf *out, const struct linkmon_status *s)
{
	const char *phys = linkmon_phys_name(s->id.layer, s->link.phys);

	if (print_if_unknown(out, s))
		return;
	if (s->link.state == LINKMON_DOWN)
		seq_buf_printf(out, "none (port is DOWN, %s)", phys);
	else if (s->link.rate.kind == LINKMON_RATE_NO_LINK)
		seq_buf_printf(out, "unknown (physical state is %s)", phys);
	else
		linkmon_rate_print(out, s->link.rate);
	seq_buf_printf(out, "\n");
}

void linkmon_print_counters(struct seq_buf *out, const struct linkmon_status *s)
{
	linkmon_counters_print(out, &s->counters);
}

void linkmon_print_subject(struct seq_buf *out, const struct linkmon_subject *subject)
{
	if (subject->port)
		seq_buf_printf(out, "%s/%u", subject->port->id.device, subject->port->id.port);
	else if (subject->list)
		seq_buf_printf(out, "%.*s", subject->entry.length, subject->entry.text);
	else
		seq_buf_printf(out, "-");
}

/* A line for each of the subject's findings that has this @severity. */
void linkmon_print_findings(struct seq_buf *out, const struct linkmon_subject *subject,
			    enum linkmon_severity severity)
{
	int i;

	for (i = 0; i < LINKMON_FINDINGS; i++) {
		if (subject->health.severity[i] != severity)
			continue;
		seq_buf_printf(out, "%s ", linkmon_severity_name(severity));
		linkmon_print_subject(out, subject);
		seq_buf_printf(out, " %s: ", linkmon_finding_code(i));
		linkmon_advise(out, subject, i);
		seq_buf_printf(out, "\n");
	}
}

void linkmon_print_health(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_subject subject = { .port = s, .health = s->health };
	enum linkmon_severity severity;

	seq_buf_printf(out, "%s %s/%u ", linkmon_verdict_name(s->health.verdict), s->id.device,
		       s->id.port);
	if (s->health.alarms)
		seq_buf_printf(out, "%s\n", linkmon_finding_code(s->health.worst));
	else if (!print_if_unknown(out, s))
		seq_buf_printf(out, "is %s\n", linkmon_state_name(s->link.state));
	for (severity = LINKMON_CRITICAL; severity; severity--)
		linkmon_print_findings(out, &subject, severity);
}

static void put_text(struct seq_buf *out, const char *key, const char *text, const char *absent)
{
	seq_buf_printf(out, "%s: %s\n", key, text && *text ? text : absent);
}

/* Prints "@key: @absent" and returns true, unless @absent is NULL. */
static bool put_absent(struct seq_buf *out, const char *key, const char *absent)
{
	seq_buf_printf(out, "%s: %s%s", key, absent ?: "", absent ? "\n" : "");
	return absent;
}

static void put_number(struct seq_buf *out, const char *key, u64 value, const char *absent)
{
	if (!put_absent(out, key, absent))
		seq_buf_printf(out, "%llu\n", value);
}

static void put_time(struct seq_buf *out, const char *key, struct linkmon_time time,
		     const char *absent)
{
	if (put_absent(out, key, absent))
		return;
	linkmon_text_utc(out, time.utc_us);
	seq_buf_printf(out, "\n");
}

static void put_rate(struct seq_buf *out, const char *key, struct linkmon_rate rate)
{
	seq_buf_printf(out, "%s: ", key);
	linkmon_rate_print(out, rate);
	seq_buf_printf(out, "\n");
}

/* A value of the link, where zero means that there is none, or else @if_zero. */
static void put_link_value(struct seq_buf *out, const struct linkmon_status *s, const char *key,
			   u32 value, const char *if_zero)
{
	if (s->contact.unknown)
		put_absent(out, key, UNKNOWN);
	else if (s->link.state == LINKMON_DOWN)
		put_absent(out, key, NONE);
	else
		put_number(out, key, value, value ? NULL : if_zero);
}

static void put_identity(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_identity *id = &s->id;
	bool may_have_netdev = id->layer == LINKMON_ETHERNET &&
			       s->contact.unknown != LINKMON_UNKNOWN_NO_NETDEV;

	seq_buf_printf(out, "port: %s/%u\nlink_layer: %s\n", id->device, id->port,
		       linkmon_layer_name(id->layer));
	put_text(out, "driver", id->driver, UNKNOWN);
	put_text(out, "bus", id->bus, NONE);
	seq_buf_printf(out, "node_guid: %04x:%04x:%04x:%04x\n", (u16)(id->node_guid >> 48),
		       (u16)(id->node_guid >> 32), (u16)(id->node_guid >> 16), (u16)id->node_guid);
	put_text(out, "firmware", s->attachment.adapter.firmware, UNKNOWN);
	put_text(out, "netdev", s->netdev.name, may_have_netdev ? UNKNOWN : NONE);
	seq_buf_printf(out, "virtual: %s\n", id->is_virtual ? "yes" : "no");
}

static void put_present(struct seq_buf *out, const struct linkmon_status *s)
{
	bool has_lanes = s->id.layer == LINKMON_INFINIBAND || s->id.layer == LINKMON_OMNI_PATH;

	seq_buf_printf(out, "state: ");
	linkmon_print_state(out, s);
	seq_buf_printf(out, "phys_state: ");
	linkmon_print_phys_state(out, s);
	put_time(out, "since", s->link.since,
		 s->contact.unknown && !linkmon_status_gone(s) ? UNKNOWN : NULL);
	seq_buf_printf(out, "rate: ");
	linkmon_print_rate(out, s);
	put_link_value(out, s, "rate_mbps", s->link.rate.mbps, UNKNOWN);
	put_link_value(out, s, "lane_mbps", linkmon_rate_lane_mbps(s->link.rate),
		       has_lanes ? UNKNOWN : NONE);
	put_link_value(out, s, "lid", s->link.lid, NONE);
	put_link_value(out, s, "sm_lid", s->link.sm_lid, NONE);
	put_link_value(out, s, "mtu", s->link.mtu, UNKNOWN);
	if (!put_absent(out, "pkey",
			!has_lanes				      ? NONE :
			s->attachment.has_pkey && !s->contact.unknown ? NULL :
									UNKNOWN))
		seq_buf_printf(out, "0x%04x\n", s->attachment.pkey);
	if (!put_absent(out, "mkey_protected",
			!has_lanes		 ? NONE :
			s->attachment.caps.known ? NULL :
						   UNKNOWN))
		linkmon_text(out, s->attachment.caps.has_mkey ? "yes\n" : "no\n");
	put_number(out, "reading_age_ms", linkmon_to_ms(s->now.uptime_us - s->past.reading_us),
		   s->past.reading_us ? NULL : NONE);
}

static void put_past(struct seq_buf *out, const struct linkmon_status *s)
{
	put_time(out, "recording_since", s->past.recording_since, NULL);
	put_rate(out, "last_rate", s->past.last_rate);
	put_rate(out, "best_rate", linkmon_status_best(s));
	put_number(out, "drops", s->past.drops, NULL);
	put_time(out, "last_drop", s->past.last_drop, s->past.drops ? NULL : NONE);
	put_number(out, "downtime_s", linkmon_to_s(linkmon_status_downtime_us(s)), NULL);
	put_number(out, "member_drops", s->past.member_drops,
		   s->netdev.whole_bond || s->past.member_drops ? NULL : NONE);
	put_number(out, "resets", s->past.resets, NULL);
	put_time(out, "maintenance_until",
		 (struct linkmon_time){ .utc_us =
						linkmon_status_utc_of(s, s->maintenance.until_us) },
		 linkmon_status_in_maintenance(s) ? NULL : NONE);
}

static void put_caps(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->id.layer == LINKMON_ETHERNET || s->id.layer == LINKMON_OTHER_LAYER) {
		seq_buf_printf(out, "width_supported: none\nwidth_enabled: none\n");
		seq_buf_printf(out, "speed_supported: none\nspeed_enabled: none\n");
		return;
	}
	seq_buf_printf(out, "width_supported: ");
	linkmon_rate_print_widths(out, s->attachment.caps.width_supported);
	seq_buf_printf(out, "\nwidth_enabled: ");
	linkmon_rate_print_widths(out, s->attachment.caps.width_enabled);
	seq_buf_printf(out, "\nspeed_supported: ");
	linkmon_rate_print_speeds(out, s->attachment.caps.speed_supported);
	seq_buf_printf(out, "\nspeed_enabled: ");
	linkmon_rate_print_speeds(out, s->attachment.caps.speed_enabled);
	seq_buf_printf(out, "\n");
}

static void put_path(struct seq_buf *out, const struct linkmon_status *s)
{
	bool ethernet = s->id.layer == LINKMON_ETHERNET;
	const char *no_codes = ethernet ? NONE : s->contact.unknown ? UNKNOWN : NULL;
	const char *no_pcie = s->id.on_pci ? UNKNOWN : NONE;

	if (ethernet && s->contact.unknown) {
		seq_buf_printf(out, "down_reason: unknown\nbond_members: unknown\n");
	} else {
		put_text(out, "down_reason", s->netdev.down_reason,
			 ethernet && s->link.phys == LINKMON_PHYS_POLLING ? UNKNOWN : NONE);
		if (!put_absent(out, "bond_members", s->netdev.bond_size ? NULL : NONE))
			seq_buf_printf(out, "%u/%u\n", s->netdev.bond_up, s->netdev.bond_size);
	}
	if (!put_absent(out, "whole_bond", s->netdev.bond_size ? NULL : NONE))
		linkmon_text(out, s->netdev.whole_bond ? "yes\n" : "no\n");
	if (!put_absent(out, "pcie",
			s->attachment.adapter.pcie.slowest.lanes && !linkmon_status_gone(s) ?
				NULL :
				no_pcie)) {
		linkmon_pcie_print(out, s->attachment.adapter.pcie.slowest);
		seq_buf_printf(out, "\n");
	}
	put_number(out, "raw_width", s->link.raw_width, no_codes);
	put_number(out, "raw_speed", s->link.raw_speed, no_codes);
}

void linkmon_print_status(struct seq_buf *out, const struct linkmon_status *s)
{
	put_identity(out, s);
	put_present(out, s);
	put_past(out, s);
	put_caps(out, s);
	put_path(out, s);
	seq_buf_printf(out, "health: %s\nfindings: ", linkmon_verdict_name(s->health.verdict));
	linkmon_findings_print_codes(out, s->health.alarms);
	seq_buf_printf(out, "\n");
}
