/* SPDX-License-Identifier: GPL-2.0 */
/* Turns an accepted reading into state, records and negotiations. Internal to the tracker. */
#ifndef LINKMON_CORE_TRANSITION_H
#define LINKMON_CORE_TRANSITION_H

#include "tracker.h"

struct linkmon_record *linkmon_transition_record(struct linkmon_tracker *tracker,
						 enum linkmon_event event);
void linkmon_transition_introduce(struct linkmon_tracker *tracker);
bool linkmon_transition_apply(struct linkmon_tracker *tracker,
			      const struct linkmon_reading *reading, struct linkmon_rate rate);
void linkmon_transition_set_netdev(struct linkmon_status *status,
				   const struct linkmon_netdev_view *netdev);
void linkmon_transition_lose_sight(struct linkmon_tracker *tracker);

#endif
