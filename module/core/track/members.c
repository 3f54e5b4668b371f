// SPDX-License-Identifier: GPL-2.0
#include "core/track/members.h"

/* Returns whether that member's link fell or rose. */
bool linkmon_members_hear(struct linkmon_members *members, int index, u8 phys)
{
	int i;

	for (i = 0; i < LINKMON_MEMBERS; i++)
		if (members->each[i].index == index)
			return linkmon_carrier_drops_hear(&members->each[i].drops, phys);
	return false;
}

/* For a look that is believed. Only the carrier is known of a member, so its losses need confirming. */
void linkmon_members_weigh(struct linkmon_members *members, const struct linkmon_look *look,
			   s64 now_us)
{
	struct linkmon_look own = { .at_us = look->at_us, .locked = look->locked };
	int i;

	for (i = 0; i < LINKMON_MEMBERS; i++) {
		const struct linkmon_member_look *seen = &look->members[i];
		struct linkmon_member *member = &members->each[i];

		if (!look->whole_bond || member->index != seen->index)
			*member = (struct linkmon_member){ .index = look->whole_bond ? seen->index :
										       0 };
		if (!member->index)
			continue;
		own.phys = seen->phys;
		own.carrier_count = seen->carrier_count;
		own.settings = seen->settings;
		member->news = linkmon_carrier_drops_weigh(&member->drops, &own,
							   LINKMON_CARRIER_COUNTER, now_us)
				       .losses;
	}
}

/* Returns how many losses that adds for the port, with those of the bond itself. */
u32 linkmon_members_count(struct linkmon_members *members, u32 bond_losses, s64 now_us)
{
	bool is_new = !linkmon_recent(members->last_loss_us, LINKMON_EPISODE_QUIET_US, now_us);
	u32 before = is_new ? 0 : members->counted;
	int i;

	members->bond_losses = (is_new ? 0 : members->bond_losses) + bond_losses;
	members->counted = members->bond_losses;
	for (i = 0; i < LINKMON_MEMBERS; i++) {
		struct linkmon_member *member = &members->each[i];

		member->losses = (is_new ? 0 : member->losses) + member->news;
		members->counted = max(members->counted, member->losses);
	}
	if (members->counted > before)
		members->last_loss_us = now_us;
	return linkmon_excess(members->counted, before);
}
