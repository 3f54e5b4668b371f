// SPDX-License-Identifier: GPL-2.0
#include "core/track/bring_up.h"

/* Half of the shortest physical state that we promise to catch. */
#define FAST_SAMPLE_US LINKMON_MS(50)
#define FAST_FOR_US LINKMON_MINUTE
#define SLOW_SAMPLE_US LINKMON_MS(500)

#define STUCK_TRAINING_US LINKMON_MINUTE

/* For each reading that is believed. If the link @fell, its negotiation is open already. */
void linkmon_bring_up_follow(struct linkmon_negotiations *all, struct linkmon_status *s,
			     u8 old_state, struct linkmon_time at, bool fell)
{
	enum linkmon_phase phase = linkmon_negotiation_phase(s->link.state, s->link.phys);
	bool was_awaiting = linkmon_state_awaits_manager(old_state);
	struct linkmon_progress *progress = &s->bring_up;

	if ((!fell && was_awaiting && s->link.state == LINKMON_DOWN) ||
	    (!linkmon_negotiation_pending(all) &&
	     (phase == LINKMON_PHASE_TRAINING || phase == LINKMON_PHASE_INIT)))
		linkmon_negotiation_open(all, at, s->past.last_rate, true);
	linkmon_negotiation_observe(all, s->link.state, s->link.phys, s->link.rate, at.uptime_us);

	if (linkmon_state_active(s->link.state))
		*progress = (struct linkmon_progress){};
	if (phase == LINKMON_PHASE_INIT && (fell || !was_awaiting))
		progress->awaiting_manager_since_us = at.uptime_us;
	if (phase != LINKMON_PHASE_TRAINING) {
		progress->training_since_us = 0;
	} else if (!progress->training_since_us) {
		progress->training_since_us = at.uptime_us;
		progress->last_attempt_us = at.uptime_us;
		progress->attempts++;
	}
}

void linkmon_bring_up_age(struct linkmon_status *s)
{
	struct linkmon_progress *progress = &s->bring_up;

	if (progress->training_since_us) {
		progress->stuck_in_training |= s->past.reading_us - progress->training_since_us >=
					       STUCK_TRAINING_US;
	} else if (!linkmon_recent(progress->last_attempt_us,
				   linkmon_settings_window_us(&s->policy.settings),
				   s->now.uptime_us)) {
		progress->attempts = 0;
		progress->stuck_in_training = false;
	}
}

/* How soon after the reading at @read_us the next should come. Nothing announces Training. */
s64 linkmon_bring_up_interval_us(const struct linkmon_negotiations *all,
				 const struct linkmon_status *s, s64 read_us)
{
	/* Ethernet has no states on the way up that are worth catching. */
	if (!linkmon_negotiation_pending(all) || s->contact.unknown ||
	    s->id.layer == LINKMON_ETHERNET)
		return LINKMON_NEVER;
	if (read_us - all->start_us < FAST_FOR_US)
		return FAST_SAMPLE_US;
	if (linkmon_recent(max(all->start_us, s->bring_up.last_attempt_us),
			   linkmon_settings_window_us(&s->policy.settings), read_us))
		return SLOW_SAMPLE_US;
	return LINKMON_NEVER;
}
