// SPDX-License-Identifier: GPL-2.0
#include <linux/string.h>

#include "answer.h"
#include "tracker.h"
#include "transition.h"

#define RETRY_US LINKMON_SEC(1)

/* Half of the shortest physical state that we promise to catch. */
#define FAST_SAMPLE_US LINKMON_MS(50)
#define FAST_FOR_US LINKMON_MINUTE
#define SLOW_SAMPLE_US LINKMON_MS(500)

/* mlx5 can give a representor its netdev with no event, and a host has hundreds without. */
#define NETDEV_LOOKUP_US LINKMON_MINUTE

#define STUCK_TRAINING_US LINKMON_MINUTE

/* Fits of training must not push out the drop that began them. Odd, so the last one raises. */
#define FAILING_RECORDS_A_BRING_UP 7

/*
 * A PORT_ACTIVE this soon after an ACTIVE baseline is taken for an echo of what the baseline
 * saw. If more ERRs follow at once than one flap sends, it had only overtaken them.
 */
#define ECHO_US LINKMON_SEC(1)
#define OVERTAKEN_US LINKMON_MS(250)
#define ERRS_A_FLAP 2

static bool is_sampled(const struct linkmon_tracker *tracker)
{
	return tracker->status.blind != LINKMON_BLIND_IGNORED &&
	       !linkmon_status_gone(&tracker->status);
}

static s64 reading_interval(const struct linkmon_tracker *tracker)
{
	const struct linkmon_negotiations *negotiations = &tracker->negotiations;
	const struct linkmon_status *s = &tracker->status;
	s64 poll_us = LINKMON_MS(s->policy.settings.poll_ms), read_us = tracker->schedule.read_us;

	if (s->blind == LINKMON_BLIND_FAILED)
		return RETRY_US;
	if (s->blind == LINKMON_BLIND_NO_NETDEV && s->id.is_virtual)
		return max(poll_us, NETDEV_LOOKUP_US);

	/* Ethernet has no states on the way up that are worth catching. */
	if (linkmon_negotiation_pending(negotiations) && !s->blind &&
	    s->id.layer != LINKMON_ETHERNET) {
		if (read_us - negotiations->start_us < FAST_FOR_US)
			return FAST_SAMPLE_US;
		if (linkmon_recent(max(negotiations->start_us, s->last_attempt_us),
				   linkmon_settings_window_us(&s->policy.settings), read_us))
			return min(poll_us, SLOW_SAMPLE_US);
	}
	if (linkmon_carrier_unconfirmed(&tracker->carrier) || s->rate.kind == LINKMON_RATE_UNSTABLE)
		return min(poll_us, RETRY_US);
	return poll_us;
}

static s64 next_job(const struct linkmon_tracker *tracker, enum linkmon_job *job)
{
	if (tracker->busy || !is_sampled(tracker))
		return LINKMON_NEVER;
	return linkmon_schedule_next(&tracker->schedule, reading_interval(tracker), job);
}

/* When to feed BEGIN: maybe in the past, maybe LINKMON_NEVER. */
s64 linkmon_tracker_due(const struct linkmon_tracker *tracker)
{
	enum linkmon_job job;

	return next_job(tracker, &job);
}

/* Whether all that can be known about a new port is known. */
bool linkmon_tracker_settled(const struct linkmon_tracker *tracker)
{
	return !is_sampled(tracker) ||
	       (tracker->attempted && !linkmon_schedule_owes(&tracker->schedule));
}

static void begin(struct linkmon_tracker *tracker, struct linkmon_task *task, s64 now_us)
{
	if (next_job(tracker, &task->job) > now_us) {
		task->job = LINKMON_JOB_NONE;
		return;
	}
	tracker->busy = true;
	linkmon_schedule_begin(&tracker->schedule, task->job, now_us);
	if (task->job == LINKMON_JOB_READ)
		linkmon_tally_take(&tracker->taken, &tracker->incoming);
	task->plan = linkmon_carrier_plan(&tracker->carrier, &tracker->status.id, now_us);
}

static void hear_hint(struct linkmon_tracker *tracker)
{
	linkmon_carrier_hint(&tracker->carrier, tracker->status.now.uptime_us);
	linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
}

static void hear_edge(struct linkmon_tracker *tracker, bool up, struct linkmon_time now)
{
	const struct linkmon_episode *episode = &tracker->drops.episode;
	struct linkmon_tally *tally = &tracker->incoming;
	u32 errs = tally->errs + tracker->taken.errs + episode->errs;

	linkmon_drops_hold(&tracker->drops, now.uptime_us);
	if (!up) {
		linkmon_tally_err(tally, now);
		if (errs == ERRS_A_FLAP &&
		    linkmon_recent(tracker->echo_us, OVERTAKEN_US, now.uptime_us))
			linkmon_tally_active(tally, now);
	} else if (!errs && episode->was_active && tracker->echo_us < tracker->baseline_us &&
		   linkmon_recent(tracker->baseline_us, ECHO_US, now.uptime_us)) {
		tracker->echo_us = now.uptime_us;
	} else {
		linkmon_tally_active(tally, now);
	}
}

static void hear_carrier(struct linkmon_tracker *tracker, u8 phys, struct linkmon_time now)
{
	if (!linkmon_carrier_hear(&tracker->carrier, phys, now.uptime_us))
		return;
	if (phys == LINKMON_PHYS_LINK_UP)
		linkmon_tally_active(&tracker->incoming, now);
	else
		linkmon_tally_err(&tracker->incoming, now);
}

/* Returns false for an input that is not an event. */
static bool hear(struct linkmon_tracker *tracker, const struct linkmon_input *input,
		 struct linkmon_time now)
{
	switch (input->kind) {
	case LINKMON_IN_PORT_ERR:
	case LINKMON_IN_PORT_ACTIVE:
		/* Ethernet drivers omit and repeat these, so there the notifier is the witness. */
		if (tracker->status.id.layer != LINKMON_ETHERNET)
			hear_edge(tracker, input->kind == LINKMON_IN_PORT_ACTIVE, now);
		break;
	case LINKMON_IN_CARRIER:
		hear_carrier(tracker, input->phys, now);
		break;
	case LINKMON_IN_PKEY:
		tracker->incoming.pkey = true;
		break;
	case LINKMON_IN_HINT:
		break;
	default:
		return false;
	}
	hear_hint(tracker);
	return true;
}

/* Starts or stops sampling, leaving no trace of an earlier spell. */
static void restart(struct linkmon_tracker *tracker, enum linkmon_blind blind)
{
	struct linkmon_status *s = &tracker->status;

	linkmon_transition_lose_sight(tracker);
	s->blind = blind;
	s->since = s->now;
	s->failing_since_us = 0;
	s->hung_since_us = 0;
	tracker->attempted = false;
	tracker->tries = 0;
	tracker->carrier = (struct linkmon_carrier){};
	linkmon_schedule_restart(&tracker->schedule);
}

static void restart_attached(struct linkmon_tracker *tracker)
{
	restart(tracker,
		tracker->status.policy.ignored ? LINKMON_BLIND_IGNORED : LINKMON_BLIND_NO_READING);
}

static void set_identity(struct linkmon_tracker *tracker, const struct linkmon_identity *id)
{
	struct linkmon_identity *own = &tracker->status.id;

	if (own->device[0] && strcmp(own->device, id->device)) {
		struct linkmon_record *record =
			linkmon_transition_record(tracker, LINKMON_EV_RENAMED);

		if (strscpy(record->old_name, own->device, sizeof(record->old_name)) < 0)
			record->old_name[sizeof(record->old_name) - 2] = '*';
	}
	strscpy(own->device, id->device, sizeof(own->device));
	own->bus_use = id->bus_use;
}

static void attach(struct linkmon_tracker *tracker, const struct linkmon_identity *id)
{
	struct linkmon_status *s = &tracker->status;

	set_identity(tracker, id);
	/* Old rates mean nothing on another link layer, or on what may be another card. */
	if (id->layer != s->id.layer || id->node_guid != s->id.node_guid)
		s->best_rate = (struct linkmon_rate){};
	s->id = *id;
	if (!s->recording_since.uptime_us)
		s->recording_since = s->now;
	s->caps = (struct linkmon_caps){};
	s->fatal = false;
	s->left_unresponsive = false;
	s->pci_vanished = false;
	tracker->added = s->now;
	restart_attached(tracker);
}

static void detach(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;

	s->left_unresponsive = s->health.severity[LINKMON_UNRESPONSIVE];
	linkmon_transition_record(tracker, LINKMON_EV_REMOVED);
	restart(tracker, LINKMON_BLIND_GONE);
}

/* Once remembered, a port stays so until new memory or "forget", whatever it is renamed to. */
static void set_policy(struct linkmon_tracker *tracker, const struct linkmon_policy *policy,
		       bool keep_memory)
{
	struct linkmon_status *s = &tracker->status;
	struct linkmon_policy old = s->policy;

	s->policy = *policy;
	if (keep_memory) {
		s->policy.remembered |= old.remembered;
		s->policy.remembered_mbps = max(policy->remembered_mbps, old.remembered_mbps);
	}
	if (policy->ignored == old.ignored || linkmon_status_gone(s))
		return;
	if (policy->ignored && s->recording_since.uptime_us)
		linkmon_transition_record(tracker, LINKMON_EV_IGNORED);
	restart_attached(tracker);
}

static void acknowledge(struct linkmon_tracker *tracker)
{
	linkmon_transition_record(tracker, LINKMON_EV_ACK);
	linkmon_window_clear(&tracker->losses);
	linkmon_window_clear(&tracker->symbol_errors);
	linkmon_window_clear(&tracker->link_faults);
	linkmon_window_clear(&tracker->unconfirmed_drops);
	tracker->status.fatal = false;
}

static void forget(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;

	linkmon_transition_record(tracker, LINKMON_EV_FORGET);
	s->policy.remembered = false;
	s->policy.remembered_mbps = 0;
	s->seen_active = linkmon_state_active(s->state);
	s->best_rate = s->seen_active && s->rate.mbps ? s->rate : (struct linkmon_rate){};
}

static void tick(struct linkmon_tracker *tracker, const struct linkmon_watch *watch)
{
	struct linkmon_status *s = &tracker->status;

	s->pci_vanished = watch->pci_vanished;
	if (linkmon_lasted(tracker->added.uptime_us, LINKMON_HUNG_US, s->now.uptime_us))
		linkmon_transition_introduce(tracker);
	if (!is_sampled(tracker))
		return;

	/* ib_core holds back every adapter's events behind one query that hangs. */
	if (watch->any_hung)
		linkmon_drops_hold(&tracker->drops, s->now.uptime_us);

	if (watch->answered_us > s->hung_since_us)
		s->hung_since_us = 0;
	if (linkmon_lasted(watch->call_since_us, LINKMON_HUNG_US, s->now.uptime_us)) {
		s->hung_since_us = s->hung_since_us ?: watch->call_since_us;
		s->blind = LINKMON_BLIND_HUNG;
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
	}
}

static void age_evidence(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;
	s64 window_us = linkmon_settings_window_us(&s->policy.settings), now_us = s->now.uptime_us;

	s->losses_in_window = linkmon_window_sum(&tracker->losses, window_us, now_us);
	s->losses_in_day = linkmon_window_sum(&tracker->losses, LINKMON_DAY, now_us);
	s->unconfirmed_in_window =
		linkmon_window_sum(&tracker->unconfirmed_drops, window_us, now_us);
	s->flap_peak = s->losses_in_window ? max(s->flap_peak, s->losses_in_window) : 0;
	s->symbol_errors_in_hour =
		linkmon_window_sum(&tracker->symbol_errors, LINKMON_HOUR, now_us);
	s->link_faults_in_window = linkmon_window_sum(&tracker->link_faults, window_us, now_us);

	if (s->training_since_us) {
		s->stuck_in_training |= s->reading_us - s->training_since_us >= STUCK_TRAINING_US;
	} else if (!linkmon_recent(s->last_attempt_us, window_us, now_us)) {
		s->attempts = 0;
		s->stuck_in_training = false;
	}
}

static void judge(struct linkmon_tracker *tracker)
{
	struct linkmon_health *health = &tracker->status.health;
	struct linkmon_record *record;
	u32 changed;

	age_evidence(tracker);
	*health = linkmon_findings_judge(&tracker->status);

	changed = health->alarms ^ tracker->recorded_alarms;
	if (!changed && (!health->alarms || health->verdict == tracker->recorded_verdict))
		return;
	if (changed == BIT(LINKMON_NEGOTIATION_FAILING)) {
		if (tracker->failing_records == FAILING_RECORDS_A_BRING_UP)
			return;
		tracker->failing_records++;
	}

	record = linkmon_transition_record(tracker, LINKMON_EV_HEALTH);
	record->findings = health->alarms;
	record->verdict = health->verdict;
	tracker->recorded_alarms = health->alarms;
	tracker->recorded_verdict = health->verdict;
}

static void act(struct linkmon_tracker *tracker, const struct linkmon_input *input)
{
	struct linkmon_status *s = &tracker->status;

	switch (input->kind) {
	case LINKMON_IN_BEGIN:
		begin(tracker, input->task, s->now.uptime_us);
		return;
	case LINKMON_IN_ANSWER:
		tracker->busy = false;
		if (is_sampled(tracker))
			linkmon_answer_take(tracker, input->task);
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
		acknowledge(tracker);
		break;
	case LINKMON_IN_FORGET:
		forget(tracker);
		break;
	case LINKMON_IN_TICK:
		tick(tracker, input->watch);
		break;
	case LINKMON_IN_FATAL:
		if (!s->fatal)
			linkmon_transition_record(tracker, LINKMON_EV_FATAL);
		s->fatal = true;
		hear_hint(tracker);
		break;
	default:
		break;
	}
	if (s->recording_since.uptime_us)
		judge(tracker);
}

void linkmon_tracker_feed(struct linkmon_tracker *tracker, const struct linkmon_input *input,
			  struct linkmon_time now)
{
	tracker->status.now = now;
	if (!hear(tracker, input, now))
		act(tracker, input);
	tracker->status.active_heard_us = tracker->taken.first_active.uptime_us ?:
						  tracker->incoming.first_active.uptime_us;
}
