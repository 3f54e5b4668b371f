/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The newest kernel API, on older kernels. scripts/probe sets HAVE_*, because
 * vendors backport and version numbers mislead. No other file tests them.
 */
#ifndef LINKMON_COMPAT_H
#define LINKMON_COMPAT_H

#include <linux/debugfs.h>
#include <linux/ethtool.h>
#include <linux/netdevice.h>
#include <net/devlink.h>
#include <rdma/ib_verbs.h>

#include "probes.h"

/* Until 6.12 is the oldest kernel. */
#ifndef HAVE_EXPORT_ib_device_get_netdev
#define ib_device_get_netdev linkmon_device_get_netdev
static inline struct net_device *ib_device_get_netdev(struct ib_device *ibdev, u32 port)
{
	struct ib_port_data *data = &ibdev->port_data[port];
	struct net_device *netdev;

	if (ibdev->ops.get_netdev)
		return ibdev->ops.get_netdev(ibdev, port);

	spin_lock(&data->netdev_lock);
	netdev = rcu_dereference_protected(data->netdev, lockdep_is_held(&data->netdev_lock));
	if (netdev)
		dev_hold(netdev);
	spin_unlock(&data->netdev_lock);
	return netdev;
}
#endif

/* Until 6.14 is the oldest kernel. */
#ifndef HAVE_DEBUGFS_CHANGE_NAME
#define debugfs_change_name linkmon_debugfs_rename
/* Good only for the format "%s". */
static inline void debugfs_change_name(struct dentry *dentry, const char *format, const char *name)
{
	if (!IS_ERR_OR_NULL(dentry))
		debugfs_rename(dentry->d_parent, dentry, dentry->d_parent, name);
}
#endif

/* Until 6.14 is the oldest kernel. */
#ifdef HAVE_CONST_MODULE_ATTRIBUTE
#define linkmon_module_attribute const struct module_attribute
#else
#define linkmon_module_attribute struct module_attribute
#endif

/* Until 6.15 is the oldest kernel. */
#ifdef HAVE_NETDEV_LOCK_OPS
#include <net/netdev_lock.h>
#define linkmon_netdev_ops_locked(netdev) \
	(netdev_need_ops_lock(netdev) && mutex_is_locked(&(netdev)->lock))
#define linkmon_netdev_trylock_ops(netdev) (!netdev_need_ops_lock(netdev) || netdev_trylock(netdev))
#else
#define linkmon_netdev_ops_locked(netdev) ((void)(netdev), false)
#define linkmon_netdev_trylock_ops(netdev) ((void)(netdev), true)
#define netdev_unlock_ops(netdev) ((void)(netdev))
#endif

/* Until every kernel has them, features that older ones lack are reached through these. */

static inline bool linkmon_is_plane_device(const struct ib_device *ibdev)
{
#ifdef HAVE_SUB_DEVICES
	return ibdev->type == RDMA_DEVICE_TYPE_SMI;
#else
	return false;
#endif
}

static inline bool linkmon_is_speed_change(const struct ib_event *event)
{
#ifdef HAVE_SPEED_CHANGE_EVENT
	return event->event == IB_EVENT_DEVICE_SPEED_CHANGE;
#else
	return false;
#endif
}

static inline const struct devlink_port *linkmon_devlink_port(struct net_device *netdev)
{
#ifdef HAVE_NETDEV_DEVLINK_PORT
	return netdev->devlink_port;
#else
	const struct net_device_ops *ops = netdev->netdev_ops;

	return ops->ndo_get_devlink_port ? ops->ndo_get_devlink_port(netdev) : NULL;
#endif
}

static inline bool linkmon_has_link_ext_stats(const struct net_device *netdev)
{
#ifdef HAVE_LINK_EXT_STATS
	return netdev->ethtool_ops->get_link_ext_stats;
#else
	return false;
#endif
}

/* For a netdev that has them. @count is left alone unless the driver keeps one. */
static inline void linkmon_get_link_down_events(struct net_device *netdev, u64 *count)
{
#ifdef HAVE_LINK_EXT_STATS
	struct ethtool_link_ext_stats stats = { .link_down_events = *count };

	netdev->ethtool_ops->get_link_ext_stats(netdev, &stats);
	*count = stats.link_down_events;
#endif
}

#endif
