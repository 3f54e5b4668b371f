/* SPDX-License-Identifier: GPL-2.0 */
/* What is asked of a port, and what excuses it for a while: its use, its best, grace and maintenance. */
#ifndef LINKMON_TRACK_DUTY_H
#define LINKMON_TRACK_DUTY_H

#include "core/track/parts.h"

void linkmon_duty_grant_grace(struct linkmon_status *status);
void linkmon_duty_follow(struct linkmon_status *status, u8 old_phys, bool was_reconfigured);
void linkmon_duty_lose_interface(struct linkmon_status *status);
void linkmon_duty_note_standing(struct linkmon_status *status);
void linkmon_duty_forget(struct linkmon_status *status);
void linkmon_duty_count_reset(struct linkmon_tracker *tracker);
void linkmon_duty_set_maintenance(struct linkmon_tracker *tracker,
				  const struct linkmon_maintenance *maintenance, const u32 *uid);

#endif
