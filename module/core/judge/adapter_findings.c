// SPDX-License-Identifier: GPL-2.0
/* Findings about the adapter itself. */
#include "core/judge/findings.h"
#include "core/judge/row.h"

#define UNRESPONSIVE_AFTER_US LINKMON_SEC(10)
/* Shorter silences. One or two may be a firmware update, or a busy host. */
#define STALLS_A_WINDOW 3

static enum linkmon_severity device_fatal_rule(const struct linkmon_status *s)
{
	return when(s->registration.fatal, LINKMON_CRITICAL);
}

static void device_fatal_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "the driver reported a fatal error. ");
	seq_buf_printf(out, "Check the kernel log and the cooling, then reset the adapter.");
}

LINKMON_FINDING(DEVICE_FATAL, device_fatal, port);

static enum linkmon_severity device_reset_rule(const struct linkmon_status *s)
{
	if (s->recent.count[LINKMON_RESETS] >= s->policy.settings.flap_count)
		return LINKMON_CRITICAL;
	return when(within_window(s, s->recent.last_reset_us), LINKMON_WARNING);
}

static void device_reset_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	print_time(out, "the adapter crashed, and came back at ", s, s->recent.last_reset_us);
	if (s->recent.count[LINKMON_RESETS] > 1)
		seq_buf_printf(out, "; %u times in 24h", s->recent.count[LINKMON_RESETS]);
	linkmon_text(out,
		     ". Check the kernel log, devlink health and the cooling, then its firmware.");
}

LINKMON_FINDING(DEVICE_RESET, device_reset, port);

static bool has_stopped(const struct linkmon_status *s)
{
	return linkmon_lasted(linkmon_status_silent_since(s), UNRESPONSIVE_AFTER_US,
			      s->now.uptime_us);
}

static enum linkmon_severity unresponsive_rule(const struct linkmon_status *s)
{
	if (has_stopped(s))
		return LINKMON_CRITICAL;
	return when(s->recent.count[LINKMON_STALLS] >= STALLS_A_WINDOW, LINKMON_WARNING);
}

static void unresponsive_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	if (!has_stopped(s)) {
		seq_buf_printf(out, "the adapter stopped answering for seconds, %u times",
			       s->recent.count[LINKMON_STALLS]);
		print_window(out, " in the last ", s);
		linkmon_text(out, ". Check the kernel log for firmware errors.");
		return;
	}
	print_age(out,
		  s->contact.hung_since_us ? "a query has hung for " : "queries have failed for ",
		  s, linkmon_status_silent_since(s));
	if (s->contact.unknown == LINKMON_UNKNOWN_FAILED)
		seq_buf_printf(out, " (error %d)", s->contact.code);
	seq_buf_printf(out, ". Check the kernel log for firmware errors, then reset the adapter.");
}

LINKMON_FINDING(UNRESPONSIVE, unresponsive, port, .stands = true);

static enum linkmon_severity device_gone_rule(const struct linkmon_status *s)
{
	if (!linkmon_status_gone(s))
		return LINKMON_FINE;
	if (linkmon_status_excused(s))
		return s->policy.expected && s->relations.absence == LINKMON_HANDED_OVER ?
			       LINKMON_CRITICAL :
			       LINKMON_INFO;
	if (linkmon_status_wanted(s) || linkmon_status_failed(s))
		return LINKMON_CRITICAL;
	return s->past.standing.severity == LINKMON_WARNING ? LINKMON_WARNING : LINKMON_INFO;
}

static void device_gone_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	static const char *const causes[] = {
		[LINKMON_UNEXPLAINED] = "",
		[LINKMON_LEFT_THE_BUS] = "; it has left the PCI bus",
		[LINKMON_HANDED_OVER] = "; another driver, such as vfio, has it",
		[LINKMON_BONDED] = "; another port stands for its bond",
		[LINKMON_REPLACED] = "; another adapter has taken its place",
	};

	if (s->past.seen_present) {
		print_age(out, "removed ", s, s->link.since.uptime_us);
		print_time(out, " ago, at ", s, s->link.since.uptime_us);
	} else {
		print_time(out, "was here before ", s, s->link.since.uptime_us);
	}
	if (s->id.on_pci)
		seq_buf_printf(out, ", as %s", s->id.bus);
	if (linkmon_status_failed(s))
		linkmon_text(out, ", and had failed");
	linkmon_text(out, causes[s->relations.absence]);
	if (s->health.severity[LINKMON_DEVICE_GONE] <= LINKMON_INFO)
		linkmon_text(out, ". Nothing to do; forget removes this line.");
	else
		seq_buf_printf(out, ". Check the kernel log and lspci; if it was meant, %s.",
			       s->policy.expected ? "change expect" : "forget the device");
}

LINKMON_FINDING(DEVICE_GONE, device_gone, port, .grace_softens = true, .stands = true);

static enum linkmon_severity unverified_rule(const struct linkmon_status *s)
{
	return when(!linkmon_status_gone(s) && !s->attachment.surveyed, s->past.standing.severity);
}

static void unverified_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out,
		       "it had %s when it was last seen, and has not been read in full since. ",
		       linkmon_finding_code(s->past.standing.finding));
	linkmon_text(out, "If this lasts, check the kernel log.");
}

LINKMON_FINDING(UNVERIFIED, unverified, port);
