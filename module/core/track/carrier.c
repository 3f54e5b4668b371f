// SPDX-License-Identifier: GPL-2.0
#include "core/track/carrier.h"
#include "core/decode/state.h"
#include "core/base/text.h"

/* How long a change waits for RTNL before it is believed without. */
#define RTNL_PATIENCE_US LINKMON_SEC(2)

/* Firmware forgets the speed as the link falls, and the driver's carrier follows later. */
#define SPEEDLESS_PATIENCE_US LINKMON_SEC(1)

/* A driver that took this long has timed out on firmware, or a bond has on a member's. */
#define STALLED_US LINKMON_SEC(10)

/* What stays open after a change is asked again after 2 s, and then ever more rarely. */
#define FIRST_WAIT_US LINKMON_SEC(2)
#define WAIT_GROWTH 8

/* enum ethtool_link_ext_state, in ethtool's words. By position, as old kernels lack the last. */
static const char *const down_reasons[] = {
	"Autoneg",
	"Link training failure",
	"Logical mismatch",
	"Bad signal integrity",
	"No cable",
	"Cable issue",
	"EEPROM issue",
	"Calibration failure",
	"Power budget exceeded",
	"Overheat",
	"Module",
	"OTP speed violation",
};

void linkmon_carrier_hint(struct linkmon_carrier *carrier, s64 now_us)
{
	struct linkmon_carrier_netdev *netdev = &carrier->netdev;

	netdev->hint_us = now_us;
	if (netdev->last.name[0])
		netdev->unconfirmed_since_us = netdev->unconfirmed_since_us ?: now_us;
}

/* Returns whether the notifier's @phys is a fall or a rise of the port, and not of a bond's @member. */
bool linkmon_carrier_hear(struct linkmon_carrier *carrier, int member, u8 phys, s64 now_us)
{
	struct linkmon_carrier_netdev *netdev = &carrier->netdev;

	if (member ? !linkmon_members_hear(&netdev->members, member, phys) :
		     !linkmon_carrier_drops_hear(&netdev->drops, phys))
		return false;
	netdev->edge_us = now_us;
	return !member;
}

struct linkmon_look_plan linkmon_carrier_plan(const struct linkmon_carrier *carrier,
					      const struct linkmon_status *status, s64 now_us)
{
	const struct linkmon_carrier_netdev *netdev = &carrier->netdev;
	const struct linkmon_identity *id = &status->id;
	bool changed = linkmon_carrier_unconfirmed(carrier);
	struct linkmon_look_plan plan = {
		.rtnl = netdev->last.name[0] && (changed || now_us >= netdev->ask_again_us) &&
			linkmon_backoff_allows(&carrier->stall, false, now_us),
		.reason = linkmon_backoff_allows(&carrier->reason, changed, now_us),
	};

	if (id->is_mlx5) {
		plan.firmware_count =
			id->has_registers && !id->is_virtual && !status->policy.settings.no_phy &&
			linkmon_backoff_allows(&carrier->firmware_count, false, now_us);
		plan.sign_of_life = plan.rtnl || !id->is_virtual;
		/* mlx5e reads registers for the reason and its count, and logs each refusal. */
		plan.reason &= plan.firmware_count;
	}
	/* mlx5e would ask firmware for them, and log a refusal. */
	plan.statistics = !id->is_mlx5 && !id->is_virtual;
	plan.driver_count = !id->is_mlx5;
	plan.rings = netdev->drops.counter != LINKMON_FIRMWARE_COUNTER;
	return plan;
}

static enum linkmon_fall_counter counter_of(const struct linkmon_carrier_netdev *netdev)
{
	const struct linkmon_look *look = &netdev->last;

	if (!look->firmware_error && look->on_own_function)
		return LINKMON_FIRMWARE_COUNTER;
	return netdev->gives_count ? LINKMON_DRIVER_COUNTER : LINKMON_CARRIER_COUNTER;
}

static bool differs(const struct linkmon_look *a, const struct linkmon_look *b)
{
	return a->phys != b->phys || a->carrier_count != b->carrier_count ||
	       a->settings != b->settings || a->bond_up != b->bond_up ||
	       a->bond_size != b->bond_size || a->firmware_count != b->firmware_count;
}

/* A change makes stale all that was asked under RTNL. */
static void note_change(struct linkmon_carrier *carrier, const struct linkmon_look *look,
			s64 now_us)
{
	struct linkmon_carrier_netdev *netdev = &carrier->netdev;

	if (look->address != netdev->last.address || look->index != netdev->last.index) {
		memset(netdev, 0, sizeof(*netdev));
		carrier->generation++;
	}
	if (look->name[0] && differs(look, &netdev->last)) {
		netdev->changed_us = now_us;
		netdev->unconfirmed_since_us = netdev->unconfirmed_since_us ?: now_us;
		/* Firmware's count can show that only the carrier moved, and not the link. */
		if (netdev->drops.counter != LINKMON_FIRMWARE_COUNTER ||
		    netdev->drops.count != look->firmware_count ||
		    netdev->drops.phys != LINKMON_PHYS_LINK_UP)
			netdev->mbps = 0;
		netdev->down_reason = NULL;
	}
	netdev->last = *look;
}

/* How long to wait, at most, before RTNL is wanted again though nothing changes. */
static s64 longest_wait_us(const struct linkmon_carrier_netdev *netdev, bool reason_withheld)
{
	if (netdev->down_reason)
		return LINKMON_MINUTE;
	if (netdev->last.phys == LINKMON_PHYS_LINK_UP)
		return !netdev->mbps || linkmon_carrier_drops_pending(&netdev->drops) ?
			       LINKMON_HOUR :
			       0;
	return reason_withheld ? LINKMON_HOUR : 0;
}

static void take_driver_s_answers(struct linkmon_carrier *carrier, s64 now_us)
{
	struct linkmon_carrier_netdev *netdev = &carrier->netdev;
	const struct linkmon_look *look = &netdev->last;
	bool stalled = now_us - look->at_us >= STALLED_US;

	carrier->timed_out = stalled && !look->mbps;
	linkmon_backoff_note(&carrier->stall, stalled, now_us);
	carrier->stall.has_worked = true;
	if (look->reason != -EOPNOTSUPP)
		linkmon_backoff_note(&carrier->reason, look->reason < 0 && look->reason != -ENODATA,
				     now_us);

	netdev->mbps = look->mbps;
	netdev->down_reason = linkmon_lookup(down_reasons, look->reason);
	netdev->gives_count |= look->has_driver_count;
	netdev->is_uplink = look->is_uplink;
	netdev->unconfirmed_since_us =
		carrier->timed_out || netdev->hint_us > look->at_us ? now_us : 0;
}

static bool must_wait_for_speed(struct linkmon_carrier_netdev *netdev, s64 now_us)
{
	netdev->gives_speed |= netdev->mbps;
	if (netdev->mbps || netdev->last.phys != LINKMON_PHYS_LINK_UP || !netdev->gives_speed) {
		netdev->speedless_since_us = 0;
		return false;
	}
	netdev->speedless_since_us = netdev->speedless_since_us ?: now_us;
	netdev->gives_speed = now_us - netdev->speedless_since_us < SPEEDLESS_PATIENCE_US;
	if (netdev->gives_speed)
		netdev->unconfirmed_since_us = now_us;
	return netdev->gives_speed;
}

static bool must_wait_for_rtnl(struct linkmon_carrier_netdev *netdev, s64 now_us)
{
	struct linkmon_carrier_drops *drops = &netdev->drops;
	s64 since_us = netdev->unconfirmed_since_us;
	u8 phys = netdev->last.phys;

	if (phys == LINKMON_PHYS_POLLING && drops->phys == LINKMON_PHYS_LINK_UP) {
		/* However long RTNL has been busy, each new dip gets its own time to pass. */
		since_us = netdev->changed_us;
		drops->recent.dipped = true;
	} else if (phys != LINKMON_PHYS_LINK_UP && phys == drops->phys) {
		/* The notifier has confirmed it. Only new rings could still explain the fall. */
		if (!drops->recent.lost || !drops->rings)
			return false;
	}
	return linkmon_recent(since_us, RTNL_PATIENCE_US, now_us);
}

static bool must_wait(struct linkmon_carrier_netdev *netdev, s64 now_us)
{
	const struct linkmon_look *look = &netdev->last;

	if (netdev->edge_us > look->at_us)
		return true;
	if (look->bond_unsettled && linkmon_recent(netdev->changed_us, RTNL_PATIENCE_US, now_us))
		return true;
	return look->locked ? must_wait_for_speed(netdev, now_us) :
			      must_wait_for_rtnl(netdev, now_us);
}

static void describe(const struct linkmon_carrier *carrier, struct linkmon_reading *reading)
{
	const struct linkmon_carrier_netdev *netdev = &carrier->netdev;
	const struct linkmon_look *look = &netdev->last;
	int i;

	*reading = (struct linkmon_reading){
		.state = look->phys == LINKMON_PHYS_LINK_UP ? LINKMON_ACTIVE : LINKMON_DOWN,
		.phys = look->phys,
		.mtu = look->mtu,
		.netdev = {
			.down_reason = netdev->down_reason,
			.mbps = netdev->mbps,
			.generation = carrier->generation,
			.bond_size = look->bond_size,
			.bond_up = look->bond_up,
			.whole_bond = look->whole_bond,
			.is_virtual = look->on_virtual_function ||
				      (look->on_eswitch && !netdev->is_uplink),
		},
	};
	linkmon_name_copy(reading->netdev.name, sizeof(reading->netdev.name), look->name);
	for (i = 0; i < LINKMON_MEMBERS; i++)
		if (look->members[i].index && look->members[i].phys != LINKMON_PHYS_LINK_UP)
			linkmon_name_copy(reading->netdev.down_member, IFNAMSIZ,
					  look->members[i].name);
}

/*
 * Turns a look into a @reading. Returns -ENODEV if the port has no netdev, -EAGAIN if it must be
 * looked at again before it is believed, and -ETIMEDOUT if its driver has stopped answering.
 */
int linkmon_carrier_take(struct linkmon_carrier *carrier, const struct linkmon_look_plan *plan,
			 const struct linkmon_look *look, struct linkmon_reading *reading,
			 s64 now_us)
{
	if (plan->firmware_count)
		linkmon_backoff_note(&carrier->firmware_count, look->firmware_error, now_us);
	note_change(carrier, look, now_us);
	if (look->locked)
		take_driver_s_answers(carrier, now_us);
	describe(carrier, reading);

	if (!look->name[0]) {
		carrier->stall = (struct linkmon_backoff){};
		carrier->timed_out = false;
		return -ENODEV;
	}
	if (carrier->timed_out)
		return -ETIMEDOUT;
	return must_wait(&carrier->netdev, now_us) ? -EAGAIN : 0;
}

/* Call when the last look has become the port's state. */
struct linkmon_drop_news linkmon_carrier_believe(struct linkmon_carrier *carrier, s64 now_us)
{
	struct linkmon_carrier_netdev *netdev = &carrier->netdev;
	const struct linkmon_look *look = &netdev->last;
	struct linkmon_drop_news news;
	s64 wait_us;

	news = linkmon_carrier_drops_weigh(&netdev->drops, look, counter_of(netdev), now_us);
	linkmon_members_weigh(&netdev->members, look, now_us);
	if (look->locked) {
		wait_us = longest_wait_us(netdev, look->phys == LINKMON_PHYS_POLLING &&
							  (look->reason != -EOPNOTSUPP ||
							   carrier->reason.last_refusal_us));
		netdev->ask_again_us =
			wait_us ? now_us + clamp((now_us - netdev->changed_us) * WAIT_GROWTH,
						 FIRST_WAIT_US, wait_us) :
				  LINKMON_NEVER;
	}
	return news;
}
