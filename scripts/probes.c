// SPDX-License-Identifier: GPL-2.0
/*
 * scripts/probe compiles this once for each PROBE_*, and defines LINKMON_HAVE_* for those that
 * build. The prefix keeps them apart from OFED's hundreds of HAVE_* macros.
 */
#include <linux/module.h>

#ifdef PROBE_NOTHING
#include <linux/debugfs.h>
#include <linux/ethtool.h>
#include <linux/netdevice.h>
#include <rdma/ib_verbs.h>
#endif

/* The newest thing that we cannot do without. */
#ifdef PROBE_NEW_ENOUGH
#include <linux/netdevice.h>
static struct netdev_nested_priv probe = { .data = NULL };
#endif

#ifdef PROBE_DEBUGFS_CHANGE_NAME
#include <linux/debugfs.h>
static typeof(debugfs_change_name) *probe;
#endif

#ifdef PROBE_CONST_MODULE_ATTRIBUTE
static_assert(__same_type(((struct module_attribute *)0)->show,
			  ssize_t (*)(const struct module_attribute *, struct module_kobject *,
				      char *)));
#endif

#ifdef PROBE_NETDEV_LOCK_OPS
#include <net/netdev_lock.h>
static typeof(netdev_unlock_ops) *probe;
#endif

#ifdef PROBE_SUB_DEVICES
#include <rdma/ib_verbs.h>
static_assert(sizeof_field(struct ib_device, type) && RDMA_DEVICE_TYPE_SMI);
#endif

#ifdef PROBE_SPEED_CHANGE_EVENT
#include <rdma/ib_verbs.h>
static_assert(IB_EVENT_DEVICE_SPEED_CHANGE);
#endif

#ifdef PROBE_NETDEV_DEVLINK_PORT
#include <linux/netdevice.h>
static_assert(sizeof_field(struct net_device, devlink_port));
#endif

#ifdef PROBE_LINK_EXT_STATS
#include <linux/ethtool.h>
static_assert(sizeof_field(const struct ethtool_ops, get_link_ext_stats));
#endif

#ifdef PROBE_MODULE_FLASH
#include <linux/ethtool.h>
#include <linux/netdevice.h>
static_assert(sizeof(!((struct net_device *)0)->ethtool->module_fw_flash_in_progress));
#endif

#ifdef PROBE_KERNEL_RINGPARAM
#include <linux/ethtool.h>
static_assert(sizeof(struct kernel_ethtool_ringparam));
#endif

/* symbol_get() checks no symbol version, so these two compare the whole prototype. */
#ifdef PROBE_MLX5_ACCESS_REG
#include <linux/mlx5/driver.h>
static_assert(__same_type(mlx5_core_access_reg,
			  int(struct mlx5_core_dev *, void *, int, void *, int, u16, int, int)));
static_assert(!offsetof(struct mlx5_core_dev, device));
#endif

#ifdef PROBE_MLX5_QUIET_ACCESS_REG
#include <linux/mlx5/driver.h>
static_assert(__same_type(mlx5_access_reg, int(struct mlx5_core_dev *, void *, int, void *, int,
					       u16, int, int, bool)));
static_assert(!offsetof(struct mlx5_core_dev, device));
#endif
