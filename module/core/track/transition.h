/* SPDX-License-Identifier: GPL-2.0 */
/* Turns a reading that is believed into state, records and negotiations. */
#ifndef LINKMON_TRACK_TRANSITION_H
#define LINKMON_TRACK_TRANSITION_H

#include "core/track/parts.h"

bool linkmon_transition_apply(struct linkmon_tracker *tracker,
			      const struct linkmon_reading *reading, struct linkmon_rate rate);
void linkmon_transition_lose_sight(struct linkmon_tracker *tracker);
void linkmon_transition_lose_netdev(struct linkmon_tracker *tracker,
				    const struct linkmon_netdev_view *none);

#endif
