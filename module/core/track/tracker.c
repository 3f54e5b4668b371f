// SPDX-License-Identifier: GPL-2.0
#include "core/judge/findings.h"
#include "core/track/bring_up.h"
#include "core/track/duty.h"
#include "core/track/phy.h"
#include "core/track/questions.h"
#include "core/track/recall.h"
#include "core/track/tracker.h"
#include "core/track/transition.h"

#define RETRY_US LINKMON_SEC(1)

/* mlx5 can give a representor its netdev with no event, and a host has hundreds without. */
#define NETDEV_LOOKUP_US LINKMON_MINUTE

static bool is_sampled(const struct linkmon_tracker *tracker)
{
	return tracker->status.contact.unknown != LINKMON_UNKNOWN_IGNORED &&
	       !linkmon_status_gone(&tracker->status);
}

static s64 reading_interval(const struct linkmon_tracker *tracker)
{
	const struct linkmon_status *s = &tracker->status;
	s64 poll_us = LINKMON_MS(s->policy.settings.poll_ms);

	if (s->contact.unknown == LINKMON_UNKNOWN_FAILED)
		return RETRY_US;
	if (s->contact.unknown == LINKMON_UNKNOWN_NO_NETDEV && s->id.is_virtual)
		return max(poll_us, NETDEV_LOOKUP_US);
	if (linkmon_carrier_unconfirmed(&tracker->carrier) ||
	    s->link.rate.kind == LINKMON_RATE_UNSTABLE)
		poll_us = min(poll_us, RETRY_US);
	return min(poll_us, linkmon_bring_up_interval_us(&tracker->negotiations, s,
							 tracker->schedule.read_us));
}

static s64 next_job(const struct linkmon_tracker *tracker, int *job)
{
	s64 due_us = linkmon_schedule_next(&tracker->schedule, reading_interval(tracker), job);

	return is_sampled(tracker) ? due_us : LINKMON_NEVER;
}

/* When to feed BEGIN: maybe in the past, maybe LINKMON_NEVER. */
s64 linkmon_tracker_due(const struct linkmon_tracker *tracker)
{
	int job;

	return next_job(tracker, &job);
}

/* Whether all that can be known about a new port is known. */
bool linkmon_tracker_has_first_readings(const struct linkmon_tracker *tracker)
{
	return tracker->status.contact.unknown != LINKMON_UNKNOWN_NO_READING &&
	       !tracker->schedule.due;
}

static void begin(struct linkmon_tracker *tracker, struct linkmon_task *task, s64 now_us)
{
	int job;

	task->question = NULL;
	if (next_job(tracker, &job) > now_us)
		return;
	linkmon_questions_prepare(tracker, job, task);
	linkmon_schedule_begin(&tracker->schedule, job, now_us);
	if (job == LINKMON_JOB_READ)
		linkmon_events_take(&tracker->events);
}

static void hear_hint(struct linkmon_tracker *tracker)
{
	linkmon_carrier_hint(&tracker->carrier, tracker->status.now.uptime_us);
	linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
}

/* Returns false for an input that is not an event. */
static bool hear(struct linkmon_tracker *tracker, const struct linkmon_input *input,
		 struct linkmon_time now)
{
	switch (input->kind) {
	case LINKMON_IN_PORT_ERR:
	case LINKMON_IN_PORT_ACTIVE:
		/* Ethernet drivers omit and repeat these, so there the notifier is the witness. */
		if (tracker->status.id.layer == LINKMON_ETHERNET)
			break;
		linkmon_drops_hold(&tracker->drops, now.uptime_us);
		linkmon_events_hear_port(&tracker->events, &tracker->drops.episode,
					 input->kind == LINKMON_IN_PORT_ACTIVE, now);
		break;
	case LINKMON_IN_CARRIER:
		if (linkmon_carrier_hear(&tracker->carrier, input->member, input->phys,
					 now.uptime_us))
			linkmon_events_add(&tracker->events, input->phys == LINKMON_PHYS_LINK_UP,
					   now);
		break;
	case LINKMON_IN_PKEY:
		tracker->addresses.pkey_event = true;
		tracker->addresses.stale = true;
		break;
	case LINKMON_IN_GID:
		/* An address is no change of the link, so there is nothing to confirm under RTNL. */
		tracker->addresses.stale = true;
		if (!tracker->status.id.is_virtual)
			linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
		return true;
	case LINKMON_IN_HINT:
		break;
	default:
		return false;
	}
	hear_hint(tracker);
	return true;
}

static struct linkmon_record *record_now(struct linkmon_tracker *tracker, enum linkmon_event event)
{
	return linkmon_write(&tracker->writer, &tracker->status, event);
}

/* Starts sampling afresh, or stops it, as @why says. */
static void restart(struct linkmon_tracker *tracker, enum linkmon_unknown why)
{
	linkmon_transition_lose_sight(tracker);
	linkmon_schedule_restart(&tracker->schedule);
	tracker->status.contact = (struct linkmon_contact){ why };
	tracker->events = (struct linkmon_events){};
	memset(&tracker->carrier, 0, sizeof(tracker->carrier));
	memset(&tracker->glance, 0, sizeof(tracker->glance));
}

static void stop(struct linkmon_tracker *tracker, enum linkmon_event event,
		 enum linkmon_unknown why)
{
	linkmon_write_added(&tracker->writer, &tracker->status);
	record_now(tracker, event);
	restart(tracker, why);
}

static void set_identity(struct linkmon_tracker *tracker, const struct linkmon_identity *id)
{
	struct linkmon_identity *own = &tracker->status.id;

	if (own->device[0] && strcmp(own->device, id->device)) {
		struct linkmon_record *record = record_now(tracker, LINKMON_EV_RENAMED);

		if (strscpy(record->old_name, own->device, sizeof(record->old_name)) < 0)
			record->old_name[sizeof(record->old_name) - 2] = '*';
	}
	strscpy(own->device, id->device, sizeof(own->device));
	own->bus_use = id->bus_use;
}

static void begin_recording(struct linkmon_status *s, const struct linkmon_identity *id)
{
	s->id = *id;
	if (!s->past.recording_since.uptime_us)
		s->past.recording_since = s->now;
	s->attachment = (struct linkmon_attachment){};
	s->relations.absence = LINKMON_UNEXPLAINED;
}

static void attach(struct linkmon_tracker *tracker, const struct linkmon_identity *id)
{
	struct linkmon_status *s = &tracker->status;
	bool only_moved = s->past.seen_present && id->registration == s->id.registration;

	set_identity(tracker, id);
	/* Its use and its rates mean nothing on another link layer, nor its rates on another card. */
	if (s->past.recording_since.uptime_us && id->layer != s->id.layer) {
		linkmon_duty_forget(s);
		s->past.changed_layer = true;
	}
	if (id->node_guid != s->id.node_guid)
		s->past.best_rate = (struct linkmon_rate){};
	begin_recording(s, id);
	s->past.seen_present = true;
	if (!only_moved) {
		if (linkmon_status_failed(s))
			linkmon_duty_count_reset(tracker);
		s->registration = (struct linkmon_registration){};
		linkmon_duty_grant_grace(s);
	}
	s->registration.left_unresponsive = false;
	linkmon_writer_begin(&tracker->writer, s->now);
	restart(tracker, s->policy.ignored ? LINKMON_UNKNOWN_IGNORED : LINKMON_UNKNOWN_NO_READING);
}

static void detach(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;

	s->registration.left_unresponsive = s->health.severity[LINKMON_UNRESPONSIVE] ==
					    LINKMON_CRITICAL;
	stop(tracker, LINKMON_EV_REMOVED, LINKMON_UNKNOWN_GONE);
	linkmon_duty_lose_interface(s);
}

static void relate(struct linkmon_status *s, const struct linkmon_relations *relations)
{
	/* As when vfio lets go of it, and its own driver has yet to probe. */
	if (linkmon_status_excused(s) && relations->absence < LINKMON_HANDED_OVER)
		linkmon_duty_grant_grace(s);
	s->relations = *relations;
	if (!linkmon_status_gone(s))
		s->relations.absence = LINKMON_UNEXPLAINED;
}

/* Once remembered, a port stays so until new memory or "forget", whatever it is renamed to. */
static void set_policy(struct linkmon_tracker *tracker, const struct linkmon_policy *policy,
		       bool keep_memory)
{
	struct linkmon_status *s = &tracker->status;
	struct linkmon_policy old = s->policy;

	s->policy = *policy;
	/* What stood may have been only a demand that is now withdrawn. */
	if (policy->expected_mbps < old.expected_mbps && !linkmon_status_gone(s))
		s->past.standing = (struct linkmon_standing){};
	if (policy->settings.no_phy != old.settings.no_phy) {
		linkmon_phy_restart(tracker);
		s->counters.comparable &= s->id.layer != LINKMON_ETHERNET;
	}
	if (keep_memory) {
		s->policy.remembered |= old.remembered;
		s->policy.remembered_mbps = max(policy->remembered_mbps, old.remembered_mbps);
	}
	if (keep_memory && s->past.changed_layer) {
		s->policy.remembered = false;
		s->policy.remembered_mbps = 0;
	}
	if (policy->ignored == old.ignored || linkmon_status_gone(s) ||
	    !s->past.recording_since.uptime_us)
		return;
	if (policy->ignored)
		stop(tracker, LINKMON_EV_IGNORED, LINKMON_UNKNOWN_IGNORED);
	else
		restart(tracker, LINKMON_UNKNOWN_NO_READING);
}

static void tick(struct linkmon_tracker *tracker, const struct linkmon_tick *seen)
{
	struct linkmon_status *s = &tracker->status;

	if (!linkmon_status_in_maintenance(s))
		linkmon_duty_set_maintenance(tracker, &s->maintenance, NULL);
	if (linkmon_lasted(tracker->writer.added.uptime_us, LINKMON_HUNG_US, s->now.uptime_us))
		linkmon_write_added(&tracker->writer, s);
	if (!is_sampled(tracker))
		return;

	/* ib_core holds back every adapter's events behind one query that hangs. */
	if (seen->any_hung)
		linkmon_drops_hold(&tracker->drops, s->now.uptime_us);

	if (seen->calls.answered_us > s->contact.hung_since_us)
		s->contact.hung_since_us = 0;
	if (linkmon_calls_hung(&seen->calls, s->now.uptime_us)) {
		s->contact.hung_since_us = s->contact.hung_since_us ?: seen->calls.since_us;
		s->contact.unknown = LINKMON_UNKNOWN_HUNG;
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
	}
	if (!s->contact.stall_counted &&
	    linkmon_lasted(linkmon_status_silent_since(s), LINKMON_HUNG_US, s->now.uptime_us)) {
		s->contact.stall_counted = true;
		linkmon_recent_add(&tracker->windows, s, LINKMON_STALLS, 1);
	}
}

static void judge(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;

	linkmon_recent_sum(&tracker->windows, s);
	linkmon_bring_up_age(s);
	s->attachment.surveyed |= !s->contact.unknown && !tracker->schedule.due;
	s->health = linkmon_judge_port(s);
	linkmon_duty_note_standing(s);
	linkmon_write_health(&tracker->writer, s);
}

static void act(struct linkmon_tracker *tracker, const struct linkmon_input *input)
{
	struct linkmon_status *s = &tracker->status;

	switch (input->kind) {
	case LINKMON_IN_BEGIN:
		begin(tracker, input->task, s->now.uptime_us);
		return;
	case LINKMON_IN_ANSWER:
		linkmon_schedule_answered(&tracker->schedule, input->task->error);
		if (is_sampled(tracker))
			linkmon_questions_take(tracker, input->task);
		break;
	case LINKMON_IN_ATTACH:
		attach(tracker, input->id);
		break;
	case LINKMON_IN_DETACH:
		detach(tracker);
		break;
	case LINKMON_IN_IDENTITY:
		set_identity(tracker, input->id);
		break;
	case LINKMON_IN_POLICY:
	case LINKMON_IN_NEW_MEMORY:
		set_policy(tracker, input->policy, input->kind == LINKMON_IN_POLICY);
		break;
	case LINKMON_IN_ACK:
		linkmon_write_request(&tracker->writer, s, LINKMON_EV_ACK, input->uid);
		linkmon_recent_clear(&tracker->windows, s);
		s->registration.fatal = false;
		break;
	case LINKMON_IN_FORGET:
		linkmon_write_request(&tracker->writer, s, LINKMON_EV_FORGET, input->uid);
		linkmon_duty_forget(s);
		break;
	case LINKMON_IN_MAINTENANCE:
		linkmon_duty_set_maintenance(tracker, input->maintenance, &input->maintenance->uid);
		break;
	case LINKMON_IN_ABSENT:
		begin_recording(s, input->id);
		linkmon_duty_grant_grace(s);
		restart(tracker, LINKMON_UNKNOWN_GONE);
		break;
	case LINKMON_IN_RECALL:
		linkmon_recall(tracker, input->memory);
		break;
	case LINKMON_IN_RELATIONS:
		relate(s, input->relations);
		break;
	case LINKMON_IN_TICK:
		tick(tracker, input->tick);
		break;
	case LINKMON_IN_FATAL:
		if (!s->registration.fatal)
			record_now(tracker, LINKMON_EV_FATAL);
		s->registration.fatal = true;
		hear_hint(tracker);
		break;
	default:
		break;
	}
	if (s->past.recording_since.uptime_us)
		judge(tracker);
}

void linkmon_tracker_feed(struct linkmon_tracker *tracker, const struct linkmon_input *input,
			  struct linkmon_time now)
{
	const struct linkmon_events *events = &tracker->events;

	tracker->status.now = now;
	if (!hear(tracker, input, now))
		act(tracker, input);
	tracker->status.past.outage_until_us = events->taken.first_active.uptime_us ?:
						       events->incoming.first_active.uptime_us;
}
