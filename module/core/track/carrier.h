/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Decides what an Ethernet port is asked, and when a look at it is believed.
 *
 * Drivers drop the carrier for a moment while they reconfigure under RTNL, and they tell the
 * speed only under RTNL. So each change is confirmed under that lock. All of the host's network
 * configuration waits for it, so it is never wanted for a steady link, and on mlx5 only just
 * after firmware has answered.
 */
#ifndef LINKMON_TRACK_CARRIER_H
#define LINKMON_TRACK_CARRIER_H

#include "core/base/backoff.h"
#include "core/track/members.h"
#include "core/model/status.h"
#include "core/decode/reading.h"

struct linkmon_carrier {
	/* For as long as the device is attached. */
	struct linkmon_backoff firmware_count;
	struct linkmon_backoff reason;
	struct linkmon_backoff stall; /* of a driver that kept us waiting under RTNL */
	bool timed_out; /* and then told nothing */
	u32 generation;

	/* For as long as one netdev decides the state. */
	struct linkmon_carrier_netdev {
		struct linkmon_look last;
		s64 changed_us;
		s64 hint_us;
		s64 edge_us; /* when the notifier last said that the link fell or rose */
		s64 unconfirmed_since_us;
		s64 speedless_since_us;
		s64 ask_again_us;
		u32 mbps;
		const char *down_reason;
		bool gives_speed;
		bool gives_count;
		bool is_uplink;
		struct linkmon_carrier_drops drops;
		struct linkmon_members members;
	} netdev;
};

void linkmon_carrier_hint(struct linkmon_carrier *carrier, s64 now_us);
bool linkmon_carrier_hear(struct linkmon_carrier *carrier, int member, u8 phys, s64 now_us);
struct linkmon_look_plan linkmon_carrier_plan(const struct linkmon_carrier *carrier,
					      const struct linkmon_status *status, s64 now_us);
int linkmon_carrier_take(struct linkmon_carrier *carrier, const struct linkmon_look_plan *plan,
			 const struct linkmon_look *look, struct linkmon_reading *reading,
			 s64 now_us);
struct linkmon_drop_news linkmon_carrier_believe(struct linkmon_carrier *carrier, s64 now_us);

/* Whether mlx5's registers answer, and describe this very link. */
static inline bool linkmon_carrier_has_registers(const struct linkmon_carrier *carrier)
{
	return carrier->netdev.drops.counter == LINKMON_FIRMWARE_COUNTER;
}

static inline bool linkmon_carrier_unconfirmed(const struct linkmon_carrier *carrier)
{
	return carrier->netdev.unconfirmed_since_us;
}

#endif
