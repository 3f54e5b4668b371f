// SPDX-License-Identifier: GPL-2.0
/* Findings about a link that is slower than it should be. */
#include "core/judge/row.h"

#define RETRAIN "Reset the switch port from another node; if that fails, reseat or swap the cable."

/* Where the operator has named a rate, our guesses at the right one have no say. */
static bool rate_is_prescribed(const struct linkmon_status *s)
{
	return s->policy.expected_mbps && s->link.rate.mbps;
}

/* Until PortInfo has been asked for, a narrow link may be the only one that is enabled. */
static bool awaits_caps(const struct linkmon_status *s)
{
	return s->id.has_port_info && !s->attachment.caps_answered;
}

static void print_retrain(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->id.layer == LINKMON_ETHERNET)
		seq_buf_printf(out, ". Check the cable, the switch port's speed and ethtool %s.",
			       s->netdev.name);
	else
		seq_buf_printf(out, ". " RETRAIN);
}

static enum linkmon_severity below_expected_rule(const struct linkmon_status *s)
{
	bool is_full_bond = s->netdev.whole_bond && s->netdev.bond_up >= s->past.best_bond_size &&
			    s->netdev.bond_up > 1;
	/* The rate may be that of a bond, and its members join one by one. */
	bool may_join_a_bond = s->id.layer == LINKMON_ETHERNET && !is_full_bond &&
			       !s->grace.met_its_rate && linkmon_status_in_grace(s);

	return when(linkmon_rate_measured(s->link.rate) &&
			    s->link.rate.mbps < s->policy.expected_mbps,
		    may_join_a_bond ? LINKMON_WARNING : LINKMON_CRITICAL);
}

static void below_expected_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	print_rate(out, "runs at ", s->link.rate);
	seq_buf_printf(out, "; expected ");
	linkmon_text_thousandths(out, s->policy.expected_mbps);
	seq_buf_printf(out, " Gb/sec");
	print_retrain(out, s);
}

LINKMON_FINDING(BELOW_EXPECTED, below_expected, port, .grace_softens = true, .stands = true);

static enum linkmon_severity narrow_link_rule(const struct linkmon_status *s)
{
	return when(linkmon_rate_narrow(s->link.rate) && !rate_is_prescribed(s) &&
			    !awaits_caps(s) && s->attachment.caps.width_enabled != LINKMON_1X,
		    LINKMON_WARNING);
}

static void narrow_link_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->link.rate.mbps)
		print_rate(out, "trained on one lane, at ", s->link.rate);
	else
		seq_buf_printf(out, "trained on 1 to 3 lanes of 4");
	if (linkmon_status_best(s).mbps > s->link.rate.mbps)
		print_rate(out, "; was ", linkmon_status_best(s));
	print_retrain(out, s);
}

LINKMON_FINDING(NARROW_LINK, narrow_link, port, .replaces = BIT(LINKMON_DEGRADED), .stands = true);

static u16 full_bond_size(const struct linkmon_status *s)
{
	return s->netdev.bond_size ? max(s->netdev.bond_size, s->past.best_bond_size) : 0;
}

static enum linkmon_severity bond_degraded_rule(const struct linkmon_status *s)
{
	return when(s->link.state && s->netdev.bond_up < full_bond_size(s) && !s->past.set_down_us,
		    LINKMON_WARNING);
}

static void bond_degraded_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "%u of its bond's %u members have a link. ", s->netdev.bond_up,
		       full_bond_size(s));
	if (s->netdev.down_member[0])
		seq_buf_printf(out, "%s has none: check its cable and switch port.",
			       s->netdev.down_member);
	else if (s->netdev.bond_size < full_bond_size(s))
		linkmon_text(
			out,
			"One has left it: check the kernel log, or forget the port if that was meant.");
	else
		linkmon_text(out, "Find the member in /proc/net/bonding and check its cable.");
}

LINKMON_FINDING(BOND_DEGRADED, bond_degraded, port, .stands = true);

static enum linkmon_severity degraded_rule(const struct linkmon_status *s)
{
	/* A bond is slower without a member, and bond_degraded says so. */
	if (rate_is_prescribed(s) || awaits_caps(s) ||
	    (s->netdev.whole_bond && bond_degraded_rule(s)))
		return LINKMON_FINE;
	return when(linkmon_state_active(s->link.state) && linkmon_rate_measured(s->link.rate) &&
			    s->link.rate.mbps < linkmon_status_best(s).mbps,
		    LINKMON_WARNING);
}

static void degraded_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	print_rate(out, "runs at ", s->link.rate);
	print_rate(out, "; its best is ", linkmon_status_best(s));
	print_retrain(out, s);
}

LINKMON_FINDING(DEGRADED, degraded, port, .stands = true);

static enum linkmon_severity invalid_reading_rule(const struct linkmon_status *s)
{
	bool no_rate = s->id.layer == LINKMON_INFINIBAND && s->link.state > LINKMON_DOWN &&
		       !s->link.rate.mbps;

	if (linkmon_status_stateless(s))
		return LINKMON_INFO;
	return when(no_rate || s->contact.unknown == LINKMON_UNKNOWN_NONSENSE, LINKMON_WARNING);
}

static void invalid_reading_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	if (linkmon_status_stateless(s)) {
		seq_buf_printf(out, "its driver reports no state. A newer kernel's may.");
		return;
	}
	if (s->contact.unknown == LINKMON_UNKNOWN_NONSENSE)
		seq_buf_printf(out, "the driver reports state code %u", s->contact.code);
	else
		print_rate(out, "the link is up and its rate is ", s->link.rate);
	seq_buf_printf(out, ". Compare with ibstat, and check for newer firmware or ib_linkmon.");
}

LINKMON_FINDING(INVALID_READING, invalid_reading, port);

static enum linkmon_severity pcie_degraded_rule(const struct linkmon_status *s)
{
	u32 mbps = linkmon_pcie_mbps(s->attachment.adapter.pcie.degraded);

	return when(mbps && linkmon_rate_measured(s->link.rate) &&
			    mbps < linkmon_rate_data_mbps(s->link.rate),
		    LINKMON_WARNING);
}

static void pcie_degraded_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_pcie *pcie = &s->attachment.adapter.pcie;

	seq_buf_printf(out, "%s trained at ", pcie->degraded_at);
	linkmon_pcie_print(out, pcie->degraded);
	seq_buf_printf(out, " where both ends support ");
	linkmon_pcie_print(out, pcie->degraded_from);
	seq_buf_printf(out, ", and carries %u Gb/sec", linkmon_pcie_mbps(pcie->degraded) / 1000);
	print_rate(out, " for a port at ", s->link.rate);
	seq_buf_printf(out, ". Reseat the card and its riser, and check the BIOS's slot settings.");
}

LINKMON_FINDING(PCIE_DEGRADED, pcie_degraded, port, .stands = true);
