// SPDX-License-Identifier: GPL-2.0
#include "core/track/recent.h"

void linkmon_recent_add_drops(struct linkmon_windows *windows, const struct linkmon_status *s,
			      u32 losses, u32 unconfirmed)
{
	s64 window_us = linkmon_settings_window_us(&s->policy.settings), now_us = s->now.uptime_us;

	linkmon_window_add(&windows->losses, losses, window_us, now_us);
	linkmon_window_add(&windows->losses_in_day, losses, LINKMON_DAY, now_us);
	linkmon_window_add(&windows->unconfirmed, unconfirmed, window_us, now_us);
}

void linkmon_recent_add_errors(struct linkmon_windows *windows, const struct linkmon_status *s,
			       u32 symbol_errors, u32 link_faults)
{
	s64 window_us = linkmon_settings_window_us(&s->policy.settings), now_us = s->now.uptime_us;

	linkmon_window_add(&windows->symbol_errors, symbol_errors, LINKMON_HOUR, now_us);
	linkmon_window_add(&windows->link_faults, link_faults, window_us, now_us);
}

void linkmon_recent_sum(const struct linkmon_windows *windows, struct linkmon_status *s)
{
	s64 window_us = linkmon_settings_window_us(&s->policy.settings), now_us = s->now.uptime_us;
	u32 losses = linkmon_window_sum(&windows->losses, window_us, now_us);

	s->recent = (struct linkmon_recent){
		.losses_in_window = losses,
		.losses_in_day = linkmon_window_sum(&windows->losses_in_day, LINKMON_DAY, now_us),
		.unconfirmed_in_window =
			linkmon_window_sum(&windows->unconfirmed, window_us, now_us),
		.flap_peak = losses ? max(s->recent.flap_peak, losses) : 0,
		.symbol_errors_in_hour =
			linkmon_window_sum(&windows->symbol_errors, LINKMON_HOUR, now_us),
		.link_faults_in_window =
			linkmon_window_sum(&windows->link_faults, window_us, now_us),
	};
}
