/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Counts the losses of a bond's members, for a port that stands for the whole bond. A switch that
 * takes all of them down at once is one loss, so over an episode only the worst of them counts.
 */
#ifndef LINKMON_TRACK_MEMBERS_H
#define LINKMON_TRACK_MEMBERS_H

#include "core/track/carrier_drops.h"

struct linkmon_members {
	struct linkmon_member {
		int index;
		u32 news; /* losses that the last look found */
		u32 losses; /* in this episode */
		struct linkmon_carrier_drops drops;
	} each[LINKMON_MEMBERS];
	u32 bond_losses;
	u32 counted;
	s64 last_loss_us;
};

bool linkmon_members_hear(struct linkmon_members *members, int index, u8 phys);
void linkmon_members_weigh(struct linkmon_members *members, const struct linkmon_look *look,
			   s64 now_us);
u32 linkmon_members_count(struct linkmon_members *members, u32 bond_losses, s64 now_us);

#endif
