// SPDX-License-Identifier: GPL-2.0
/* Findings about drops and errors in the recent past. */
#include "core/judge/remedy.h"
#include "core/judge/row.h"

#define LOSSES_A_DAY 5
/* Drops that only the carrier count saw. One or two may be a driver that reconfigured itself. */
#define UNCONFIRMED_DROPS 3
/* The customary acceptance limit for a bit error rate of 1e-12. */
#define ERRORS_AN_HOUR 120

/* A new cable clears no count, because the fault may lie in either port. It only outdates the advice. */
static bool print_new_cable(struct seq_buf *out, const struct linkmon_status *s)
{
	if (!s->recent.cable_is_newer || !linkmon_status_active(s))
		return false;
	linkmon_text(out, "The cable has been changed since: ");
	linkmon_text(out, "run ib-linkmon ack on the port, and test it under load.");
	return true;
}

/* @general is the advice where nothing more is known. */
static void print_last_loss(struct seq_buf *out, const struct linkmon_status *s,
			    const char *general)
{
	print_age(out, ", the last ", s, s->recent.last_loss_us);
	print_time(out, " ago, at ", s, s->recent.last_loss_us);
	if (s->recent.last_member[0])
		seq_buf_printf(out, ", of bond member %s", s->recent.last_member);
	linkmon_text(out, ". ");
	if (!print_new_cable(out, s) && !linkmon_remedy_print(out, s))
		linkmon_text(out, general);
}

static enum linkmon_severity flapping_rule(const struct linkmon_status *s)
{
	return when(s->recent.flap_peak >= s->policy.settings.flap_count, LINKMON_CRITICAL);
}

static void flapping_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u drop%s", s->recent.flap_peak, plural(s->recent.flap_peak));
	print_window(out, " within ", s);
	print_last_loss(out, s, "Clean and reseat both ends of the cable, or swap it.");
}

LINKMON_FINDING(FLAPPING, flapping, port, .replaces = BIT(LINKMON_DROPPED));

static enum linkmon_severity dropped_rule(const struct linkmon_status *s)
{
	const u32 *count = s->recent.count;

	return when(count[LINKMON_LOSSES] || count[LINKMON_LOSSES_IN_DAY] >= LOSSES_A_DAY ||
			    count[LINKMON_UNCONFIRMED] >= UNCONFIRMED_DROPS,
		    LINKMON_WARNING);
}

static void dropped_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const u32 *count = s->recent.count;
	u32 losses = count[LINKMON_LOSSES] ?: count[LINKMON_LOSSES_IN_DAY];

	if (!count[LINKMON_LOSSES] && count[LINKMON_UNCONFIRMED] > losses) {
		seq_buf_printf(out, "the carrier of %s fell %u times", s->netdev.name,
			       count[LINKMON_UNCONFIRMED]);
		print_window(out, " in the last ", s);
		linkmon_text(out, ", each too briefly to confirm. ");
		linkmon_text(out, "Unless it was being reconfigured, check the switch's log.");
		return;
	}
	seq_buf_printf(out, "%u drop%s", losses, plural(losses));
	if (count[LINKMON_LOSSES])
		print_window(out, " in the last ", s);
	else
		linkmon_text(out, " in the last 24h");
	print_last_loss(out, s, "Check the history and the switch's log for that time.");
}

LINKMON_FINDING(DROPPED, dropped, port);

/* A counter that errors have filled hides those that follow, and that must not pass for a cure. */
static bool is_stuck(const struct linkmon_status *s)
{
	return s->recent.stuck_counters ||
	       linkmon_recent(s->recent.unstuck_us, LINKMON_HOUR, s->now.uptime_us);
}

static enum linkmon_severity link_errors_rule(const struct linkmon_status *s)
{
	const u32 *count = s->recent.count;

	return when(count[LINKMON_SYMBOL_ERRORS] > ERRORS_AN_HOUR ||
			    count[LINKMON_RECEIVE_ERRORS] > ERRORS_AN_HOUR ||
			    count[LINKMON_LINK_FAULTS] || is_stuck(s),
		    LINKMON_WARNING);
}

static const char *cure_for_errors(const struct linkmon_status *s)
{
	const u32 *count = s->recent.count;

	if (count[LINKMON_SYMBOL_ERRORS] || count[LINKMON_LINK_FAULTS] || is_stuck(s))
		return "Clean and reseat the cable.";
	/* A switch passes on a damaged packet, so these alone may come from any link of the path. */
	return "If the switch counts such errors too, look upstream; if not, reseat the cable.";
}

static void link_errors_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const u32 *count = s->recent.count;
	int parts = 0;

	if (count[LINKMON_SYMBOL_ERRORS])
		seq_buf_printf(out, "%s%u symbol error%s in the last hour", parts++ ? " and " : "",
			       count[LINKMON_SYMBOL_ERRORS], plural(count[LINKMON_SYMBOL_ERRORS]));
	if (count[LINKMON_RECEIVE_ERRORS])
		seq_buf_printf(out, "%s%u %s error%s in the last hour", parts++ ? " and " : "",
			       count[LINKMON_RECEIVE_ERRORS],
			       s->id.layer == LINKMON_ETHERNET ? "CRC" : "receive",
			       plural(count[LINKMON_RECEIVE_ERRORS]));
	if (count[LINKMON_LINK_FAULTS]) {
		seq_buf_printf(out, "%s%u recovery, integrity or overrun error%s",
			       parts++ ? " and " : "", count[LINKMON_LINK_FAULTS],
			       plural(count[LINKMON_LINK_FAULTS]));
		print_window(out, " in the last ", s);
	}
	if (is_stuck(s))
		seq_buf_printf(out, "%serrors filled one of the adapter's counters",
			       parts ? "; " : "");
	linkmon_text(out, ". ");
	if (!print_new_cable(out, s))
		linkmon_text(out, cure_for_errors(s));
	if (s->recent.stuck_counters)
		linkmon_text(out, " Then reset the counter with perfquery -R.");
}

LINKMON_FINDING(LINK_ERRORS, link_errors, port);

static enum linkmon_severity counter_saturated_rule(const struct linkmon_status *s)
{
	return when(s->counters.saturated, LINKMON_INFO);
}

static void counter_saturated_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	int i, count = 0;

	linkmon_text(out, "the adapter's ");
	for (i = 0; i < LINKMON_COUNTERS; i++)
		if (s->counters.saturated & BIT(i))
			seq_buf_printf(out, "%s%s", count++ ? ", " : "", linkmon_counters_name(i));
	seq_buf_printf(out, " %s full, so new ones are not counted. Reset %s with perfquery -R.",
		       count == 1 ? "counter is" : "counters are", count == 1 ? "it" : "them");
}

LINKMON_FINDING(COUNTER_SATURATED, counter_saturated, port);
