/* SPDX-License-Identifier: GPL-2.0 */
/*
 * One port's state machine: a pure function of its state, an input and the time.
 * Events only add to a tally and make a reading due. Only readings set the state.
 */
#ifndef LINKMON_TRACK_TRACKER_H
#define LINKMON_TRACK_TRACKER_H

#include "core/judge/memory.h"
#include "core/track/parts.h"
#include "core/track/question.h"

enum linkmon_input_kind {
	/* From the device list and the parameters. */
	LINKMON_IN_ATTACH,
	LINKMON_IN_DETACH,
	LINKMON_IN_IDENTITY,
	LINKMON_IN_POLICY,
	LINKMON_IN_NEW_MEMORY, /* a policy that replaces what was remembered */
	LINKMON_IN_ACK,
	LINKMON_IN_FORGET,
	LINKMON_IN_MAINTENANCE,
	LINKMON_IN_ABSENT, /* in place of ATTACH, for a device that only memory knows */
	LINKMON_IN_RECALL,
	LINKMON_IN_RELATIONS,
	LINKMON_IN_TICK,

	/* From ib_core and the netdev notifier. */
	LINKMON_IN_PORT_ERR,
	LINKMON_IN_PORT_ACTIVE,
	LINKMON_IN_PKEY,
	LINKMON_IN_GID,
	LINKMON_IN_FATAL,
	LINKMON_IN_CARRIER,
	LINKMON_IN_HINT, /* something may have changed */

	/* From the sampler: BEGIN, and unless that gives no question, its ANSWER. */
	LINKMON_IN_BEGIN,
	LINKMON_IN_ANSWER,
};

/* The sampler's calls to one device. */
struct linkmon_calls {
	s64 since_us; /* when the one in flight began, or zero */
	s64 deadline_us; /* after which it has hung */
	s64 answered_us; /* when one last succeeded */
};

static inline bool linkmon_calls_hung(const struct linkmon_calls *calls, s64 now_us)
{
	return calls->since_us && now_us >= calls->deadline_us;
}

struct linkmon_tick {
	struct linkmon_calls calls;
	bool any_hung; /* on any device */
};

struct linkmon_input {
	enum linkmon_input_kind kind;
	union {
		const struct linkmon_identity *id; /* ATTACH, ABSENT, IDENTITY */
		const struct linkmon_policy *policy; /* POLICY, NEW_MEMORY */
		const struct linkmon_tick *tick; /* TICK */
		const u32 *uid; /* ACK, FORGET: of whoever asked, if that is known */
		struct linkmon_task *task; /* BEGIN, which fills in the question; ANSWER */
		const struct linkmon_maintenance
			*maintenance; /* MAINTENANCE; all zero but the uid to end it */
		struct linkmon_memory *memory; /* RECALL, which spoils it */
		const struct linkmon_relations *relations; /* RELATIONS */
		/* CARRIER */
		struct {
			u8 phys; /* LinkUp, Polling or Disabled */
			int member; /* its index, if this is only of a bond's member */
		};
	};
};

#define LINKMON_INPUT(what, ...) ((struct linkmon_input){ .kind = LINKMON_IN_##what, __VA_ARGS__ })

/* @tracker is zeroed, and has a history ring. Feed it a POLICY, then ATTACH. */
void linkmon_tracker_feed(struct linkmon_tracker *tracker, const struct linkmon_input *input,
			  struct linkmon_time now);
s64 linkmon_tracker_due(const struct linkmon_tracker *tracker);
bool linkmon_tracker_has_first_readings(const struct linkmon_tracker *tracker);

#endif
