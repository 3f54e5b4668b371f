/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The newest kernel API, on older kernels. scripts/probe sets LINKMON_HAVE_*, because
 * vendors backport and version numbers mislead. No other file tests them.
 */
#ifndef LINKMON_COMPAT_H
#define LINKMON_COMPAT_H

#include <linux/debugfs.h>
#include <linux/ethtool.h>
#include <linux/module.h>
#include <linux/netdevice.h>
#include <net/devlink.h>
#include <rdma/ib_verbs.h>

#include "probes.h"

/* Until 6.12 is the oldest kernel. */
#ifndef LINKMON_HAVE_EXPORT_ib_device_get_netdev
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
#ifndef LINKMON_HAVE_DEBUGFS_CHANGE_NAME
#define debugfs_change_name linkmon_files_rename
/* Good only for the format "%s". */
static inline void debugfs_change_name(struct dentry *dentry, const char *format, const char *name)
{
	if (!IS_ERR_OR_NULL(dentry))
		debugfs_rename(dentry->d_parent, dentry, dentry->d_parent, name);
}
#endif

/* Until 6.14 is the oldest kernel. */
#ifdef LINKMON_HAVE_CONST_MODULE_ATTRIBUTE
#define linkmon_module_attribute const struct module_attribute
#else
#define linkmon_module_attribute struct module_attribute
#endif

/* Until 6.15 is the oldest kernel. */
#ifdef LINKMON_HAVE_NETDEV_LOCK_OPS
#include <net/netdev_lock.h>
#define linkmon_netdev_ops_locked(netdev) \
	(netdev_need_ops_lock(netdev) && mutex_is_locked(&(netdev)->lock))
#define linkmon_netdev_trylock_ops(netdev) (!netdev_need_ops_lock(netdev) || netdev_trylock(netdev))
#else
#define linkmon_netdev_ops_locked(netdev) ((void)(netdev), false)
#define linkmon_netdev_trylock_ops(netdev) ((void)(netdev), true)
#define netdev_unlock_ops(netdev) ((void)(netdev))
#endif

/* Until 5.17 is the oldest kernel. */
static inline void linkmon_get_ringparam(struct net_device *netdev, struct ethtool_ringparam *rings)
{
#ifdef LINKMON_HAVE_KERNEL_RINGPARAM
	struct kernel_ethtool_ringparam more = {};

	netdev->ethtool_ops->get_ringparam(netdev, rings, &more, NULL);
#else
	netdev->ethtool_ops->get_ringparam(netdev, rings);
#endif
}

/* Until 5.18 is the oldest kernel, mlx5_core may be unable to keep a refusal out of the log. */
#if defined(LINKMON_HAVE_MLX5_QUIET_ACCESS_REG)
#define LINKMON_MLX5_ACCESS_REG mlx5_access_reg
#define linkmon_mlx5_call_quietly(access, ...) access(__VA_ARGS__, false)
#elif defined(LINKMON_HAVE_MLX5_ACCESS_REG)
#define LINKMON_MLX5_ACCESS_REG mlx5_core_access_reg
#define linkmon_mlx5_call_quietly(access, ...) access(__VA_ARGS__)
#endif

#define LINKMON_CAN_READ_MLX5_QUIETLY __is_defined(LINKMON_HAVE_MLX5_QUIET_ACCESS_REG)

#ifdef LINKMON_MLX5_ACCESS_REG
#include <linux/mlx5/driver.h>
#define LINKMON_CAN_READ_MLX5 true

/* The symbol is held for one call, so that we neither need mlx5_core nor keep it loaded. */
static inline int linkmon_mlx5_read_register(void *core, u16 id, u8 *bytes, int size)
{
	typeof(LINKMON_MLX5_ACCESS_REG) *access = symbol_get(LINKMON_MLX5_ACCESS_REG);
	const int argument = 0, write = 0;
	int error;

	if (!access)
		return -EOPNOTSUPP;
	error = linkmon_mlx5_call_quietly(access, core, bytes, size, bytes, size, id, argument,
					  write);
	symbol_put(LINKMON_MLX5_ACCESS_REG);
	return error;
}
#else
#define LINKMON_CAN_READ_MLX5 false

static inline int linkmon_mlx5_read_register(void *core, u16 id, u8 *bytes, int size)
{
	return -EOPNOTSUPP;
}
#endif

/* Until every kernel has them, features that older ones lack are reached through these. */

static inline bool linkmon_is_plane_device(const struct ib_device *ibdev)
{
#ifdef LINKMON_HAVE_SUB_DEVICES
	return ibdev->type == RDMA_DEVICE_TYPE_SMI;
#else
	return false;
#endif
}

static inline bool linkmon_is_speed_change(const struct ib_event *event)
{
#ifdef LINKMON_HAVE_SPEED_CHANGE_EVENT
	return event->event == IB_EVENT_DEVICE_SPEED_CHANGE;
#else
	return false;
#endif
}

static inline const struct devlink_port *linkmon_devlink_port(struct net_device *netdev)
{
#ifdef LINKMON_HAVE_NETDEV_DEVLINK_PORT
	return netdev->devlink_port;
#else
	const struct net_device_ops *ops = netdev->netdev_ops;

	return ops->ndo_get_devlink_port ? ops->ndo_get_devlink_port(netdev) : NULL;
#endif
}

static inline bool linkmon_module_is_being_flashed(const struct net_device *netdev)
{
#ifdef LINKMON_HAVE_MODULE_FLASH
	return netdev->ethtool->module_fw_flash_in_progress;
#else
	return false;
#endif
}

static inline bool linkmon_has_link_ext_stats(const struct net_device *netdev)
{
#ifdef LINKMON_HAVE_LINK_EXT_STATS
	return netdev->ethtool_ops->get_link_ext_stats;
#else
	return false;
#endif
}

/* For a netdev that has them. @count is left alone unless the driver keeps one. */
static inline void linkmon_get_link_down_events(struct net_device *netdev, u64 *count)
{
#ifdef LINKMON_HAVE_LINK_EXT_STATS
	struct ethtool_link_ext_stats stats = { .link_down_events = *count };

	netdev->ethtool_ops->get_link_ext_stats(netdev, &stats);
	*count = stats.link_down_events;
#endif
}

#endif
