/* SPDX-License-Identifier: GPL-2.0 */
/* Drops and errors by age, and their sums in status->recent. Zeroing it is an "ack". */
#ifndef LINKMON_TRACK_RECENT_H
#define LINKMON_TRACK_RECENT_H

#include "core/base/window.h"
#include "core/model/status.h"

struct linkmon_windows {
	struct linkmon_window losses;
	struct linkmon_window losses_in_day;
	struct linkmon_window unconfirmed;
	struct linkmon_window symbol_errors;
	struct linkmon_window link_faults;
};

void linkmon_recent_add_drops(struct linkmon_windows *windows, const struct linkmon_status *status,
			      u32 losses, u32 unconfirmed);
void linkmon_recent_add_errors(struct linkmon_windows *windows, const struct linkmon_status *status,
			       u32 symbol_errors, u32 link_faults);
void linkmon_recent_sum(const struct linkmon_windows *windows, struct linkmon_status *status);

#endif
