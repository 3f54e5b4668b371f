// SPDX-License-Identifier: GPL-2.0
#include "advice.h"
#include "text.h"

#define RETRAIN "Reset the switch port from another node; if that fails, reseat or swap the cable."

static void print_age(struct seq_buf *out, const char *before, const struct linkmon_status *s,
		      s64 since_us)
{
	seq_buf_printf(out, "%s", before);
	linkmon_text_duration(out, s->now.uptime_us - since_us);
}

static void print_rate(struct seq_buf *out, const char *before, struct linkmon_rate rate)
{
	seq_buf_printf(out, "%s", before);
	linkmon_rate_print(out, rate);
}

static void print_window(struct seq_buf *out, const char *before, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%s", before);
	linkmon_text_duration(out, linkmon_settings_window_us(&s->policy.settings));
}

static const char *plural(u32 count)
{
	return count == 1 ? "" : "s";
}

static void print_why_down(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->id.layer == LINKMON_ETHERNET)
		seq_buf_printf(out, "no carrier on %s", s->netdev.name);
	else if (s->phys == LINKMON_PHYS_DISABLED)
		seq_buf_printf(out, "disabled or no module");
	else if (s->phys == LINKMON_PHYS_LINK_UP)
		seq_buf_printf(out, "not activated");
	else
		seq_buf_printf(out, "%s", linkmon_phys_name(s->id.layer, s->phys));
	if (s->netdev.down_reason)
		seq_buf_printf(out, " (%s)", s->netdev.down_reason);
}

static void print_retrain(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->id.layer == LINKMON_ETHERNET)
		seq_buf_printf(out, ". Check the cable, the switch port's speed and ethtool %s.",
			       s->netdev.name);
	else
		seq_buf_printf(out, ". " RETRAIN);
}

static void device_fatal(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "the driver reported a fatal error. ");
	seq_buf_printf(out, "Check the kernel log and the cooling, then reset the adapter.");
}

static void unresponsive(struct seq_buf *out, const struct linkmon_status *s)
{
	print_age(out, s->hung_since_us ? "a query has hung for " : "queries have failed for ", s,
		  linkmon_status_silent_since(s));
	if (s->blind == LINKMON_BLIND_FAILED)
		seq_buf_printf(out, " (error %d)", s->blind_code);
	seq_buf_printf(out, ". Check the kernel log for firmware errors, then reset the adapter.");
}

static void device_gone(struct seq_buf *out, const struct linkmon_status *s)
{
	print_age(out, "removed ", s, s->since.uptime_us);
	seq_buf_printf(out, " ago");
	if (s->fatal || s->left_unresponsive)
		seq_buf_printf(out, ", after it had failed");
	if (s->pci_vanished)
		seq_buf_printf(out, "; %s has left the PCI bus", s->id.bus);
	seq_buf_printf(out, ". Check the kernel log and lspci; if it was meant, %s.",
		       s->policy.expected ? "change expect" : "forget the device");
}

static void link_down(struct seq_buf *out, const struct linkmon_status *s)
{
	struct linkmon_rate was = s->last_rate.mbps ? s->last_rate : linkmon_status_best(s);

	print_age(out, "down for ", s, s->since.uptime_us);
	seq_buf_printf(out, ", ");
	print_why_down(out, s);
	if (was.mbps)
		print_rate(out, "; was ", was);
	if (s->phys == LINKMON_PHYS_LINK_UP)
		seq_buf_printf(out, ". Check the subnet manager and the port's policy.");
	else
		seq_buf_printf(out, ". Check the cable and that the switch port is enabled.");
}

static void disabled(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->blind == LINKMON_BLIND_NO_NETDEV)
		seq_buf_printf(
			out,
			"its driver names no netdev for it. If it should have one, check its Ethernet driver.");
	else
		seq_buf_printf(out, "%s is set down. To use it, run ip link set %s up.",
			       s->netdev.name, s->netdev.name);
}

static void print_last_loss(struct seq_buf *out, const struct linkmon_status *s)
{
	print_age(out, ", the last ", s, s->last_loss_us);
	seq_buf_printf(out, " ago. ");
}

static void flapping(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u drop%s", s->flap_peak, plural(s->flap_peak));
	print_window(out, " within ", s);
	print_last_loss(out, s);
	seq_buf_printf(out, "Clean and reseat both ends of the cable, or swap it.");
}

static void no_subnet_manager(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "the link is up but %s", linkmon_state_name(s->state));
	print_age(out, ", and has waited ", s, s->awaiting_manager_since_us);
	seq_buf_printf(out, ". Check with sminfo that a subnet manager runs, then its log.");
}

static void negotiation_failing(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u attempt%s to train and not yet ACTIVE", s->attempts,
		       plural(s->attempts));
	if (s->stuck_in_training)
		seq_buf_printf(out, ", one of over a minute");
	seq_buf_printf(out, "; enabled speeds ");
	linkmon_rate_print_speeds(out, s->caps.speed_enabled);
	seq_buf_printf(out, ". Check with mlxlink that the cable and the switch share one.");
}

static void below_expected(struct seq_buf *out, const struct linkmon_status *s)
{
	print_rate(out, "runs at ", s->rate);
	seq_buf_printf(out, "; expected ");
	linkmon_text_thousandths(out, s->policy.expected_mbps);
	seq_buf_printf(out, " Gb/sec");
	print_retrain(out, s);
}

static void narrow_link(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->rate.mbps)
		print_rate(out, "trained on one lane, at ", s->rate);
	else
		seq_buf_printf(out, "trained on 1 to 3 lanes of 4");
	if (linkmon_status_best(s).mbps > s->rate.mbps)
		print_rate(out, "; was ", linkmon_status_best(s));
	print_retrain(out, s);
}

static void bond_degraded(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u of its bond's %u members have a link. ", s->netdev.bond_up,
		       s->netdev.bond_size);
	seq_buf_printf(out, "Find the member in /proc/net/bonding and check its cable.");
}

static void degraded(struct seq_buf *out, const struct linkmon_status *s)
{
	print_rate(out, "runs at ", s->rate);
	print_rate(out, "; its best is ", linkmon_status_best(s));
	print_retrain(out, s);
}

static void invalid_reading(struct seq_buf *out, const struct linkmon_status *s)
{
	if (linkmon_status_stateless(s)) {
		seq_buf_printf(out, "its driver reports no state. A newer kernel's may.");
		return;
	}
	if (s->blind == LINKMON_BLIND_NONSENSE)
		seq_buf_printf(out, "the driver reports state code %u", s->blind_code);
	else
		print_rate(out, "the link is up and its rate is ", s->rate);
	seq_buf_printf(out, ". Compare with ibstat, and check for newer firmware or ib_linkmon.");
}

static void pcie_degraded(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_pcie *pcie = &s->adapter.pcie;

	seq_buf_printf(out, "%s trained at ", pcie->degraded_at);
	linkmon_pcie_print(out, pcie->degraded);
	seq_buf_printf(out, " where both ends support ");
	linkmon_pcie_print(out, pcie->degraded_from);
	seq_buf_printf(out, ", and carries %u Gb/sec", linkmon_pcie_mbps(pcie->degraded) / 1000);
	print_rate(out, " for a port at ", s->rate);
	seq_buf_printf(out, ". Reseat the card and its riser, and check the BIOS's slot settings.");
}

static void dropped(struct seq_buf *out, const struct linkmon_status *s)
{
	u32 count = s->losses_in_window ?: s->losses_in_day;

	if (!s->losses_in_window && s->unconfirmed_in_window > s->losses_in_day) {
		seq_buf_printf(out, "the carrier of %s fell %u times", s->netdev.name,
			       s->unconfirmed_in_window);
		print_window(out, " in the last ", s);
		seq_buf_printf(out, ", each too briefly to confirm. ");
		seq_buf_printf(out, "Unless it was being reconfigured, check the switch's log.");
		return;
	}
	seq_buf_printf(out, "%u drop%s", count, plural(count));
	if (s->losses_in_window)
		print_window(out, " in the last ", s);
	else
		seq_buf_printf(out, " in the last 24h");
	print_last_loss(out, s);
	seq_buf_printf(out, "Check the history and the switch's log for that time.");
}

static void link_errors(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u symbol errors in the last hour and ", s->symbol_errors_in_hour);
	seq_buf_printf(out, "%u recovery, integrity or overrun errors", s->link_faults_in_window);
	print_window(out, " in the last ", s);
	seq_buf_printf(out, ". Clean and reseat the cable, and check its signal with mlxlink.");
}

static void counter_saturated(struct seq_buf *out, const struct linkmon_status *s)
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

static void unused(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%s, ", s->last_rate.mbps ? "not in use" : "never linked");
	print_why_down(out, s);
	seq_buf_printf(out, ". If it is cabled, ask %s why, and swap one part at a time.",
		       s->id.layer == LINKMON_ETHERNET ? "ethtool or mlxlink" : "mlxlink");
}

static void (*const advice[LINKMON_FINDINGS])(struct seq_buf *, const struct linkmon_status *) = {
	[LINKMON_DEVICE_FATAL] = device_fatal,
	[LINKMON_UNRESPONSIVE] = unresponsive,
	[LINKMON_DEVICE_GONE] = device_gone,
	[LINKMON_LINK_DOWN] = link_down,
	[LINKMON_DISABLED] = disabled,
	[LINKMON_FLAPPING] = flapping,
	[LINKMON_NO_SUBNET_MANAGER] = no_subnet_manager,
	[LINKMON_NEGOTIATION_FAILING] = negotiation_failing,
	[LINKMON_BELOW_EXPECTED] = below_expected,
	[LINKMON_NARROW_LINK] = narrow_link,
	[LINKMON_BOND_DEGRADED] = bond_degraded,
	[LINKMON_DEGRADED] = degraded,
	[LINKMON_INVALID_READING] = invalid_reading,
	[LINKMON_PCIE_DEGRADED] = pcie_degraded,
	[LINKMON_DROPPED] = dropped,
	[LINKMON_LINK_ERRORS] = link_errors,
	[LINKMON_COUNTER_SATURATED] = counter_saturated,
	[LINKMON_UNUSED] = unused,
};

void linkmon_advice_print(struct seq_buf *out, const struct linkmon_status *status,
			  enum linkmon_finding finding)
{
	advice[finding](out, status);
}
