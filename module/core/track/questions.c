// SPDX-License-Identifier: GPL-2.0
#include "core/track/answer.h"
#include "core/track/questions.h"

/*
 * After a reading that is believed, these follow in order if they are due. A row names its
 * functions, and how long a call may take. when_*() returns how old the last answer may be:
 * 0 to ask now, LINKMON_NEVER to ask only once, or LINKMON_NOT_NOW.
 */
#define EACH_FOLLOW_UP(ROW)            \
	ROW(caps, LINKMON_HUNG_US)     \
	ROW(counters, LINKMON_HUNG_US) \
	ROW(frames, LINKMON_HUNG_US)   \
	ROW(adapter, LINKMON_HUNG_US)

#define JOB_ENUM(name, ...) JOB_##name,
enum {
	EACH_FOLLOW_UP(JOB_ENUM) FOLLOW_UPS
};

static_assert(FOLLOW_UPS <= LINKMON_MAX_FOLLOW_UPS);

static s64 when_caps(const struct linkmon_tracker *tracker, const struct linkmon_outcome *outcome)
{
	if (!tracker->status.id.has_port_info)
		return LINKMON_NOT_NOW;
	if (outcome->came_up && !tracker->confirm.caps_just_read)
		return 0;
	/* Where only PortInfo has the true speed, only PortInfo can show that it changed. */
	return tracker->status.link.rate.speed > tracker->status.link.raw_speed ? LINKMON_MINUTE :
										  LINKMON_NEVER;
}

static void take_caps(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_attachment *attachment = &tracker->status.attachment;
	u16 old_speed = attachment->caps.speed_active;

	attachment->caps = task->error ? (struct linkmon_caps){} :
					 linkmon_caps_decode(task->attribute);
	attachment->caps_answered = true;
	if (linkmon_confirm_caps_read(&tracker->confirm) ||
	    (old_speed && attachment->caps.speed_active != old_speed))
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
}

static s64 when_counters(const struct linkmon_tracker *tracker,
			 const struct linkmon_outcome *outcome)
{
	if (!linkmon_errors_readable(&tracker->status))
		return LINKMON_NOT_NOW;
	return outcome->changed ? 0 : LINKMON_MS(tracker->status.policy.settings.poll_ms);
}

static void take_counters(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_status *s = &tracker->status;
	u32 rise[LINKMON_COUNTERS];

	if (task->error) {
		linkmon_errors_unread(&tracker->errors, s);
		return;
	}
	linkmon_counters_update(&s->counters, task->attribute, s->id.counters_kept, rise);
	linkmon_errors_take(&tracker->errors, s, &tracker->writer, &tracker->windows, rise,
			    rise[LINKMON_LINK_DOWNED] || tracker->events.incoming.errs);

	/* The total, not the hardware's value, so that no reset can hide a rise in between. */
	linkmon_drops_count(&tracker->drops, s->counters.total[LINKMON_LINK_DOWNED],
			    tracker->schedule.read_us);
	/* A drop is reported by a reading, which also knows whether the link is back. */
	if (rise[LINKMON_LINK_DOWNED])
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
}

static void count_crc_errors(struct linkmon_tracker *tracker, u64 frames)
{
	u32 rise[LINKMON_COUNTERS];

	linkmon_counters_update_crc(&tracker->status.counters, frames, rise);
	linkmon_errors_take(&tracker->errors, &tracker->status, &tracker->writer, &tracker->windows,
			    rise, tracker->events.incoming.errs);
}

static s64 when_frames(const struct linkmon_tracker *tracker, const struct linkmon_outcome *outcome)
{
	if (!linkmon_carrier_has_registers(&tracker->carrier))
		return LINKMON_NOT_NOW;
	return outcome->changed ? 0 : LINKMON_MS(tracker->status.policy.settings.poll_ms);
}

static void take_frames(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	if (task->error)
		linkmon_errors_unread(&tracker->errors, &tracker->status);
	else
		count_crc_errors(tracker, linkmon_register_frames(task->bytes).bad_crc);
}

/* Configuration space is best left alone, but an operator who mends a slot wants to see it. */
static s64 when_adapter(const struct linkmon_tracker *tracker,
			const struct linkmon_outcome *outcome)
{
	const struct linkmon_status *s = &tracker->status;

	if (!s->id.on_pci || s->id.is_virtual)
		return LINKMON_NEVER;
	if (outcome->came_up)
		return 0;
	return s->health.severity[LINKMON_PCIE_DEGRADED] ? LINKMON_MINUTE : LINKMON_HOUR;
}

static void take_adapter(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_adapter *adapter = &tracker->status.attachment.adapter;

	if (task->adapter.firmware[0])
		strscpy(adapter->firmware, task->adapter.firmware, sizeof(adapter->firmware));
	if (!task->error)
		adapter->pcie = task->adapter.pcie;
}

#define QUESTION(name, when, hung_after_us)                                                  \
	linkmon_asker linkmon_ask_##name;                                                    \
	extern const struct linkmon_question linkmon_question_##name;                        \
	const struct linkmon_question linkmon_question_##name = { #name, linkmon_ask_##name, \
								  take_##name, when,         \
								  hung_after_us }

#define FOLLOW_UP(name, hung_after_us) QUESTION(name, when_##name, hung_after_us);
EACH_FOLLOW_UP(FOLLOW_UP)

#define POINT_TO_ROW(name, ...) &linkmon_question_##name,
static const struct linkmon_question *const follow_ups[] = { EACH_FOLLOW_UP(POINT_TO_ROW) };

static void follow_up(struct linkmon_tracker *tracker, struct linkmon_outcome outcome)
{
	int job;

	if (outcome.wants_caps)
		linkmon_schedule_demand(&tracker->schedule, JOB_caps);
	for (job = 0; job < FOLLOW_UPS && outcome.believed; job++)
		linkmon_schedule_plan(&tracker->schedule, job,
				      follow_ups[job]->when(tracker, &outcome), outcome.came_up);
}

static void take_port(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	follow_up(tracker, linkmon_answer_port(tracker, task));
}

static void take_netdev(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_outcome outcome = linkmon_answer_netdev(tracker, task);

	if (outcome.believed && task->look.has_statistics)
		count_crc_errors(tracker, task->look.crc_errors);
	follow_up(tracker, outcome);
}

/* The reading itself, which the tracker times. */
QUESTION(port, NULL, LINKMON_HUNG_US);
QUESTION(netdev, NULL, LINKMON_HUNG_US);

const struct linkmon_question *linkmon_questions_get(const struct linkmon_tracker *tracker, int job)
{
	if (job != LINKMON_JOB_READ)
		return follow_ups[job];
	return tracker->status.id.layer == LINKMON_ETHERNET ? &linkmon_question_netdev :
							      &linkmon_question_port;
}
