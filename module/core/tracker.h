/* SPDX-License-Identifier: GPL-2.0 */
/*
 * One port's state machine: a pure function of its state, an input and the time.
 * Events only add to a tally and make a reading due. Only readings set the state.
 */
#ifndef LINKMON_CORE_TRACKER_H
#define LINKMON_CORE_TRACKER_H

#include "carrier.h"
#include "history.h"
#include "negotiation.h"
#include "schedule.h"
#include "status.h"
#include "tally.h"
#include "window.h"

/* A call that has lasted this long makes its whole device unknown. */
#define LINKMON_HUNG_US LINKMON_SEC(2)

enum linkmon_input_kind {
	/* From the device list and the parameters. */
	LINKMON_IN_ATTACH,
	LINKMON_IN_DETACH,
	LINKMON_IN_IDENTITY,
	LINKMON_IN_POLICY,
	LINKMON_IN_NEW_MEMORY, /* a policy that replaces what was remembered */
	LINKMON_IN_ACK,
	LINKMON_IN_FORGET,
	LINKMON_IN_TICK,

	/* From ib_core and the netdev notifier. */
	LINKMON_IN_PORT_ERR,
	LINKMON_IN_PORT_ACTIVE,
	LINKMON_IN_PKEY,
	LINKMON_IN_FATAL,
	LINKMON_IN_CARRIER,
	LINKMON_IN_HINT, /* something may have changed */

	/* From the sampler: BEGIN, and unless that gives no job, its ANSWER. */
	LINKMON_IN_BEGIN,
	LINKMON_IN_ANSWER,
};

struct linkmon_task {
	enum linkmon_job job;
	struct linkmon_look_plan plan; /* for a reading on Ethernet */
	int error;
	union {
		struct linkmon_reading reading;
		struct linkmon_look look;
		u8 attribute[LINKMON_ATTRIBUTE_SIZE];
		struct linkmon_adapter adapter;
	};
};

struct linkmon_watch {
	s64 call_since_us; /* when the device's call in flight began, or zero */
	s64 answered_us; /* when a call to the device last succeeded */
	bool any_hung; /* on any device */
	bool pci_vanished;
};

struct linkmon_input {
	enum linkmon_input_kind kind;
	union {
		const struct linkmon_identity *id; /* ATTACH, IDENTITY */
		const struct linkmon_policy *policy; /* POLICY, NEW_MEMORY */
		const struct linkmon_watch *watch; /* TICK */
		struct linkmon_task *task; /* BEGIN fills in the first two fields */
		u8 phys; /* CARRIER: LinkUp, Polling or Disabled */
	};
};

#define LINKMON_INPUT(what, ...) ((struct linkmon_input){ .kind = LINKMON_IN_##what, __VA_ARGS__ })

struct linkmon_tracker {
	struct linkmon_status status;
	struct linkmon_history history;
	struct linkmon_negotiations negotiations;
	struct linkmon_drops drops;
	struct linkmon_carrier carrier;
	struct linkmon_schedule schedule;

	struct linkmon_tally incoming; /* since the current reading began */
	struct linkmon_tally taken; /* before it began */
	struct linkmon_down_count downs; /* read, and waiting for the next reading */

	bool busy; /* between BEGIN and ANSWER */
	bool attempted; /* a first reading has ended, well or badly */
	struct linkmon_time added; /* while the "added" record is still to be written */
	s64 baseline_us;
	s64 echo_us;
	struct linkmon_rate candidate; /* a new rate that the next reading must confirm */
	u8 tries;
	bool caps_just_read; /* between two of those tries */
	u8 phys_records; /* these two count from the last ACTIVE */
	u8 failing_records;
	u8 recorded_verdict;
	u32 recorded_alarms;

	struct linkmon_window losses;
	struct linkmon_window unconfirmed_drops;
	struct linkmon_window symbol_errors;
	struct linkmon_window link_faults;
	struct linkmon_budget error_records;
	u32 unrecorded_errors[LINKMON_SIGNAL_COUNTERS];
	bool steady_since_counters;
};

/* @tracker is zeroed, and has a history ring. Feed it a POLICY, then ATTACH. */
void linkmon_tracker_feed(struct linkmon_tracker *tracker, const struct linkmon_input *input,
			  struct linkmon_time now);
s64 linkmon_tracker_due(const struct linkmon_tracker *tracker);
bool linkmon_tracker_settled(const struct linkmon_tracker *tracker);

#endif
