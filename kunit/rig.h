/* SPDX-License-Identifier: GPL-2.0 */
/* A tracker wired to an imaginary port and clock, and a small language for their timelines. */
#ifndef LINKMON_KUNIT_RIG_H
#define LINKMON_KUNIT_RIG_H

#include <linux/prandom.h>

#include "core/tracker.h"
#include "table.h"

#define RIG_EVENTS 256
#define RIG_RECENT_CALLS 64

/* What is counted besides the jobs. */
enum {
	RIG_RTNL = LINKMON_JOB_NONE,
	RIG_REGISTER,
	RIG_REASON,
	RIG_CALL_KINDS,
};

struct rig {
	struct kunit *test;
	struct linkmon_tracker tracker;
	struct linkmon_identity id;
	struct linkmon_policy policy;
	struct linkmon_watch watch;
	struct linkmon_time now;
	struct seq_buf *text;

	/* The port, and how it misbehaves. */
	struct linkmon_reading link;
	struct linkmon_look netdev; /* as a look under RTNL would find it */
	u32 rtnl_busy;
	u32 count_lags; /* the driver's count stands still */
	u32 falls; /* physical ones, as firmware or the driver counts them */
	u32 bus_resetting;
	struct linkmon_adapter adapter;
	u8 counters[LINKMON_ATTRIBUTE_SIZE];
	u8 port_info[LINKMON_ATTRIBUTE_SIZE];
	u32 fail;
	u32 refuse;
	u32 hang;
	u32 torn;
	u32 unstable;
	u32 lost_percent;
	u32 late_ms;
	struct linkmon_task in_flight;

	struct rnd_state random;
	struct rig_event {
		s64 due_us;
		struct linkmon_input input;
	} events[RIG_EVENTS];
	unsigned int event_count;

	u32 calls[RIG_CALL_KINDS];
	u32 call_count;
	u32 peak_calls;
	s64 recent_calls_us[RIG_RECENT_CALLS];
};

struct timeline {
	const char *name;
	const char *script;
};

struct rig *rig_create(struct kunit *test);
void rig_play(struct rig *rig, const char *script);
void rig_wait(struct rig *rig, s64 us);
u32 rig_random(struct rig *rig, u32 below);
void rig_play_timeline(struct kunit *test);

#define TIMELINE_TEST(test_name, rows)            \
	NAMED_ROWS(test_name, rows);              \
	static void test_name(struct kunit *test) \
	{                                         \
		rig_play_timeline(test);          \
	}

#endif
