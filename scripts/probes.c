// SPDX-License-Identifier: GPL-2.0
/* scripts/probe compiles this once for each PROBE_*, and defines HAVE_* for those that build. */
#include <linux/module.h>

#ifdef PROBE_NOTHING
#include <linux/debugfs.h>
#include <linux/ethtool.h>
#include <linux/netdevice.h>
#include <rdma/ib_verbs.h>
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
