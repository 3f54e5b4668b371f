// SPDX-License-Identifier: GPL-2.0
#include "core/judge/relations.h"
#include "core/judge/remedy.h"
#include "core/judge/row.h"

/* The adapter counts every fall of the physical link, and has counted none. */
static bool link_stayed_up(const struct linkmon_status *s)
{
	if (s->link.state == LINKMON_DOWN)
		return s->link.phys == LINKMON_PHYS_LINK_UP;
	return s->past.drops &&
	       s->counters.measured & ~s->counters.saturated & BIT(LINKMON_LINK_DOWNED) &&
	       !s->counters.total[LINKMON_LINK_DOWNED];
}

/* What firmware says of a link that is down is newer than why it fell, but "no partner" says little. */
static bool print_by_firmware(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_meaning *status =
		linkmon_cause_status(s->link.state == LINKMON_DOWN ? s->phy.status : 0);
	const struct linkmon_cause *cause = &s->recent.cause;
	const struct linkmon_meaning *reason = linkmon_cause_reason(cause->local);

	if (status->class && status->class != LINKMON_CLASS_PEER &&
	    (status->class != LINKMON_CLASS_SIGNAL || !cause->class)) {
		seq_buf_printf(out, "Next: %s.", linkmon_class_remedy(status->class));
		return true;
	}
	if (!cause->class)
		return false;
	seq_buf_printf(out, "Its reason is of class %s", linkmon_class_name(cause->class));
	if (reason->class == cause->class)
		seq_buf_printf(out, " (%s)", reason->words);
	seq_buf_printf(out, ": %s.", linkmon_class_remedy(cause->class));
	return true;
}

/* Returns false if nothing is known, and the caller should give its general advice. */
bool linkmon_remedy_print(struct seq_buf *out, const struct linkmon_status *s)
{
	u32 others = s->relations.together_with;

	if (s->link.state == LINKMON_DOWN && linkmon_status_in_maintenance(s)) {
		print_time(out, "Maintenance is declared until ", s, s->maintenance.until_us);
		linkmon_text(out, ".");
	} else if (linkmon_status_coming_up(s) && s->link.state == LINKMON_DOWN) {
		print_time(out, "It may still be coming up, and has until ", s,
			   s->grace.since_us + LINKMON_SEC(s->policy.settings.grace_s));
		linkmon_text(out, ".");
	} else if (s->registration.fatal || within_window(s, s->recent.last_reset_us)) {
		linkmon_text(out, "The adapter has crashed, so check the kernel log first.");
	} else if (others && s->relations.together_us == s->recent.last_loss_us &&
		   linkmon_could_be_the_switch(s->recent.cause.class,
					       s->recent.warned_of_last_loss)) {
		seq_buf_printf(out, "%u other port%s fell in the same second: check the switch.",
			       others, plural(others));
	} else if (link_stayed_up(s)) {
		linkmon_text(out, "The physical link is not at fault: ");
		linkmon_text(out, "check the subnet manager and the port's policy.");
	} else {
		return print_by_firmware(out, s);
	}
	return true;
}
