/* SPDX-License-Identifier: GPL-2.0 */
/* Drops, errors and crashes by age, and their sums in status->recent. */
#ifndef LINKMON_TRACK_RECENT_H
#define LINKMON_TRACK_RECENT_H

#include "core/base/window.h"
#include "core/model/status.h"

struct linkmon_windows {
	struct linkmon_window of[LINKMON_WINDOWS];
};

s64 linkmon_recent_span_us(const struct linkmon_status *status, enum linkmon_window_kind kind);
void linkmon_recent_add(struct linkmon_windows *windows, struct linkmon_status *status,
			enum linkmon_window_kind kind, u32 count);
void linkmon_recent_add_losses(struct linkmon_windows *windows, struct linkmon_status *status,
			       u32 losses, const char *member);
void linkmon_recent_sum(const struct linkmon_windows *windows, struct linkmon_status *status);
void linkmon_recent_clear(struct linkmon_windows *windows, struct linkmon_status *status);

#endif
