// SPDX-License-Identifier: GPL-2.0
#include "core/track/recent.h"

#define WINDOW_SPAN(NAME, key, seconds) seconds,

s64 linkmon_recent_span_us(const struct linkmon_status *s, enum linkmon_window_kind kind)
{
	static const u32 spans_s[] = { LINKMON_EACH_WINDOW(WINDOW_SPAN) };

	return LINKMON_SEC(spans_s[kind] ?: s->policy.settings.flap_window_s);
}

void linkmon_recent_add(struct linkmon_windows *windows, struct linkmon_status *s,
			enum linkmon_window_kind kind, u32 count)
{
	s->recent.cable_is_newer &= !count;
	linkmon_window_add(&windows->of[kind], count, linkmon_recent_span_us(s, kind),
			   s->now.uptime_us);
}

/* @member is "" for the port's own. */
void linkmon_recent_add_losses(struct linkmon_windows *windows, struct linkmon_status *s,
			       u32 losses, const char *member)
{
	if (!losses)
		return;
	linkmon_recent_add(windows, s, LINKMON_LOSSES, losses);
	linkmon_recent_add(windows, s, LINKMON_LOSSES_IN_DAY, losses);
	s->recent.last_loss_us = s->now.uptime_us;
	s->recent.warned_of_last_loss = linkmon_status_had_a_bad_signal(s);
	strscpy(s->recent.last_member, member, sizeof(s->recent.last_member));
}

void linkmon_recent_sum(const struct linkmon_windows *windows, struct linkmon_status *s)
{
	u32 *count = s->recent.count;
	int kind;

	for (kind = 0; kind < LINKMON_WINDOWS; kind++)
		count[kind] = linkmon_window_sum(&windows->of[kind],
						 linkmon_recent_span_us(s, kind), s->now.uptime_us);
	s->recent.flap_peak =
		count[LINKMON_LOSSES] ? max(s->recent.flap_peak, count[LINKMON_LOSSES]) : 0;
}

/* A link's first minute is not judged, so a bad cable could pass for good if its error rate were cleared too. */
void linkmon_recent_clear(struct linkmon_windows *windows, struct linkmon_status *s)
{
	memset(windows, 0, sizeof(*windows));
	s->recent = (struct linkmon_recent){ .high_ber_us = s->recent.high_ber_us };
}
