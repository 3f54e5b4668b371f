// SPDX-License-Identifier: GPL-2.0
#include "core/track/answer.h"
#include "core/track/phy.h"
#include "core/track/questions.h"

/*
 * After a reading that is believed, these follow in order if they are due. A row names its
 * functions, and how long a call may take. when_*() returns how old the last answer may be:
 * 0 to ask now, LINKMON_NEVER to ask only once, or LINKMON_NOT_NOW.
 */
#define EACH_FOLLOW_UP(ROW)             \
	ROW(caps, LINKMON_HUNG_US)      \
	ROW(counters, LINKMON_HUNG_US)  \
	ROW(addresses, LINKMON_HUNG_US) \
	ROW(adapter, LINKMON_HUNG_US)

#define JOB_ENUM(name, ...) JOB_##name,
enum {
	EACH_FOLLOW_UP(JOB_ENUM) LINKMON_EACH_REGISTER_QUESTION(JOB_ENUM) FOLLOW_UPS
};

static_assert(FOLLOW_UPS <= LINKMON_MAX_FOLLOW_UPS);

static s64 when_caps(const struct linkmon_tracker *tracker, const struct linkmon_outcome *outcome)
{
	if (!tracker->status.id.has_port_info)
		return LINKMON_NOT_NOW;
	/* The subnet manager sets the M_Key on the way to ACTIVE. */
	if ((outcome->came_up || outcome->became_active) && !tracker->confirm.caps_just_read)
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

/* They come from ib_core's cache, and cost the adapter nothing. */
static s64 when_addresses(const struct linkmon_tracker *tracker,
			  const struct linkmon_outcome *outcome)
{
	if (tracker->status.id.is_virtual)
		return LINKMON_NOT_NOW;
	return tracker->addresses.stale || outcome->became_active ? 0 : LINKMON_NEVER;
}

static void take_addresses(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	linkmon_addresses_take(&tracker->addresses, &tracker->status, &tracker->writer,
			       &task->tables);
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

linkmon_asker linkmon_ask_registers;

#define REGISTER_QUESTION(name, hung_after_us, ...)                      \
	static const struct linkmon_question linkmon_question_##name = { \
		#name,                                                   \
		linkmon_ask_registers,                                   \
		linkmon_phy_take_registers,                              \
		linkmon_when_##name,                                     \
		hung_after_us,                                           \
		{ __VA_ARGS__ }                                          \
	};
LINKMON_EACH_REGISTER_QUESTION(REGISTER_QUESTION)

#define POINT_TO_ROW(name, ...) &linkmon_question_##name,
static const struct linkmon_question *const follow_ups[] = { EACH_FOLLOW_UP(
	POINT_TO_ROW) LINKMON_EACH_REGISTER_QUESTION(POINT_TO_ROW) };

static bool can_be_asked(const struct linkmon_tracker *tracker,
			 const struct linkmon_question *question)
{
	bool any = !question->registers[0];
	int i;

	for (i = 0; i < LINKMON_READS; i++)
		any |= linkmon_phy_may_read(tracker, question->registers[i]);
	return any;
}

static void follow_up(struct linkmon_tracker *tracker, struct linkmon_outcome outcome,
		      int first_job)
{
	int job;

	tracker->schedule.fleeting =
		linkmon_reason_is_awaited(&tracker->reason, &tracker->status) ? BIT(JOB_reason) : 0;
	if (outcome.wants_caps)
		linkmon_schedule_demand(&tracker->schedule, JOB_caps);
	for (job = first_job; job < FOLLOW_UPS && outcome.believed; job++)
		linkmon_schedule_plan(&tracker->schedule, job,
				      can_be_asked(tracker, follow_ups[job]) ?
					      follow_ups[job]->when(tracker, &outcome) :
					      LINKMON_NOT_NOW,
				      outcome.came_up);
}

static void take_port(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_outcome outcome = linkmon_answer_port(tracker, task->error, &task->reading);

	if (outcome.believed)
		linkmon_glance_pair(&tracker->glance, &task->reading,
				    tracker->status.now.uptime_us);
	follow_up(tracker, outcome, 0);
}

static void take_glance(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	const struct linkmon_read *read = task->reads;
	const u8 *answer = tracker->status.id.has_port_info ? task->attribute :
			   read->error			    ? NULL :
							      read->bytes;

	if (linkmon_glance_take(&tracker->glance, task->error ? NULL : answer,
				tracker->status.now.uptime_us))
		follow_up(tracker, linkmon_answer_port(tracker, 0, &tracker->glance.reading), 0);
	else
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
}

static void take_netdev(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_outcome outcome = linkmon_answer_netdev(tracker, task);

	if (outcome.believed)
		linkmon_phy_take_look(tracker, task);
	follow_up(tracker, outcome, 0);
}

/* The reading itself, which the tracker times. */
QUESTION(port, NULL, LINKMON_HUNG_US);
QUESTION(netdev, NULL, LINKMON_HUNG_US);
static const struct linkmon_question glance_at_port_info = { "glance", linkmon_ask_caps,
							     take_glance, NULL, LINKMON_HUNG_US };
static const struct linkmon_question glance_at_speed = { "glance",	  linkmon_ask_registers,
							 take_glance,	  NULL,
							 LINKMON_HUNG_US, { LINKMON_REG_SPEED } };

static const struct linkmon_question *reading_for(const struct linkmon_tracker *tracker)
{
	const struct linkmon_status *s = &tracker->status;

	if (s->id.layer == LINKMON_ETHERNET)
		return &linkmon_question_netdev;
	if (tracker->schedule.urgent || !linkmon_glance_will_do(&tracker->glance, s))
		return &linkmon_question_port;
	return s->id.has_port_info ? &glance_at_port_info : &glance_at_speed;
}

/* Before the schedule is told that @job begins. */
void linkmon_questions_prepare(struct linkmon_tracker *tracker, int job, struct linkmon_task *task)
{
	const struct linkmon_status *s = &tracker->status;
	int i;

	task->question = job == LINKMON_JOB_READ ? reading_for(tracker) : follow_ups[job];
	task->plan = linkmon_carrier_plan(&tracker->carrier, s, s->now.uptime_us);
	/* Only at a link-up, when RTNL is taken anyway, and for a storm only once a minute. */
	task->plan.module = !s->id.is_mlx5 && !s->id.is_virtual && !s->policy.settings.no_phy &&
			    !s->phy.module_had_link &&
			    !linkmon_recent(s->phy.module_us,
					    linkmon_settings_slow_poll_us(&s->policy.settings),
					    s->now.uptime_us) &&
			    linkmon_backoff_allows(&tracker->firmware.refusals[LINKMON_REG_MODULE],
						   false, s->now.uptime_us);
	task->microwatts = tracker->firmware.features.microwatts;
	for (i = 0; i < LINKMON_READS; i++) {
		enum linkmon_register which = task->question->registers[i];

		if (linkmon_phy_may_read(tracker, which) &&
		    !(job == JOB_reason && which == LINKMON_REG_STATUS &&
		      !linkmon_reason_is_awaited(&tracker->reason, s)))
			task->reads[i].which = which;
	}
	tracker->addresses.stale &= job != JOB_addresses;
}

void linkmon_questions_take(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	int job = tracker->schedule.job;

	task->question->take(tracker, task);
	/* These answers say what else there is to ask. */
	if (!task->error && (job == JOB_features || job == JOB_mode))
		follow_up(tracker, (struct linkmon_outcome){ .believed = true }, job + 1);
}
