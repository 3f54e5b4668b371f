// SPDX-License-Identifier: GPL-2.0
#include "core/track/duty.h"
#include "core/track/recall.h"

/* Times of an earlier boot are negative, and zero is none. */
static s64 later(s64 a_us, s64 b_us)
{
	return !a_us ? b_us : !b_us ? a_us : max(a_us, b_us);
}

static void recall_recent(struct linkmon_recent *recent, const struct linkmon_recent *was)
{
	recent->flap_peak = max(recent->flap_peak, was->flap_peak);
	recent->last_reset_us = later(recent->last_reset_us, was->last_reset_us);
	recent->unstuck_us = later(recent->unstuck_us, was->unstuck_us);
	recent->high_ber_us = later(recent->high_ber_us, was->high_ber_us);
	recent->stuck_counters |= was->stuck_counters;
	if (!recent->last_loss_us) {
		recent->last_loss_us = was->last_loss_us;
		recent->cable_is_newer |= was->cable_is_newer;
		recent->cause = was->cause;
		memcpy(recent->last_member, was->last_member, sizeof(was->last_member));
	}
}

static void recall_use(struct linkmon_status *s, const struct linkmon_status *was, bool continues)
{
	struct linkmon_past *past = &s->past;
	bool still_down = s->link.phys == LINKMON_PHYS_DISABLED && s->id.layer == LINKMON_ETHERNET;

	/* It was taken for set down, because nothing said that it had been in use. */
	if (still_down && !s->registration.was_enabled && was->past.seen_active &&
	    !(continues && was->registration.was_enabled))
		past->set_down_us = 0;
	if (still_down || !s->link.state)
		past->set_down_us = was->past.set_down_us ?: past->set_down_us;
	past->seen_active |= was->past.seen_active;
	past->best_bond_size = max(past->best_bond_size, was->past.best_bond_size);
	if (s->id.node_guid == was->id.node_guid) {
		past->best_rate = linkmon_rate_better(past->best_rate, was->past.best_rate.mbps);
		past->best_bond_rate =
			linkmon_rate_better(past->best_bond_rate, was->past.best_bond_rate.mbps);
	}
	if (was->past.standing.severity > past->standing.severity)
		past->standing = was->past.standing;
}

/* Only we were away, so the clocks that were running go on. */
static void resume(struct linkmon_status *s, const struct linkmon_status *was)
{
	struct linkmon_progress *bring_up = &s->bring_up;
	bool was_set_up_meanwhile = was->past.set_down_us && !s->past.set_down_us;

	s->registration.fatal |= was->registration.fatal;
	s->registration.left_unresponsive |= was->registration.left_unresponsive;
	s->registration.was_enabled |= was->registration.was_enabled;
	if (!was_set_up_meanwhile && s->grace.first_us <= s->past.recording_since.uptime_us) {
		s->grace.first_us = was->grace.first_us;
		s->grace.since_us = was->grace.since_us;
		s->grace.came_up |= was->grace.came_up;
		s->grace.met_its_rate |= was->grace.met_its_rate;
	}
	if (!s->link.state || linkmon_state_active(s->link.state))
		return;
	if (bring_up->awaiting_manager_since_us && was->bring_up.awaiting_manager_since_us)
		bring_up->awaiting_manager_since_us = was->bring_up.awaiting_manager_since_us;
	bring_up->attempts = max(bring_up->attempts, was->bring_up.attempts);
	bring_up->last_attempt_us = later(bring_up->last_attempt_us, was->bring_up.last_attempt_us);
	bring_up->stuck_in_training |= was->bring_up.stuck_in_training;
}

/* Of a port whose device has not come in this load. It has its grace, unless only we were away. */
static void recall_absent(struct linkmon_status *s, const struct linkmon_memory *memory)
{
	const struct linkmon_status *was = &memory->was;

	s->id.layer = was->id.layer;
	s->id.is_virtual = was->id.is_virtual;
	s->id.registration = memory->same_boot ? was->id.registration : 0;
	s->registration = was->registration;
	strscpy(s->netdev.name, was->netdev.name, sizeof(s->netdev.name));
	if (memory->same_boot && was->grace.since_us && !was->grace.came_up &&
	    was->relations.absence < LINKMON_HANDED_OVER)
		s->grace = was->grace;
}

/* It spoils @memory. */
void linkmon_recall(struct linkmon_tracker *tracker, struct linkmon_memory *memory)
{
	const struct linkmon_status *was = &memory->was;
	struct linkmon_status *s = &tracker->status;
	bool continues = memory->same_boot && s->id.registration == was->id.registration;
	bool is_first = !s->past.recalled;

	if (memory->kind == LINKMON_MEMORY_OF_WINDOW) {
		if (s->id.layer == was->id.layer)
			linkmon_window_add_older(&tracker->windows.of[memory->window_kind],
						 &memory->window,
						 linkmon_recent_span_us(s, memory->window_kind));
		return;
	}
	s->past.recalled = true;
	if (!s->past.seen_present)
		recall_absent(s, memory);
	if (!s->maintenance.until_us)
		linkmon_duty_set_maintenance(tracker, &was->maintenance, &was->maintenance.uid);
	/* Someone has changed the link layer, and with it what the port is for. */
	if (s->id.layer != was->id.layer)
		return;
	recall_recent(&s->recent, &was->recent);
	recall_use(s, was, continues);
	if (!s->past.seen_present)
		return;
	if (continues)
		resume(s, was);
	else if (linkmon_status_failed(was) && is_first)
		linkmon_duty_count_reset(tracker);
}
