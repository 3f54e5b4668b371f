// SPDX-License-Identifier: GPL-2.0
#include <linux/netdevice.h>

#include "hw/notifier.h"

/* A port that has not found its netdev by then is ignored or stuck, and nobody waits for it. */
#define LOOK_UP_PATIENCE HZ

/* Guards the list, its ports' fields for us, and the flag. Taken under RTNL, before a port's. */
static DEFINE_SPINLOCK(notifier_lock);
static LIST_HEAD(ports);
static bool all_added;

static linkmon_listener *tell;

u8 linkmon_netdev_phys(const struct net_device *netdev)
{
	if (!netif_running(netdev))
		return LINKMON_PHYS_DISABLED;
	return netif_carrier_ok(netdev) ? LINKMON_PHYS_LINK_UP : LINKMON_PHYS_POLLING;
}

static bool may_change_a_port(unsigned long event)
{
	switch (event) {
	case NETDEV_UP:
	case NETDEV_DOWN:
	case NETDEV_CHANGE:
	case NETDEV_REGISTER:
	case NETDEV_UNREGISTER:
	case NETDEV_CHANGEMTU:
	case NETDEV_FEAT_CHANGE:
	case NETDEV_CHANGENAME:
	case NETDEV_CHANGEUPPER:
	case NETDEV_CHANGELOWERSTATE:
	case NETDEV_BONDING_FAILOVER:
		return true;
	default:
		return false;
	}
}

/* Runs under RTNL, which the sampler needs: only stamp and queue. */
static int netdev_event(struct notifier_block *block, unsigned long event, void *info)
{
	struct net_device *netdev = netdev_notifier_info_to_dev(info), *master;
	struct linkmon_hw_port *port;

	if (!may_change_a_port(event))
		return NOTIFY_DONE;

	if (event == NETDEV_CHANGEUPPER)
		master = ((struct netdev_notifier_changeupper_info *)info)->upper_dev;
	else
		master = netdev_master_upper_dev_get(netdev);

	spin_lock(&notifier_lock);
	list_for_each_entry(port, &ports, node) {
		const struct linkmon_netdevs *its = &port->netdevs;

		if (netdev == its->deciding)
			tell(port, LINKMON_INPUT(CARRIER, .phys = linkmon_netdev_phys(netdev)));
		else if (master && master == its->deciding)
			tell(port, LINKMON_INPUT(CARRIER, .phys = linkmon_netdev_phys(netdev),
						 .member = netdev->ifindex));
		else if ((!its->own && netdev->dev.parent) || netdev == its->own ||
			 netdev == its->bond || (master && master == its->bond))
			tell(port, LINKMON_INPUT(HINT));
	}
	spin_unlock(&notifier_lock);
	return NOTIFY_DONE;
}

static struct notifier_block notifier = { .notifier_call = netdev_event };

/* Whether a port stands for its whole bond depends on the other members' ports. */
static void hint_bond(const struct net_device *bond, const struct linkmon_hw_port *except)
{
	struct linkmon_hw_port *port;

	lockdep_assert_held(&notifier_lock);
	list_for_each_entry(port, &ports, node)
		if (bond && port != except && port->netdevs.bond == bond)
			tell(port, LINKMON_INPUT(HINT));
}

void linkmon_notifier_add(struct linkmon_hw_port *port)
{
	port->netdevs = (struct linkmon_netdevs){};
	port->added = jiffies;
	port->looked_up = false;
	spin_lock(&notifier_lock);
	list_add(&port->node, &ports);
	spin_unlock(&notifier_lock);
}

void linkmon_notifier_remove(struct linkmon_hw_port *port)
{
	spin_lock(&notifier_lock);
	list_del(&port->node);
	hint_bond(port->netdevs.bond, port);
	spin_unlock(&notifier_lock);
}

void linkmon_notifier_set(struct linkmon_hw_port *port, const struct linkmon_netdevs *netdevs)
{
	spin_lock(&notifier_lock);
	if (netdevs->bond && netdevs->own != port->netdevs.own)
		hint_bond(netdevs->bond, port);
	port->netdevs = *netdevs;
	port->looked_up = true;
	spin_unlock(&notifier_lock);
}

/* Whether @netdev has an RDMA port. After a bond's failover, @asking still names its old one. */
bool linkmon_notifier_has_other_port(struct net_device *netdev,
				     const struct linkmon_hw_port *asking)
{
	struct ib_device *ibdev = ib_device_get_by_netdev(netdev, RDMA_DRIVER_UNKNOWN);
	struct linkmon_hw_port *port;
	bool found = false;

	if (ibdev) {
		found = ibdev != asking->device->ibdev || ibdev->phys_port_cnt > 1;
		ib_device_put(ibdev);
		return found;
	}

	/* ib_core is not told of netdevs that drivers hand out through get_netdev(). */
	spin_lock(&notifier_lock);
	list_for_each_entry(port, &ports, node)
		found |= port != asking && port->netdevs.own == netdev;
	spin_unlock(&notifier_lock);
	return found;
}

/* Whether the netdev of that @name is a bond, or in one, for which a port stands. */
bool linkmon_notifier_stands_for(const char *name)
{
	struct linkmon_hw_port *port;
	struct net_device *bond;
	bool found = false;

	rcu_read_lock();
	bond = dev_get_by_name_rcu(&init_net, name);
	if (bond && !netif_is_bond_master(bond))
		bond = netdev_master_upper_dev_get_rcu(bond);
	spin_lock(&notifier_lock);
	list_for_each_entry(port, &ports, node)
		found |= bond && bond == port->netdevs.bond && bond == port->netdevs.deciding;
	spin_unlock(&notifier_lock);
	rcu_read_unlock();
	return found;
}

/* Whether every other port has looked up its netdev, so that a "no" above is final. */
bool linkmon_notifier_complete(const struct linkmon_hw_port *asking)
{
	struct linkmon_hw_port *port;
	bool complete;

	spin_lock(&notifier_lock);
	complete = all_added;
	list_for_each_entry(port, &ports, node)
		if (port != asking && !port->looked_up &&
		    time_before(jiffies, port->added + LOOK_UP_PATIENCE))
			complete = false;
	spin_unlock(&notifier_lock);
	return complete;
}

/* Once, at load: registering takes pernet_ops_rwsem, under which ib_core may call add(). */
int linkmon_notifier_init(linkmon_listener *listener)
{
	tell = listener;
	return register_netdevice_notifier(&notifier);
}

void linkmon_notifier_all_added(void)
{
	spin_lock(&notifier_lock);
	all_added = true;
	spin_unlock(&notifier_lock);
}

void linkmon_notifier_exit(void)
{
	unregister_netdevice_notifier(&notifier);
}
