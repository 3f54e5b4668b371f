// SPDX-License-Identifier: GPL-2.0
/* Findings about the adapter itself. */
#include "core/judge/row.h"

#define UNRESPONSIVE_AFTER_US LINKMON_SEC(10)

static enum linkmon_severity device_fatal_rule(const struct linkmon_status *s)
{
	return when(s->attachment.fatal, LINKMON_CRITICAL);
}

static void device_fatal_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "the driver reported a fatal error. ");
	seq_buf_printf(out, "Check the kernel log and the cooling, then reset the adapter.");
}

LINKMON_FINDING(DEVICE_FATAL, device_fatal, port);

static enum linkmon_severity unresponsive_rule(const struct linkmon_status *s)
{
	return when(linkmon_lasted(linkmon_status_silent_since(s), UNRESPONSIVE_AFTER_US,
				   s->now.uptime_us),
		    LINKMON_CRITICAL);
}

static void unresponsive_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	print_age(out,
		  s->contact.hung_since_us ? "a query has hung for " : "queries have failed for ",
		  s, linkmon_status_silent_since(s));
	if (s->contact.unknown == LINKMON_UNKNOWN_FAILED)
		seq_buf_printf(out, " (error %d)", s->contact.code);
	seq_buf_printf(out, ". Check the kernel log for firmware errors, then reset the adapter.");
}

LINKMON_FINDING(UNRESPONSIVE, unresponsive, port);

/* Forming a bond or binding to vfio removes healthy devices, so removal alone is no fault. */
static enum linkmon_severity device_gone_rule(const struct linkmon_status *s)
{
	if (!linkmon_status_gone(s))
		return LINKMON_FINE;
	if (s->policy.expected || s->attachment.fatal || s->attachment.left_unresponsive)
		return LINKMON_CRITICAL;
	return linkmon_status_wanted(s) && s->attachment.pci_vanished ? LINKMON_WARNING :
									LINKMON_INFO;
}

static void device_gone_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	print_age(out, "removed ", s, s->link.since.uptime_us);
	seq_buf_printf(out, " ago");
	if (s->attachment.fatal || s->attachment.left_unresponsive)
		seq_buf_printf(out, ", after it had failed");
	if (s->attachment.pci_vanished)
		seq_buf_printf(out, "; %s has left the PCI bus", s->id.bus);
	seq_buf_printf(out, ". Check the kernel log and lspci; if it was meant, %s.",
		       s->policy.expected ? "change expect" : "forget the device");
}

LINKMON_FINDING(DEVICE_GONE, device_gone, port);
