// SPDX-License-Identifier: GPL-2.0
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
	} else if (others && s->relations.together_us == s->recent.last_loss_us) {
		seq_buf_printf(out, "%u other port%s fell in the same second: check the switch.",
			       others, plural(others));
	} else if (link_stayed_up(s)) {
		linkmon_text(out, "The physical link is not at fault: ");
		linkmon_text(out, "check the subnet manager and the port's policy.");
	} else {
		return false;
	}
	return true;
}
