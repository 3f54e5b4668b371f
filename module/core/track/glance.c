// SPDX-License-Identifier: GPL-2.0
#include "core/track/glance.h"

/* PortInfo has all that a reading has. Without it there is only the speed, which is enough while ACTIVE. */
bool linkmon_glance_will_do(const struct linkmon_glance *glance, const struct linkmon_status *s)
{
	if (!s->id.is_mlx5 || s->id.layer != LINKMON_INFINIBAND || s->id.is_virtual ||
	    s->contact.unknown ||
	    !linkmon_backoff_allows(&glance->refusal, false, s->now.uptime_us) ||
	    (glance->stage == LINKMON_GLANCE_PAIRED &&
	     !linkmon_recent(glance->reading_us, linkmon_settings_slow_poll_us(&s->policy.settings),
			     s->now.uptime_us)))
		return false;
	return s->id.has_port_info || (s->id.has_registers && !s->policy.settings.no_phy &&
				       linkmon_state_active(s->link.state));
}

/* @answer is NULL if it was refused. Returns whether the last reading still holds. */
bool linkmon_glance_take(struct linkmon_glance *glance, const u8 *answer, s64 now_us)
{
	linkmon_backoff_note(&glance->refusal, !answer, now_us);
	if (answer && glance->stage == LINKMON_GLANCE_PAIRED &&
	    !memcmp(glance->seen, answer, sizeof(glance->seen)))
		return true;
	glance->stage = answer ? LINKMON_GLANCE_AWAITS_READING : LINKMON_GLANCE_NOTHING;
	if (answer)
		memcpy(glance->seen, answer, sizeof(glance->seen));
	return false;
}

static bool are_alike(const struct linkmon_reading *a, const struct linkmon_reading *b)
{
	return a->state == b->state && a->phys == b->phys && a->width == b->width &&
	       a->speed == b->speed && a->lid == b->lid && a->sm_lid == b->sm_lid &&
	       a->mtu == b->mtu;
}

/* For each port query that is believed. */
void linkmon_glance_pair(struct linkmon_glance *glance, const struct linkmon_reading *believed,
			 s64 now_us)
{
	if (glance->stage == LINKMON_GLANCE_AWAITS_READING)
		glance->stage = LINKMON_GLANCE_PAIRED;
	else if (!are_alike(&glance->reading, believed))
		glance->stage = LINKMON_GLANCE_NOTHING;
	glance->reading = *believed;
	glance->reading_us = now_us;
}
