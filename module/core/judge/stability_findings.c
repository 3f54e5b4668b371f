// SPDX-License-Identifier: GPL-2.0
/* Findings about drops and errors in the recent past. */
#include "core/judge/row.h"

#define LOSSES_A_DAY 5

/* Drops that only the carrier count saw. One or two may be a driver that reconfigured itself. */
#define UNCONFIRMED_DROPS 3

/* The customary acceptance limit for a bit error rate of 1e-12. */
#define SYMBOL_ERRORS_AN_HOUR 120

static void print_window(struct seq_buf *out, const char *before, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%s", before);
	linkmon_text_duration(out, linkmon_settings_window_us(&s->policy.settings));
}

static void print_last_loss(struct seq_buf *out, const struct linkmon_status *s)
{
	print_age(out, ", the last ", s, s->past.last_loss_us);
	seq_buf_printf(out, " ago. ");
}

static enum linkmon_severity flapping_rule(const struct linkmon_status *s)
{
	return when(s->recent.flap_peak >= s->policy.settings.flap_count, LINKMON_CRITICAL);
}

static void flapping_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u drop%s", s->recent.flap_peak, plural(s->recent.flap_peak));
	print_window(out, " within ", s);
	print_last_loss(out, s);
	seq_buf_printf(out, "Clean and reseat both ends of the cable, or swap it.");
}

LINKMON_FINDING(FLAPPING, flapping, port, .replaces = BIT(LINKMON_DROPPED));

static enum linkmon_severity dropped_rule(const struct linkmon_status *s)
{
	return when(s->recent.losses_in_window || s->recent.losses_in_day >= LOSSES_A_DAY ||
			    s->recent.unconfirmed_in_window >= UNCONFIRMED_DROPS,
		    LINKMON_WARNING);
}

static void dropped_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	u32 count = s->recent.losses_in_window ?: s->recent.losses_in_day;

	if (!s->recent.losses_in_window &&
	    s->recent.unconfirmed_in_window > s->recent.losses_in_day) {
		seq_buf_printf(out, "the carrier of %s fell %u times", s->netdev.name,
			       s->recent.unconfirmed_in_window);
		print_window(out, " in the last ", s);
		seq_buf_printf(out, ", each too briefly to confirm. ");
		seq_buf_printf(out, "Unless it was being reconfigured, check the switch's log.");
		return;
	}
	seq_buf_printf(out, "%u drop%s", count, plural(count));
	if (s->recent.losses_in_window)
		print_window(out, " in the last ", s);
	else
		seq_buf_printf(out, " in the last 24h");
	print_last_loss(out, s);
	seq_buf_printf(out, "Check the history and the switch's log for that time.");
}

LINKMON_FINDING(DROPPED, dropped, port);

static enum linkmon_severity link_errors_rule(const struct linkmon_status *s)
{
	return when(s->recent.symbol_errors_in_hour > SYMBOL_ERRORS_AN_HOUR ||
			    s->recent.link_faults_in_window,
		    LINKMON_WARNING);
}

static void link_errors_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u symbol errors in the last hour and ",
		       s->recent.symbol_errors_in_hour);
	seq_buf_printf(out, "%u recovery, integrity or overrun errors",
		       s->recent.link_faults_in_window);
	print_window(out, " in the last ", s);
	seq_buf_printf(out, ". Clean and reseat the cable, and check its signal with mlxlink.");
}

LINKMON_FINDING(LINK_ERRORS, link_errors, port);

static enum linkmon_severity counter_saturated_rule(const struct linkmon_status *s)
{
	return when(s->counters.saturated, LINKMON_INFO);
}

static void counter_saturated_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const u16 signal = BIT(LINKMON_SYMBOL_ERROR) | BIT(LINKMON_RECOVERY) |
			   BIT(LINKMON_INTEGRITY) | BIT(LINKMON_OVERRUN);
	u16 saturated = s->counters.saturated;
	int i, count = 0;

	for (i = 0; i < LINKMON_COUNTERS; i++)
		if (saturated & BIT(i))
			seq_buf_printf(out, "%s%s", count++ ? ", " : "", linkmon_counters_name(i));
	seq_buf_printf(out, " stuck at the maximum, so totals stand still");
	if (saturated & BIT(LINKMON_LINK_DOWNED))
		seq_buf_printf(out, "; drops is blind to unannounced short ones");
	if (saturated & signal)
		seq_buf_printf(out, "; link_errors is blind to more");
	seq_buf_printf(out, ". Clear the hardware counters with perfquery -R.");
}

LINKMON_FINDING(COUNTER_SATURATED, counter_saturated, port);
