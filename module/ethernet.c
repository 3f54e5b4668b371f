// SPDX-License-Identifier: GPL-2.0
#include <linux/rtnetlink.h>

#include "compat.h"
#include "core/text.h"
#include "device.h"
#include "identify.h"
#include "port.h"

#define REREAD_US LINKMON_MINUTE
#define NOT_KEPT U64_MAX

/* After a change, drivers' copies of their firmware's counts take a second to catch up. */
#define SETTLE_US LINKMON_SEC(2)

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

u8 linkmon_ethernet_phys(const struct net_device *netdev)
{
	if (!netif_running(netdev))
		return LINKMON_PHYS_DISABLED;
	return netif_carrier_ok(netdev) ? LINKMON_PHYS_LINK_UP : LINKMON_PHYS_POLLING;
}

/* Finds the bond, if there is one, and takes a reference to it. */
static void find_bond(struct linkmon_netdevs *netdevs, struct linkmon_netdev_view *view)
{
	struct net_device *bond = netdevs->own, *member;
	struct list_head *iter;

	rcu_read_lock();
	if (!netif_is_bond_master(bond))
		bond = netdev_master_upper_dev_get_rcu(bond);
	if (bond && netif_is_bond_master(bond)) {
		view->whole_bond = true;
		iter = &bond->adj_list.lower;
		while ((member = netdev_next_lower_dev_rcu(bond, &iter))) {
			view->bond_size++;
			view->bond_up += linkmon_ethernet_phys(member) == LINKMON_PHYS_LINK_UP;
			if (bond != netdevs->own && member != netdevs->own &&
			    linkmon_watch_has_port(member))
				view->whole_bond = false;
		}
		dev_hold(bond);
		netdevs->bond = bond;
	}
	rcu_read_unlock();

	netdevs->deciding = view->whole_bond ? netdevs->bond : netdevs->own;
}

/* Needs no lock. What it finds changed makes all that was asked under RTNL stale. */
static void glance(struct linkmon_ethernet *eth, const struct net_device *netdev)
{
	/* The count first, so that it never includes a fall that the state does not show. */
	u32 carrier_downs = atomic_read_acquire(&netdev->carrier_down_count);
	u8 phys = linkmon_ethernet_phys(netdev);

	if (netdev != eth->seen || netdev->ifindex != eth->ifindex) {
		eth->generation++;
		eth->confirmed_phys = 0;
		eth->keeps_down_events = false;
		eth->down_events = (struct linkmon_down_events){};
	} else if (carrier_downs == eth->carrier_downs && phys == eth->phys) {
		return;
	}

	eth->seen = netdev;
	eth->ifindex = netdev->ifindex;
	eth->carrier_downs = carrier_downs;
	eth->phys = phys;
	eth->unconfirmed = true;
	eth->mbps = 0;
	eth->down_reason = NULL;
}

/* As net/ethtool/linkstate.c does, which exports nothing. Returns the number of calls. */
static unsigned int ask_link_state(struct linkmon_ethernet *eth, struct net_device *netdev)
{
	const struct ethtool_ops *ops = netdev->ethtool_ops;
	struct ethtool_link_ext_state_info info = {};
	bool up = eth->phys == LINKMON_PHYS_LINK_UP,
	     was_up = eth->confirmed_phys == LINKMON_PHYS_LINK_UP;
	bool ask_reason = eth->phys == LINKMON_PHYS_POLLING && ops->get_link_ext_state;
	bool ask_count = linkmon_has_link_ext_stats(netdev);
	u64 down_events = NOT_KEPT;

	/* Not for nothing: igb's begin() waits for a runtime suspend, which waits for RTNL. */
	if (!(ask_reason || ask_count) || (ops->begin && ops->begin(netdev)))
		return 0;

	if (ask_count)
		linkmon_get_link_down_events(netdev, &down_events);
	if (down_events != NOT_KEPT) {
		eth->keeps_down_events = true;
		linkmon_down_events_update(&eth->down_events, down_events,
					   was_up && eth->phys == LINKMON_PHYS_POLLING,
					   up && (was_up || !eth->confirmed_phys));
	}
	if (ask_reason) {
		eth->down_reason = NULL;
		if (!ops->get_link_ext_state(netdev, &info))
			eth->down_reason = linkmon_lookup(down_reasons, info.link_ext_state);
	}

	if (ops->complete)
		ops->complete(netdev);
	return ask_count + ask_reason;
}

/* Not __ethtool_get_link_ksettings(), which would wait for the instance lock. */
static u32 ask_speed(struct net_device *netdev)
{
	const struct ethtool_ops *ops = netdev->ethtool_ops;
	struct ethtool_link_ksettings settings = {};

	if (!ops->get_link_ksettings || ops->get_link_ksettings(netdev, &settings) ||
	    settings.base.speed > INT_MAX)
		return 0;
	return settings.base.speed;
}

/*
 * mlx5 drops its carrier while it swaps channels under RTNL and the instance lock,
 * so only what is seen under both is certain. Returns the number of calls into the driver.
 */
static unsigned int confirm(struct linkmon_ethernet *eth, struct net_device *netdev)
{
	bool usable = netdev->reg_state == NETREG_REGISTERED && netif_device_present(netdev);
	unsigned int calls = 0;

	ASSERT_RTNL();
	glance(eth, netdev);
	if (usable)
		calls = ask_link_state(eth, netdev);
	if (usable && eth->phys == LINKMON_PHYS_LINK_UP) {
		eth->mbps = ask_speed(netdev);
		calls++;
	}
	eth->confirm_again_us =
		linkmon_now().uptime_us +
		(eth->unconfirmed && eth->keeps_down_events ? SETTLE_US : REREAD_US);
	eth->confirmed_phys = eth->phys;
	eth->unconfirmed = false;
	return calls;
}

static int is_locked(struct net_device *lower, struct netdev_nested_priv *unused)
{
	return linkmon_netdev_ops_locked(lower);
}

/*
 * A firmware update holds the instance lock for minutes, and to wait for it under RTNL would
 * stall the host. A bond or a VLAN takes its lower devices' locks itself, so look at those first.
 */
static bool trylock_instance(struct net_device *netdev)
{
	ASSERT_RTNL();
	return !netdev_walk_all_lower_dev(netdev, is_locked, NULL) &&
	       linkmon_netdev_trylock_ops(netdev);
}

static bool is_uplink(struct net_device *netdev)
{
	const struct devlink_port *port;

	ASSERT_RTNL();
	if (netdev->reg_state != NETREG_REGISTERED)
		return false;
	port = linkmon_devlink_port(netdev);
	return !port || port->attrs.flavour == DEVLINK_PORT_FLAVOUR_PHYSICAL ||
	       port->attrs.flavour == DEVLINK_PORT_FLAVOUR_VIRTUAL;
}

static void describe(const struct linkmon_ethernet *eth, const struct net_device *netdev,
		     struct linkmon_reading *reading)
{
	char name[IFNAMSIZ] = "";

	/* Racing with a rename is harmless: its event brings us back here. */
	memcpy(name, netdev->name, sizeof(name) - 1);
	linkmon_name_copy(reading->netdev.name, sizeof(reading->netdev.name), name);
	reading->netdev.generation = eth->generation;
	reading->netdev.mbps = eth->mbps;
	reading->netdev.down_reason = eth->down_reason;
	reading->state = eth->phys == LINKMON_PHYS_LINK_UP ? LINKMON_ACTIVE : LINKMON_DOWN;
	reading->phys = eth->phys;
	reading->mtu = READ_ONCE(netdev->mtu);
	reading->provisional |= eth->unconfirmed;

	if (!eth->keeps_down_events)
		reading->downs =
			(struct linkmon_down_count){ LINKMON_COUNT_CARRIER, eth->carrier_downs };
	else if (!eth->unconfirmed)
		reading->downs = (struct linkmon_down_count){ LINKMON_COUNT_PHYSICAL,
							      eth->down_events.total };
}

void linkmon_ethernet_read(struct linkmon_port *port, bool announced,
			   struct linkmon_reading *reading)
{
	struct linkmon_device *device = port->device;
	struct linkmon_netdevs netdevs = { ib_device_get_netdev(device->ibdev, port->number) };
	bool switchdev = device->origin.port_count > 1 &&
			 linkmon_is_raw_packet_only(device->ibdev, port->number);
	struct linkmon_ethernet *eth = &port->ethernet;
	bool locked;

	reading->netdev.is_virtual = device->origin.id.is_virtual || switchdev;
	if (!netdevs.own) {
		linkmon_watch_set(port, &netdevs);
		eth->seen = NULL;
		return;
	}

	/* Asked first: a port that looks up its netdev later also wakes its bond's others. */
	reading->provisional = netif_is_bond_slave(netdevs.own) && !linkmon_watch_complete(port);
	find_bond(&netdevs, &reading->netdev);
	linkmon_watch_set(port, &netdevs);
	glance(eth, netdevs.deciding);
	eth->unconfirmed |= announced;

	/* Only ever tried: a wedged RTNL must not stop the poll. */
	locked = (eth->unconfirmed || linkmon_now().uptime_us >= eth->confirm_again_us) &&
		 rtnl_trylock();
	if (locked && trylock_instance(netdevs.deciding)) {
		reading->extra_calls = confirm(eth, netdevs.deciding);
		netdev_unlock_ops(netdevs.deciding);
		eth->is_uplink = switchdev && is_uplink(netdevs.own);
	}
	if (eth->is_uplink)
		reading->netdev.is_virtual = device->origin.id.is_virtual;
	describe(eth, netdevs.deciding, reading);

	/* Before rtnl_unlock(), which may wait for these references to go. */
	if (netdevs.bond)
		dev_put(netdevs.bond);
	dev_put(netdevs.own);
	if (locked)
		rtnl_unlock();
}
