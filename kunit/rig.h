/* SPDX-License-Identifier: GPL-2.0 */
/* A tracker wired to an imaginary port and clock, and a small language for their timelines. */
#ifndef LINKMON_KUNIT_RIG_H
#define LINKMON_KUNIT_RIG_H

#include "core/track/tracker.h"
#include "table.h"

#define RIG_EVENTS 256
#define RIG_RECENT_CALLS 64

/* The uptime at which a timeline starts. */
#define RIG_START_US LINKMON_SEC(1000)

/* Offsets into PortCounters, and the last into PortInfo. */
enum {
	RIG_SYMBOL_BYTE = 4,
	RIG_RECOVERY_BYTE = 6,
	RIG_DOWNED_BYTE = 7,
	RIG_RECEIVE_BYTE = 8,
	RIG_DISCARDS_BYTE = 15,
	RIG_INTEGRITY_BYTE = 19,
	RIG_WIDTH_ENABLED_BYTE = 29,
};

struct rig {
	struct kunit *test;
	struct linkmon_tracker tracker;
	struct linkmon_identity id;
	struct linkmon_policy policy;
	struct linkmon_tick tick;
	s64 ticked_us;
	s64 tick_every_us;
	void (*observer)(struct rig *rig); /* is called after each input */
	void *observed;
	struct linkmon_time now;
	struct seq_buf *text;
	struct seq_buf *saved; /* the memory of the last load */
	struct linkmon_memory *memory;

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
	struct linkmon_tables tables;
	struct rig_phy {
		u32 offered; /* firmware has the registers */
		u32 noise; /* they hold random bytes */
		u32 blank_page;
		u32 raw_digit, raw_exponent, status, temperature, rx_uw, serial;
		struct {
			u32 local, remote;
		} next, fell;
		u64 ms, bits, raw, left;
		s64 counted_us;
	} phy;
	u32 fail;
	u32 mads_survive; /* a failing port query */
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

	struct rig_calls {
		u32 read, caps, counters, adapter, rtnl, registers, reason, phy, pages;
	} calls;
	u32 call_count;
	u32 peak_calls;
	s64 recent_calls_us[RIG_RECENT_CALLS];
};

struct timeline {
	const char *name;
	const char *script;
};

/* How many a property test plays. */
extern unsigned int rig_days;

struct rig *rig_create(struct kunit *test);
void rig_reset(struct rig *rig, struct kunit *test);
void rig_feed(struct rig *rig, struct linkmon_input input);
void rig_unload(struct rig *rig);
void rig_recall(struct rig *rig);
void rig_put(u8 *bytes, int size, u64 value);
void rig_fill_register(struct rig *rig, enum linkmon_register which, u8 *bytes);
bool rig_set_phy(struct rig *rig, const char *key, u32 value);
void rig_answer(struct rig *rig);
void rig_announce(struct rig *rig, struct linkmon_input input, u32 late_ms);
void rig_move(struct rig *rig, u8 state, u8 phys);
void rig_count_falls(struct rig *rig, u32 falls);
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
