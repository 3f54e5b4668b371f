/* SPDX-License-Identifier: GPL-2.0 */
/* Planned work, during which a drop is no loss. */
#ifndef LINKMON_MODEL_MAINTENANCE_H
#define LINKMON_MODEL_MAINTENANCE_H

#include "core/base/clock.h"

#define LINKMON_REASON_SIZE 101
#define LINKMON_LONGEST_MAINTENANCE_S (30 * 24 * 60 * 60)

/* All zero while there is none. */
struct linkmon_maintenance {
	s64 since_us;
	s64 until_us;
	u32 uid;
	char reason[LINKMON_REASON_SIZE];
};

static inline bool linkmon_maintenance_holds(const struct linkmon_maintenance *maintenance,
					     s64 now_us)
{
	return maintenance->until_us > now_us;
}

#endif
