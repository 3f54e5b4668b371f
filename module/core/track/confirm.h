/* SPDX-License-Identifier: GPL-2.0 */
/* State and speed come from separate firmware commands, so a new rate is read twice. */
#ifndef LINKMON_TRACK_CONFIRM_H
#define LINKMON_TRACK_CONFIRM_H

#include "core/model/status.h"

struct linkmon_confirm {
	struct linkmon_rate candidate; /* a new rate that the next reading must repeat */
	u16 raw_speed; /* of the last reading */
	u16 raw_speed_at_caps; /* PortInfo's speed holds only for as long as this does */
	u8 tries;
	bool caps_just_read; /* between two of those tries */
};

enum linkmon_confirmation {
	LINKMON_CONFIRMED,
	LINKMON_READ_AGAIN,
	LINKMON_READ_CAPS_FIRST,
};

enum linkmon_confirmation linkmon_confirm_rate(struct linkmon_confirm *confirm,
					       const struct linkmon_status *status,
					       struct linkmon_reading reading,
					       struct linkmon_rate *rate);
bool linkmon_confirm_caps_read(struct linkmon_confirm *confirm);

/* A reading that failed stands between this try and the next. */
static inline void linkmon_confirm_interrupt(struct linkmon_confirm *confirm)
{
	confirm->tries = 0;
}

#endif
