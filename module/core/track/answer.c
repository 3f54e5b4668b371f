// SPDX-License-Identifier: GPL-2.0
#include "core/track/answer.h"
#include "core/track/transition.h"

static struct linkmon_outcome lose_contact(struct linkmon_tracker *tracker,
					   enum linkmon_unknown why, int code)
{
	struct linkmon_contact *contact = &tracker->status.contact;

	contact->unknown = why;
	contact->code = code;
	if (why == LINKMON_UNKNOWN_FAILED)
		contact->failing_since_us = contact->failing_since_us ?: tracker->schedule.read_us;
	else
		*contact = (struct linkmon_contact){ why, code };
	linkmon_confirm_interrupt(&tracker->confirm);
	linkmon_schedule_cancel(&tracker->schedule);
	linkmon_drops_hold(&tracker->drops, tracker->status.now.uptime_us);
	return (struct linkmon_outcome){};
}

static struct linkmon_outcome read_again(struct linkmon_tracker *tracker, bool caps_first)
{
	struct linkmon_contact *contact = &tracker->status.contact;

	/* The adapter has answered, though what it said is not believed yet. */
	*contact = (struct linkmon_contact){ contact->unknown, contact->code };
	if (!caps_first)
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
	return (struct linkmon_outcome){ .wants_caps = caps_first };
}

static struct linkmon_outcome take_reading(struct linkmon_tracker *tracker,
					   const struct linkmon_reading *reading)
{
	struct linkmon_outcome outcome = { .believed = true };
	const struct linkmon_tally *events = &tracker->events.taken;
	struct linkmon_status *s = &tracker->status;
	enum linkmon_confirmation confirmation;
	struct linkmon_rate rate;

	if (!linkmon_state_valid(reading->state))
		return lose_contact(tracker, LINKMON_UNKNOWN_NONSENSE, reading->state);
	if (linkmon_state_active(s->link.state) && linkmon_state_active(reading->state) &&
	    linkmon_events_await_active(&tracker->events, s->now.uptime_us))
		return read_again(tracker, false);
	confirmation = linkmon_confirm_rate(&tracker->confirm, s, *reading, &rate);
	if (confirmation != LINKMON_CONFIRMED)
		return read_again(tracker, confirmation == LINKMON_READ_CAPS_FIRST);

	outcome.changed = s->contact.unknown || events->errs || events->actives ||
			  reading->state != s->link.state;
	outcome.became_active = !linkmon_state_active(s->link.state);
	s->contact = (struct linkmon_contact){};
	outcome.came_up = linkmon_transition_apply(tracker, reading, rate);
	outcome.changed |= outcome.came_up;
	outcome.became_active = (outcome.became_active || outcome.came_up) &&
				linkmon_state_active(s->link.state);
	return outcome;
}

struct linkmon_outcome linkmon_answer_port(struct linkmon_tracker *tracker, int error,
					   const struct linkmon_reading *reading)
{
	if (error)
		return lose_contact(tracker, LINKMON_UNKNOWN_FAILED, error);
	return take_reading(tracker, reading);
}

struct linkmon_outcome linkmon_answer_netdev(struct linkmon_tracker *tracker,
					     const struct linkmon_task *task)
{
	struct linkmon_status *s = &tracker->status;
	struct linkmon_reading reading;
	int result;

	if (task->error)
		return lose_contact(tracker, LINKMON_UNKNOWN_FAILED, task->error);
	linkmon_schedule_charge(&tracker->schedule, task->look.calls, s->now.uptime_us);
	result = linkmon_carrier_take(&tracker->carrier, &task->plan, &task->look, &reading,
				      s->now.uptime_us);
	s->id.is_virtual = reading.netdev.is_virtual;

	switch (result) {
	case 0:
		/* The look is newer than every event so far, or it would not be believed. */
		linkmon_events_take(&tracker->events);
		return take_reading(tracker, &reading);
	case -EAGAIN:
		return read_again(tracker, false);
	case -ENODEV:
		linkmon_transition_lose_netdev(tracker, &reading.netdev);
		return lose_contact(tracker, LINKMON_UNKNOWN_NO_NETDEV, 0);
	default:
		return lose_contact(tracker, LINKMON_UNKNOWN_FAILED, result);
	}
}
