/* SPDX-License-Identifier: GPL-2.0 */
/* When each of mlx5's registers is read, and what becomes of its answer. */
#ifndef LINKMON_TRACK_PHY_H
#define LINKMON_TRACK_PHY_H

#include "core/track/parts.h"
#include "core/track/question.h"

/* A module is read over a slow bus, and that is no hang of the adapter. */
#define LINKMON_MODULE_HUNG_US LINKMON_SEC(15)

/* A row has a name, how long the call may take, and the registers. linkmon_when_NAME() is in phy.c. */
#define LINKMON_EACH_REGISTER_QUESTION(ROW)                                                    \
	ROW(features, LINKMON_HUNG_US, LINKMON_REG_FEATURES)                                   \
	ROW(reason, LINKMON_HUNG_US, LINKMON_REG_LAST_DOWN, LINKMON_REG_STATUS,                \
	    LINKMON_REG_PHYSICAL_COUNTERS)                                                     \
	ROW(wide, LINKMON_HUNG_US, LINKMON_REG_WIDE_COUNTERS)                                  \
	ROW(frames, LINKMON_HUNG_US, LINKMON_REG_FRAME_COUNTERS)                               \
	ROW(bits, LINKMON_HUNG_US, LINKMON_REG_BIT_COUNTERS)                                   \
	ROW(mode, LINKMON_HUNG_US, LINKMON_REG_OPERATION, LINKMON_REG_LANES, LINKMON_REG_BINS) \
	ROW(module, LINKMON_MODULE_HUNG_US, LINKMON_REG_MODULE)                                \
	ROW(status, LINKMON_HUNG_US, LINKMON_REG_STATUS)                                       \
	ROW(histogram, LINKMON_HUNG_US, LINKMON_REG_HISTOGRAM)

#define LINKMON_DECLARE_WHEN(name, ...)                                \
	s64 linkmon_when_##name(const struct linkmon_tracker *tracker, \
				const struct linkmon_outcome *outcome);
LINKMON_EACH_REGISTER_QUESTION(LINKMON_DECLARE_WHEN)

bool linkmon_phy_may_read(const struct linkmon_tracker *tracker, enum linkmon_register which);
void linkmon_phy_take_registers(struct linkmon_tracker *tracker, const struct linkmon_task *task);
void linkmon_phy_take_look(struct linkmon_tracker *tracker, const struct linkmon_task *task);
void linkmon_phy_restart(struct linkmon_tracker *tracker);

#endif
