// SPDX-License-Identifier: GPL-2.0
/* Findings that come before a link falls. */
#include "core/judge/row.h"

/* A lane this dark cannot be carrying a link that is up, so the link does not use it. */
#define UNUSED_LANE -300

static enum linkmon_severity high_ber_rule(const struct linkmon_status *s)
{
	return when(s->link.state != LINKMON_DOWN && linkmon_status_had_a_bad_signal(s),
		    LINKMON_WARNING);
}

static void print_ber(struct seq_buf *out, const char *before, linkmon_ber ber)
{
	linkmon_text(out, before);
	linkmon_ber_print(out, ber);
}

static void high_ber_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_phy *phy = &s->phy;

	print_time(out, "the bit error rate was past its limit at ", s, s->recent.high_ber_us);
	if (phy->raw_ber)
		print_ber(out, "; raw, it is now ", phy->raw_ber);
	if (linkmon_phy_has_risen(phy)) {
		print_ber(out, ", up from ", phy->calm_ber);
		print_age(out, " in ", s, phy->calm_us);
	}
	if (phy->residual_ber > LINKMON_BER_ZERO)
		print_ber(out, "; after correction, ", phy->residual_ber);
	linkmon_text(out, ". Clean or replace the cable before the link falls.");
}

LINKMON_FINDING(HIGH_BER, high_ber, port);

static bool is_past(s16 value, struct linkmon_limits limits)
{
	return limits.high > limits.low && (value > limits.high || value < limits.low);
}

static bool temperature_is_past(const struct linkmon_module *module)
{
	return module->has_temperature && is_past(module->temperature, module->temperature_limits);
}

/* The first lane that is past a limit, or -1. Without a link, darkness is no news. */
static int lane_past(const struct linkmon_status *s, const struct linkmon_powers *powers,
		     struct linkmon_limits limits)
{
	const struct linkmon_powers *rx = &s->phy.module.rx;
	int lane;

	for (lane = 0;
	     lane < powers->count && s->phy.module_had_link && s->link.state > LINKMON_DOWN; lane++)
		if ((lane < rx->count ? rx : powers)->lane[lane] > UNUSED_LANE &&
		    is_past(powers->lane[lane], limits))
			return lane;
	return -1;
}

static enum linkmon_severity optics_rule(const struct linkmon_status *s)
{
	const struct linkmon_module *module = &s->phy.module;

	return when(temperature_is_past(module) ||
			    lane_past(s, &module->rx, module->rx_limits) >= 0 ||
			    lane_past(s, &module->tx, module->tx_limits) >= 0,
		    LINKMON_WARNING);
}

static void print_past(struct seq_buf *out, s16 value, struct linkmon_limits limits,
		       const char *unit)
{
	linkmon_tenths_print(out, &value, 1);
	seq_buf_printf(out, " %s, and the module's own limit is ", unit);
	linkmon_tenths_print(out, value > limits.high ? &limits.high : &limits.low, 1);
}

static void optics_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_module *module = &s->phy.module;
	int rx = lane_past(s, &module->rx, module->rx_limits),
	    tx = lane_past(s, &module->tx, module->tx_limits);

	if (temperature_is_past(module)) {
		linkmon_text(out, "its module is at ");
		print_past(out, module->temperature, module->temperature_limits, "C");
		linkmon_text(out, ". Check the cooling.");
	} else if (rx >= 0) {
		seq_buf_printf(out, "lane %d receives ", rx);
		print_past(out, module->rx.lane[rx], module->rx_limits, "dBm");
		linkmon_text(out, ". Clean both ends; then replace the cable, ");
		linkmon_text(out, "or the far module if that is a separate part.");
	} else if (tx >= 0) {
		seq_buf_printf(out, "lane %d sends ", tx);
		print_past(out, module->tx.lane[tx], module->tx_limits, "dBm");
		linkmon_text(out, ". Replace this module.");
	}
}

LINKMON_FINDING(OPTICS, optics, port, .stands = true);
