// SPDX-License-Identifier: GPL-2.0
#include "core/track/confirm.h"

#define TRIES 3

enum linkmon_confirmation linkmon_confirm_rate(struct linkmon_confirm *confirm,
					       const struct linkmon_status *s,
					       struct linkmon_reading reading,
					       struct linkmon_rate *rate)
{
	const struct linkmon_caps *caps = &s->attachment.caps;
	/*
	 * Older kernels' mlx5, on adapters that it reads through MADs, reports a speed that it does
	 * not know as QDR or less. PortInfo has the true one.
	 */
	bool may_be_faster = reading.speed && reading.speed <= LINKMON_QDR && s->id.has_port_info;

	confirm->caps_just_read &= !!confirm->tries;
	confirm->raw_speed = reading.speed;
	if (may_be_faster && caps->speed_active && reading.speed == confirm->raw_speed_at_caps)
		reading.speed = caps->speed_active;
	*rate = linkmon_rate_decode(s->id.layer, &reading);

	if (rate->kind != LINKMON_RATE_NONE && s->id.layer != LINKMON_ETHERNET &&
	    !linkmon_rate_equal(*rate, s->link.rate) &&
	    !(confirm->tries && linkmon_rate_equal(*rate, confirm->candidate))) {
		confirm->candidate = *rate;
		if (++confirm->tries == 1 && may_be_faster &&
		    (!s->attachment.caps_answered || caps->speed_supported >= LINKMON_NDR))
			return LINKMON_READ_CAPS_FIRST;
		if (confirm->tries < TRIES)
			return LINKMON_READ_AGAIN;
		*rate = (struct linkmon_rate){ .kind = LINKMON_RATE_UNSTABLE };
	}
	confirm->tries = 0;
	return LINKMON_CONFIRMED;
}

/* Returns whether a reading was waiting for it. */
bool linkmon_confirm_caps_read(struct linkmon_confirm *confirm)
{
	confirm->raw_speed_at_caps = confirm->raw_speed;
	confirm->caps_just_read = confirm->tries;
	return confirm->caps_just_read;
}
