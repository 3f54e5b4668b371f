/* SPDX-License-Identifier: GPL-2.0 */
/* Records changes to the first entries of a port's tables of GIDs and P_Keys. */
#ifndef LINKMON_TRACK_ADDRESSES_H
#define LINKMON_TRACK_ADDRESSES_H

#include "core/base/budget.h"
#include "core/track/writer.h"

#define LINKMON_GIDS 32
#define LINKMON_PKEYS 16

/* An empty entry is zero. */
struct linkmon_tables {
	u8 gids[LINKMON_GIDS][16];
	u8 pkeys[LINKMON_PKEYS][2];
	bool has_pkeys;
};

struct linkmon_addresses {
	struct linkmon_tables tables;
	bool comparable; /* the link has been ACTIVE ever since they were read */
	bool stale;
	bool pkey_event;
	struct linkmon_budget records;
};

void linkmon_addresses_take(struct linkmon_addresses *addresses, struct linkmon_status *status,
			    struct linkmon_writer *writer, const struct linkmon_tables *tables);

#endif
