// SPDX-License-Identifier: GPL-2.0
/* Findings about a link that is not ACTIVE. */
#include "core/judge/remedy.h"
#include "core/judge/row.h"

/* OpenSM sweeps every 10 s by default, so this allows for three sweeps. */
#define MANAGER_PATIENCE_US LINKMON_SEC(30)

#define FAILING_ATTEMPTS 3
/* A link that is coming up passes through the statuses of one that cannot. */
#define FAILING_STATUS_US LINKMON_SEC(10)

static void print_why_down(struct seq_buf *out, const struct linkmon_status *s)
{
	if (s->id.layer == LINKMON_ETHERNET)
		seq_buf_printf(out, "no carrier on %s", s->netdev.name);
	else if (s->link.phys == LINKMON_PHYS_DISABLED)
		seq_buf_printf(out, "disabled or no module");
	else if (s->link.phys == LINKMON_PHYS_LINK_UP)
		seq_buf_printf(out, "not activated");
	else
		seq_buf_printf(out, "%s", linkmon_phys_name(s->id.layer, s->link.phys));
	if (s->phy.status)
		seq_buf_printf(out, " (firmware status %u: %s)", s->phy.status,
			       linkmon_cause_status(s->phy.status)->words);
	else if (s->netdev.down_reason)
		seq_buf_printf(out, " (%s)", s->netdev.down_reason);
}

static enum linkmon_severity link_down_rule(const struct linkmon_status *s)
{
	return when(s->link.state == LINKMON_DOWN && linkmon_status_wanted(s), LINKMON_CRITICAL);
}

static void link_down_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	struct linkmon_rate was = s->past.last_rate.mbps ? s->past.last_rate :
							   linkmon_status_best(s);

	print_age(out, "down for ", s, s->link.since.uptime_us);
	seq_buf_printf(out, ", ");
	print_why_down(out, s);
	print_time(out, ", since ", s, s->link.since.uptime_us);
	if (was.mbps)
		print_rate(out, "; was ", was);
	linkmon_text(out, ". ");
	if (!linkmon_remedy_print(out, s))
		linkmon_text(out, "Check the cable and that the switch port is enabled.");
}

LINKMON_FINDING(LINK_DOWN, link_down, port, .grace_softens = true, .stands = true);

static enum linkmon_severity unused_rule(const struct linkmon_status *s)
{
	return when(s->link.state == LINKMON_DOWN && !linkmon_status_wanted(s), LINKMON_INFO);
}

static void unused_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_module *module = &s->phy.module;
	const struct linkmon_meaning *status = linkmon_cause_status(s->phy.status);
	enum linkmon_class class = status->class;

	seq_buf_printf(out, "%s, ", s->past.last_rate.mbps ? "not in use" : "never linked");
	print_why_down(out, s);
	if (module->type == LINKMON_CABLE_NONE || s->phy.status == LINKMON_STATUS_UNPLUGGED) {
		linkmon_text(out, ". The cage is empty.");
	} else if (class && class != LINKMON_CLASS_PEER) {
		seq_buf_printf(out, ". To use it, %s.", linkmon_class_remedy(class));
	} else if (status->has_partner) {
		linkmon_text(out, ". A partner is there: compare the settings of the two ends.");
	} else if (linkmon_module_is_known(module)) {
		seq_buf_printf(out, ". A cable is in (%s %s), and no partner answers. ",
			       module->cable.vendor, module->cable.part);
		linkmon_text(
			out,
			"Check that the switch port is on, and that both ends and the cable share a speed.");
	} else {
		seq_buf_printf(out, ". If it is cabled, ask %s why, and swap one part at a time.",
			       s->id.layer == LINKMON_ETHERNET ? "ethtool or mlxlink" : "mlxlink");
	}
}

LINKMON_FINDING(UNUSED, unused, port);

static enum linkmon_severity disabled_rule(const struct linkmon_status *s)
{
	bool set_down = s->id.layer == LINKMON_ETHERNET && s->link.state == LINKMON_DOWN &&
			s->link.phys == LINKMON_PHYS_DISABLED;

	return when(set_down || s->contact.unknown == LINKMON_UNKNOWN_NO_NETDEV,
		    linkmon_status_wanted(s) ? LINKMON_CRITICAL : LINKMON_INFO);
}

static void disabled_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const char *name = s->netdev.name;

	if (s->contact.unknown == LINKMON_UNKNOWN_NO_NETDEV) {
		linkmon_text(out, "its driver names no netdev for it. ");
		linkmon_text(out, "If it should have one, check its Ethernet driver.");
	} else if (linkmon_status_in_use(s)) {
		seq_buf_printf(out, "%s was in use, and nobody has set it up since it appeared. ",
			       name);
		seq_buf_printf(out, "Run ip link set %s up, or forget the port.", name);
	} else {
		seq_buf_printf(out, "%s is set down. To use it, run ip link set %s up.", name,
			       name);
	}
}

LINKMON_FINDING(DISABLED, disabled, port, .replaces = BIT(LINKMON_LINK_DOWN) | BIT(LINKMON_UNUSED),
		.grace_softens = true, .stands = true);

static bool firmware_cannot_link(const struct linkmon_status *s)
{
	return s->link.state == LINKMON_DOWN &&
	       linkmon_lasted(s->phy.partner_since_us, FAILING_STATUS_US, s->phy.status_us);
}

static enum linkmon_severity negotiation_failing_rule(const struct linkmon_status *s)
{
	return when(s->bring_up.attempts >= FAILING_ATTEMPTS || s->bring_up.stuck_in_training ||
			    firmware_cannot_link(s),
		    LINKMON_WARNING);
}

static void negotiation_failing_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	const struct linkmon_meaning *status = linkmon_cause_status(s->phy.status);

	if (firmware_cannot_link(s))
		seq_buf_printf(out, "a partner is there, but firmware says: %s (status %u)",
			       status->words, s->phy.status);
	else
		seq_buf_printf(out, "%u attempt%s to train and not yet ACTIVE%s",
			       s->bring_up.attempts, plural(s->bring_up.attempts),
			       s->bring_up.stuck_in_training ? ", one of over a minute" : "");
	if (s->attachment.caps.speed_enabled) {
		linkmon_text(out, "; enabled speeds ");
		linkmon_rate_print_speeds(out, s->attachment.caps.speed_enabled);
	}
	if (status->class == LINKMON_CLASS_SIGNAL)
		linkmon_text(out, ". Clean or replace the cable.");
	else
		linkmon_text(out,
			     ". Check that both ends and the cable share a speed and a FEC mode.");
}

LINKMON_FINDING(NEGOTIATION_FAILING, negotiation_failing, port, .stands = true);

static enum linkmon_severity no_subnet_manager_rule(const struct linkmon_status *s)
{
	s64 since_us = s->bring_up.awaiting_manager_since_us, now_us = s->now.uptime_us;

	if (!linkmon_state_awaits_manager(s->link.state))
		return LINKMON_FINE;
	if (!linkmon_status_wanted(s))
		return when(linkmon_lasted(since_us, MANAGER_PATIENCE_US, now_us), LINKMON_WARNING);
	if (s->past.standing.severity == LINKMON_CRITICAL ||
	    linkmon_lasted(since_us, LINKMON_SEC(s->policy.settings.grace_s), now_us))
		return LINKMON_CRITICAL;
	return LINKMON_WARNING;
}

static void no_subnet_manager_advice(struct seq_buf *out, const struct linkmon_status *s)
{
	seq_buf_printf(out, "the link is up but %s", linkmon_state_name(s->link.state));
	print_age(out, ", and has waited ", s, s->bring_up.awaiting_manager_since_us);
	seq_buf_printf(out, ". Check with sminfo that a subnet manager runs, then its log.");
}

LINKMON_FINDING(NO_SUBNET_MANAGER, no_subnet_manager, port, .grace_softens = true, .stands = true);
