/* SPDX-License-Identifier: GPL-2.0 */
/*
 * On mlx5 a port query is five firmware commands. So a steady port is only glanced at, with one, and
 * queried if the answer differs from the last.
 */
#ifndef LINKMON_TRACK_GLANCE_H
#define LINKMON_TRACK_GLANCE_H

#include "core/base/backoff.h"
#include "core/model/status.h"

struct linkmon_glance {
	u8 seen[LINKMON_ATTRIBUTE_SIZE];
	enum {
		LINKMON_GLANCE_NOTHING,
		LINKMON_GLANCE_AWAITS_READING,
		LINKMON_GLANCE_PAIRED, /* @reading is what @seen means */
	} stage;
	struct linkmon_reading reading;
	s64 reading_us;
	struct linkmon_backoff refusal;
};

bool linkmon_glance_will_do(const struct linkmon_glance *glance,
			    const struct linkmon_status *status);
bool linkmon_glance_take(struct linkmon_glance *glance, const u8 *answer, s64 now_us);
void linkmon_glance_pair(struct linkmon_glance *glance, const struct linkmon_reading *believed,
			 s64 now_us);

#endif
