// SPDX-License-Identifier: GPL-2.0
#include "core/decode/registers.h"
#include "core/track/addresses.h"

/* Containers come and go with their addresses, and must not push the drops out of the history. */
#define RECORD_COST_US (10 * LINKMON_MINUTE)
#define RECORD_BURST 32

/* Records it if it changed, and returns whether it did. One that is over the budget waits. */
static bool follow(struct linkmon_addresses *addresses, struct linkmon_status *s,
		   struct linkmon_writer *writer, enum linkmon_event event, int index, u8 *known,
		   const u8 *present)
{
	size_t size = event == LINKMON_EV_GID ? 16 : 2;
	struct linkmon_record *record;

	if (!memcmp(known, present, size))
		return false;
	if (!linkmon_budget_take(&addresses->records, RECORD_COST_US, RECORD_BURST,
				 s->now.uptime_us)) {
		addresses->stale = true;
		return true;
	}
	record = linkmon_write(writer, s, event);
	record->index = index;
	record->has_index = true;
	memcpy(record->address, present, size);
	memcpy(record->old_address, known, size);
	memcpy(known, present, size);
	return true;
}

/* Every interface gives itself one, a moment after its link is up. */
static bool is_new_link_local(const u8 *known, const u8 *present)
{
	return present[0] == 0xfe && present[1] == 0x80 &&
	       !(linkmon_register_number(known, 8) | linkmon_register_number(known + 8, 8));
}

void linkmon_addresses_take(struct linkmon_addresses *addresses, struct linkmon_status *s,
			    struct linkmon_writer *writer, const struct linkmon_tables *tables)
{
	struct linkmon_tables *known = &addresses->tables;
	bool any_pkey = false;
	int i;

	if (!addresses->comparable)
		*known = *tables;
	for (i = 0; i < LINKMON_GIDS; i++) {
		if (is_new_link_local(known->gids[i], tables->gids[i]))
			memcpy(known->gids[i], tables->gids[i], sizeof(known->gids[i]));
		follow(addresses, s, writer, LINKMON_EV_GID, i, known->gids[i], tables->gids[i]);
	}
	for (i = 0; i < LINKMON_PKEYS; i++)
		any_pkey |= follow(addresses, s, writer, LINKMON_EV_PKEY, i, known->pkeys[i],
				   tables->pkeys[i]);
	/* It was an entry beyond those that we follow. */
	if (addresses->pkey_event && addresses->comparable && !any_pkey)
		linkmon_write(writer, s, LINKMON_EV_PKEY);

	addresses->pkey_event = false;
	addresses->comparable = linkmon_state_active(s->link.state);
	s->attachment.has_pkey = tables->has_pkeys;
	s->attachment.pkey = linkmon_register_number(tables->pkeys[0], 2);
}
