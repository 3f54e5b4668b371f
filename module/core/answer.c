// SPDX-License-Identifier: GPL-2.0
#include <linux/errno.h>
#include <linux/string.h>

#include "answer.h"
#include "transition.h"

/* State and speed come from separate firmware commands, so a reading can be torn. */
#define CONFIRM_TRIES 3

/* How long the record of a short outage waits for the event that tells its length. */
#define ACTIVE_EVENT_PATIENCE_US LINKMON_MS(40)

/* A noisy link must not push its drops out of the history. */
#define ERROR_RECORD_COST_US LINKMON_HOUR
#define ERROR_RECORD_BURST 8

static void go_blind(struct linkmon_tracker *tracker, enum linkmon_blind blind, int code)
{
	tracker->status.blind = blind;
	tracker->status.blind_code = code;
	tracker->tries = 0;
	tracker->attempted = true;
	linkmon_schedule_cancel(&tracker->schedule);
	linkmon_drops_hold(&tracker->drops, tracker->status.now.uptime_us);
}

/* The link fell and is back already, and we have outrun the event that says when. */
static bool must_wait_for_event(const struct linkmon_tracker *tracker,
				const struct linkmon_reading *reading)
{
	return linkmon_state_active(tracker->status.state) &&
	       linkmon_state_active(reading->state) && !tracker->taken.actives &&
	       linkmon_recent(tracker->taken.first_err.uptime_us, ACTIVE_EVENT_PATIENCE_US,
			      tracker->status.now.uptime_us);
}

/* A new rate counts once two readings in a row agree on it. */
static bool must_ask_again(struct linkmon_tracker *tracker, struct linkmon_rate *rate)
{
	if (rate->kind == LINKMON_RATE_NONE || tracker->status.id.layer == LINKMON_ETHERNET ||
	    linkmon_rate_equal(*rate, tracker->status.rate) ||
	    (tracker->tries && linkmon_rate_equal(*rate, tracker->candidate)))
		return false;

	tracker->candidate = *rate;
	if (++tracker->tries < CONFIRM_TRIES)
		return true;
	*rate = (struct linkmon_rate){ .kind = LINKMON_RATE_UNSTABLE };
	return false;
}

/*
 * Older kernels' mlx5, on adapters that it reads through MADs, reports a speed that it does
 * not know as QDR or less. PortInfo has the true one.
 */
static bool may_hide_new_speed(const struct linkmon_reading *reading)
{
	return reading->speed && reading->speed <= LINKMON_QDR;
}

static struct linkmon_rate rate_of(const struct linkmon_status *s, struct linkmon_reading reading)
{
	if (may_hide_new_speed(&reading) && s->caps.speed_active)
		reading.speed = s->caps.speed_active;
	return linkmon_rate_decode(s->id.layer, &reading);
}

/* Where the speed may be a stand-in, PortInfo is read before the reading that confirms it. */
static void ask_again(struct linkmon_tracker *tracker, const struct linkmon_reading *reading)
{
	const struct linkmon_status *s = &tracker->status;
	bool caps_first = s->id.has_port_info && tracker->tries == 1 &&
			  may_hide_new_speed(reading) &&
			  (!linkmon_schedule_has_asked(&tracker->schedule, LINKMON_JOB_CAPS) ||
			   s->caps.speed_supported >= LINKMON_NDR);

	linkmon_schedule_demand(&tracker->schedule,
				caps_first ? LINKMON_JOB_CAPS : LINKMON_JOB_READ);
}

/* Configuration space is best left alone, but an operator who mends a slot wants to see it. */
static s64 pcie_interval_us(const struct linkmon_status *s)
{
	if (!s->id.on_pci || s->id.is_virtual)
		return LINKMON_NEVER;
	return s->health.severity[LINKMON_PCIE_DEGRADED] ? LINKMON_MINUTE : LINKMON_HOUR;
}

static void plan_extras(struct linkmon_tracker *tracker, bool came_up, bool stirred)
{
	struct linkmon_schedule *schedule = &tracker->schedule;
	struct linkmon_status *s = &tracker->status;

	if (s->id.has_port_info) {
		linkmon_schedule_owe(schedule, LINKMON_JOB_CAPS, LINKMON_NEVER,
				     came_up && !tracker->caps_just_read);
		s->awaiting_caps = !linkmon_schedule_has_asked(schedule, LINKMON_JOB_CAPS);
	}
	/* While its link moves, hfi1 can pin a counter that the fabric manager shares. */
	if (s->id.layer == LINKMON_OMNI_PATH && !linkmon_state_active(s->state)) {
		linkmon_schedule_withdraw(schedule, LINKMON_JOB_COUNTERS);
		linkmon_counters_unread(&s->counters);
	} else if (s->id.counters_kept) {
		linkmon_schedule_owe(schedule, LINKMON_JOB_COUNTERS,
				     stirred ? 0 : LINKMON_MS(s->policy.settings.poll_ms), came_up);
	}
	linkmon_schedule_owe(schedule, LINKMON_JOB_ADAPTER, pcie_interval_us(s),
			     came_up && pcie_interval_us(s) != LINKMON_NEVER);
}

/* Returns false, with the error dealt with, if the port did not answer. */
static bool note_answer(struct linkmon_tracker *tracker, int error)
{
	struct linkmon_status *s = &tracker->status;

	if (error) {
		s->failing_since_us = s->failing_since_us ?: tracker->schedule.read_us;
		go_blind(tracker, LINKMON_BLIND_FAILED, error);
	} else {
		s->failing_since_us = 0;
		s->hung_since_us = 0;
	}
	return !error;
}

static void take_reading(struct linkmon_tracker *tracker, const struct linkmon_reading *reading)
{
	struct linkmon_status *s = &tracker->status;
	struct linkmon_rate rate;
	bool stirred, came_up;

	if (!linkmon_state_valid(reading->state)) {
		go_blind(tracker, LINKMON_BLIND_NONSENSE, reading->state);
		return;
	}

	rate = rate_of(s, *reading);
	if (must_wait_for_event(tracker, reading) || must_ask_again(tracker, &rate)) {
		ask_again(tracker, reading);
		return;
	}

	stirred = s->blind || tracker->taken.errs || tracker->taken.actives ||
		  reading->state != s->state;
	s->blind = LINKMON_SEEING;
	tracker->tries = 0;
	tracker->attempted = true;
	came_up = linkmon_transition_apply(tracker, reading, rate);
	plan_extras(tracker, came_up, stirred);
	tracker->caps_just_read = false;
}

static void take_look(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_status *s = &tracker->status;
	struct linkmon_reading reading;
	int result = linkmon_carrier_take(&tracker->carrier, &task->plan, &task->look, &reading,
					  s->now.uptime_us);

	linkmon_schedule_charge(&tracker->schedule, task->look.calls, s->now.uptime_us);
	if (!note_answer(tracker, result == -ETIMEDOUT ? result : 0))
		return;

	s->id.is_virtual = reading.netdev.is_virtual;
	if (result == -ENODEV) {
		linkmon_transition_lose_sight(tracker);
		linkmon_transition_set_netdev(s, &reading.netdev);
		go_blind(tracker, LINKMON_BLIND_NO_NETDEV, 0);
	} else if (result == -EAGAIN) {
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
	} else {
		/* The look is newer than every event so far, or it would not be believed. */
		linkmon_tally_take(&tracker->taken, &tracker->incoming);
		take_reading(tracker, &reading);
	}
}

static void note_errors(struct linkmon_tracker *tracker, const u32 *rise)
{
	s64 now_us = tracker->status.now.uptime_us;
	u32 faults = rise[LINKMON_RECOVERY] + rise[LINKMON_OVERRUN];
	u32 *unrecorded = tracker->unrecorded_errors;
	const size_t size = sizeof(tracker->unrecorded_errors);
	int i;

	linkmon_window_add(&tracker->symbol_errors, rise[LINKMON_SYMBOL_ERROR], now_us);
	/* On Omni-Path, "integrity" counts retransmissions that corrected an error. */
	if (tracker->status.id.layer != LINKMON_OMNI_PATH)
		faults += rise[LINKMON_INTEGRITY];
	linkmon_window_add(&tracker->link_faults, faults, now_us);

	for (i = 0; i < LINKMON_SIGNAL_COUNTERS; i++)
		unrecorded[i] += rise[i];
	if (memchr_inv(unrecorded, 0, size) &&
	    linkmon_budget_take(&tracker->error_records, ERROR_RECORD_COST_US, ERROR_RECORD_BURST,
				now_us)) {
		memcpy(linkmon_transition_record(tracker, LINKMON_EV_ERRORS)->errors, unrecorded,
		       size);
		memset(unrecorded, 0, size);
	}
}

static void take_counters(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_status *s = &tracker->status;
	u32 rise[LINKMON_COUNTERS];

	if (task->error) {
		linkmon_counters_unread(&s->counters);
		tracker->steady_since_counters = false;
		return;
	}
	linkmon_counters_update(&s->counters, task->attribute, s->id.counters_kept, rise);

	/* The total, not the hardware's value, so that no reset can hide a rise in between. */
	tracker->downs.read = true;
	tracker->downs.value = s->counters.total[LINKMON_LINK_DOWNED];

	/* A drop is reported by a reading, which also knows whether the link is back. */
	if (rise[LINKMON_LINK_DOWNED])
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
	/* Errors while a link falls or trains are normal. */
	else if (tracker->steady_since_counters && !tracker->incoming.errs)
		note_errors(tracker, rise);
	tracker->steady_since_counters = linkmon_state_active(s->state);
}

void linkmon_answer_take(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_status *s = &tracker->status;

	switch (task->job) {
	case LINKMON_JOB_CAPS:
		s->caps = task->error ? (struct linkmon_caps){} :
					linkmon_caps_decode(task->attribute);
		s->awaiting_caps = false;
		tracker->caps_just_read = tracker->tries;
		if (tracker->caps_just_read)
			linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
		break;
	case LINKMON_JOB_COUNTERS:
		take_counters(tracker, task);
		break;
	case LINKMON_JOB_ADAPTER:
		if (task->adapter.firmware[0])
			strscpy(s->adapter.firmware, task->adapter.firmware,
				sizeof(s->adapter.firmware));
		/* The bus is being reset. That is no refusal, so ask again after the next reading. */
		if (task->error) {
			linkmon_schedule_withdraw(&tracker->schedule, task->job);
			return;
		}
		s->adapter.pcie = task->adapter.pcie;
		break;
	default:
		if (!task->error && s->id.layer == LINKMON_ETHERNET)
			take_look(tracker, task);
		else if (note_answer(tracker, task->error))
			take_reading(tracker, &task->reading);
		return;
	}
	linkmon_schedule_answered(&tracker->schedule, task->job, task->error);
}
