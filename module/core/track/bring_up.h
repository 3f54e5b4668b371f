/* SPDX-License-Identifier: GPL-2.0 */
/* Follows a link on its way up: status->bring_up, and the negotiation that is pending. */
#ifndef LINKMON_TRACK_BRING_UP_H
#define LINKMON_TRACK_BRING_UP_H

#include "core/model/negotiation.h"
#include "core/model/status.h"

void linkmon_bring_up_follow(struct linkmon_negotiations *all, struct linkmon_status *status,
			     u8 old_state, struct linkmon_time at, bool fell);
void linkmon_bring_up_age(struct linkmon_status *status);
s64 linkmon_bring_up_interval_us(const struct linkmon_negotiations *all,
				 const struct linkmon_status *status, s64 read_us);

#endif
