// SPDX-License-Identifier: GPL-2.0
#include <linux/jhash.h>
#include <linux/rtnetlink.h>

#include "hw/compat.h"
#include "core/decode/module.h"
#include "hw/describe.h"
#include "hw/netdev.h"
#include "hw/notifier.h"

#define NOT_KEPT U64_MAX

/* Finds the bond, if there is one, and takes a reference to it. */
static void find_bond(const struct linkmon_hw_port *port, struct linkmon_netdevs *netdevs,
		      struct linkmon_look *look)
{
	struct net_device *bond = netdevs->own, *member;
	struct list_head *iter;

	rcu_read_lock();
	if (!netif_is_bond_master(bond))
		bond = netdev_master_upper_dev_get_rcu(bond);
	if (bond && netif_is_bond_master(bond)) {
		look->whole_bond = true;
		iter = &bond->adj_list.lower;
		while ((member = netdev_next_lower_dev_rcu(bond, &iter)))
			if (bond != netdevs->own && member != netdevs->own &&
			    linkmon_notifier_has_other_port(member, port))
				look->whole_bond = false;
		dev_hold(bond);
		netdevs->bond = bond;
	}
	rcu_read_unlock();

	netdevs->deciding = look->whole_bond ? netdevs->bond : netdevs->own;
}

static u32 settings_of(const struct net_device *netdev)
{
	u64 features = (__force u64)READ_ONCE(netdev->features);

	return jhash_3words(READ_ONCE(netdev->mtu), lower_32_bits(features),
			    upper_32_bits(features), READ_ONCE(netdev->real_num_tx_queues));
}

static void read_members(struct net_device *bond, struct linkmon_look *look)
{
	struct list_head *iter = &bond->adj_list.lower;
	struct linkmon_member_look *seen = look->members;
	struct net_device *member;

	rcu_read_lock();
	while ((member = netdev_next_lower_dev_rcu(bond, &iter))) {
		u32 carrier_count = atomic_read_acquire(&member->carrier_down_count);
		u8 phys = linkmon_netdev_phys(member);

		look->bond_up += phys == LINKMON_PHYS_LINK_UP;
		if (look->bond_size++ >= LINKMON_MEMBERS)
			continue;
		*seen = (struct linkmon_member_look){ .index = member->ifindex,
						      .carrier_count = carrier_count,
						      .settings = settings_of(member),
						      .phys = phys };
		memcpy(seen++->name, member->name, IFNAMSIZ - 1);
	}
	rcu_read_unlock();
}

/* As /proc/net/dev does: under RCU, so drivers answer from memory. */
static void read_statistics(struct net_device *netdev, struct linkmon_look *look)
{
	struct rtnl_link_stats64 statistics;

	rcu_read_lock();
	look->has_statistics = netdev->reg_state == NETREG_REGISTERED;
	if (look->has_statistics)
		look->crc_errors = dev_get_stats(netdev, &statistics)->rx_crc_errors;
	rcu_read_unlock();
}

/* Needs no lock, and does not enter the driver. */
static void read_netdev(const struct net_device *netdev, struct linkmon_look *look)
{
	look->at_us = linkmon_now().uptime_us;
	/* The count first, so that it never includes a fall that the state does not show. */
	look->carrier_count = atomic_read_acquire(&netdev->carrier_down_count);
	look->phys = linkmon_netdev_phys(netdev);
	look->address = (unsigned long)netdev;
	look->index = netdev->ifindex;
	look->mtu = READ_ONCE(netdev->mtu);
	look->settings = settings_of(netdev);
	/* Racing with a rename is harmless: its event brings us back here. */
	memcpy(look->name, netdev->name, sizeof(look->name) - 1);
}

/* As net/ethtool/linkstate.c does, which exports nothing. */
static void ask_link_state(struct net_device *netdev, const struct linkmon_look_plan *plan,
			   struct linkmon_look *look)
{
	const struct ethtool_ops *ops = netdev->ethtool_ops;
	bool reason = plan->reason && look->phys == LINKMON_PHYS_POLLING && ops->get_link_ext_state;
	bool count = plan->driver_count && linkmon_has_link_ext_stats(netdev);
	struct ethtool_link_ext_state_info info = {};
	u64 down_events = NOT_KEPT;

	/* Not for nothing: igb's begin() waits for a runtime suspend, which waits for RTNL. */
	if (!(reason || count) || (ops->begin && ops->begin(netdev)))
		return;
	if (count)
		linkmon_get_link_down_events(netdev, &down_events);
	if (reason)
		look->reason = ops->get_link_ext_state(netdev, &info) ?: (int)info.link_ext_state;
	if (ops->complete)
		ops->complete(netdev);

	look->has_driver_count = down_events != NOT_KEPT;
	look->driver_count = look->has_driver_count ? down_events : 0;
	look->calls += count + reason;
}

/* Drivers answer from memory, so it counts as no call. One with a begin() is left asleep. */
static u32 ask_rings(struct net_device *netdev)
{
	struct ethtool_ringparam rings = {};

	if (!netdev->ethtool_ops->get_ringparam || netdev->ethtool_ops->begin)
		return 0;
	linkmon_get_ringparam(netdev, &rings);
	if (!rings.rx_pending && !rings.tx_pending)
		return 0;
	return jhash_2words(rings.rx_pending, rings.tx_pending, 0);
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

static int read_eeprom(struct net_device *netdev, u8 offset, u8 length, u8 *eeprom)
{
	struct ethtool_eeprom request = { .cmd = ETHTOOL_GMODULEEEPROM,
					  .offset = offset,
					  .len = length };

	return netdev->ethtool_ops->get_module_eeprom(netdev, &request, eeprom + offset);
}

/* ethtool -m reads whole pages, which clears the module's latched alarms. This reads around them. */
static void ask_module(struct net_device *netdev, struct linkmon_look *look, u8 *eeprom)
{
	const struct ethtool_ops *ops = netdev->ethtool_ops;
	const struct linkmon_eeprom_part *part = NULL;
	struct ethtool_fecparam fec = {};

	if (ops->begin || !(ops->get_fecparam || ops->get_module_eeprom) ||
	    linkmon_module_is_being_flashed(netdev))
		return;
	look->asked_module = true;
	look->calls += 2;
	if (ops->get_fecparam && !ops->get_fecparam(netdev, &fec))
		look->fec = fec.active_fec;
	if (ops->get_module_eeprom && !read_eeprom(netdev, 0, 1, eeprom))
		part = linkmon_module_eeprom_parts(eeprom[0]);
	for (; part && part->length; part++, look->calls++)
		if (read_eeprom(netdev, part->offset, part->length, eeprom))
			break;
	if (!part || part->length)
		eeprom[0] = 0;
}

static void ask_driver(struct net_device *netdev, const struct linkmon_look_plan *plan,
		       struct linkmon_look *look, u8 *eeprom)
{
	ASSERT_RTNL();
	if (netdev->reg_state != NETREG_REGISTERED || !netif_device_present(netdev))
		return;
	ask_link_state(netdev, plan, look);
	if (plan->rings)
		look->rings = ask_rings(netdev);
	if (look->phys == LINKMON_PHYS_LINK_UP) {
		look->mbps = ask_speed(netdev);
		look->calls++;
		if (plan->module)
			ask_module(netdev, look, eeprom);
	}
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

void linkmon_netdev_look(struct linkmon_hw_port *port, const struct linkmon_look_plan *plan,
			 struct linkmon_look *look, u8 *eeprom)
{
	struct linkmon_hw_device *device = port->device;
	struct linkmon_netdevs netdevs = { ib_device_get_netdev(device->ibdev, port->number) };
	struct device *function = device->ibdev->dev.parent;
	bool has_rtnl;

	look->reason = -EOPNOTSUPP;
	look->on_virtual_function = device->is_virtual;
	look->on_eswitch = device->ibdev->phys_port_cnt > 1 &&
			   linkmon_is_raw_packet_only(device->ibdev, port->number);
	if (!netdevs.own) {
		linkmon_notifier_set(port, &netdevs);
		return;
	}

	/* Asked first: a port that looks up its netdev later also wakes its bond's others. */
	look->bond_unsettled = netif_is_bond_slave(netdevs.own) && !linkmon_notifier_complete(port);
	find_bond(port, &netdevs, look);
	linkmon_notifier_set(port, &netdevs);
	look->on_own_function = function && netdevs.deciding->dev.parent == function;

	if (look->whole_bond || plan->statistics)
		read_statistics(netdevs.deciding, look);
	/* Only ever tried: a wedged RTNL must not stop the poll. */
	has_rtnl = plan->rtnl && rtnl_trylock();
	look->locked = has_rtnl && trylock_instance(netdevs.deciding);
	read_netdev(netdevs.deciding, look);
	if (netdevs.bond)
		read_members(netdevs.bond, look);
	if (look->locked) {
		ask_driver(netdevs.deciding, plan, look, eeprom);
		netdev_unlock_ops(netdevs.deciding);
		look->is_uplink = look->on_eswitch && is_uplink(netdevs.own);
	}

	/* Before rtnl_unlock(), which may wait for these references to go. */
	if (netdevs.bond)
		dev_put(netdevs.bond);
	dev_put(netdevs.own);
	if (has_rtnl)
		rtnl_unlock();
}
