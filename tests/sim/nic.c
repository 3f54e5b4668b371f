// SPDX-License-Identifier: GPL-2.0
/* An Ethernet interface with a speed, PFC and priority counters. linkwatch throttles it. */
#include <linux/delay.h>
#include <linux/etherdevice.h>
#include <linux/ethtool.h>
#include <linux/rtnetlink.h>
#include <net/dcbnl.h>
#include <net/rtnetlink.h>

#include "probes.h"
#include "sim.h"

#define PRIORITIES 8
#define PAUSE_STATISTIC (2 * PRIORITIES)

struct sim_nic {
	u32 speed;
	u32 unplugged;
	u32 reason; /* one more than an enum ethtool_link_ext_state */
	u32 counts_downs; /* has link_down_events */
	u32 downs;
	u32 downs_lag; /* by this many, as bnxt's copy does; by all, as mlx5's failed read */
	u32 train_ms; /* from opening or plugging in to having a carrier */
	u32 refuses_reason; /* as hns3 does, with a line in the log, on older firmware */
	u32 ring_size;
	u32 has_module;
	u32 crc_errors;
	struct net_device *netdev;
	struct delayed_work training;
	u32 pfc;
	u32 mlx4_names;
	u32 bnxt_names;
	u32 paused_percent; /* of the time, by the switch's global pause */
	u32 statistics_ms; /* that a read of them takes */
	u32 reset_after; /* this many reads of them */
	u32 busy_priorities; /* a mask of those whose counters grow with time */
};

static const struct script_setting settings[] = {
	SCRIPT_SETTING(struct sim_nic, speed),
	SCRIPT_SETTING(struct sim_nic, reason),
	SCRIPT_SETTING(struct sim_nic, train_ms),
	SCRIPT_SETTING(struct sim_nic, refuses_reason),
	SCRIPT_SETTING(struct sim_nic, has_module),
	SCRIPT_SETTING(struct sim_nic, crc_errors),
	SCRIPT_SETTING(struct sim_nic, pfc),
	SCRIPT_SETTING(struct sim_nic, mlx4_names),
	SCRIPT_SETTING(struct sim_nic, bnxt_names),
	SCRIPT_SETTING(struct sim_nic, paused_percent),
	SCRIPT_SETTING(struct sim_nic, statistics_ms),
	SCRIPT_SETTING(struct sim_nic, reset_after),
	SCRIPT_SETTING(struct sim_nic, busy_priorities),
#ifdef LINKMON_HAVE_LINK_EXT_STATS
	SCRIPT_SETTING(struct sim_nic, counts_downs),
	SCRIPT_SETTING(struct sim_nic, downs),
	SCRIPT_SETTING(struct sim_nic, downs_lag),
#endif
	{},
};

static void end_training(struct work_struct *work)
{
	netif_carrier_on(container_of(work, struct sim_nic, training.work)->netdev);
}

static int nic_open(struct net_device *netdev)
{
	struct sim_nic *nic = netdev_priv(netdev);

	if (nic->unplugged)
		return 0;
	if (nic->train_ms)
		schedule_delayed_work(&nic->training, msecs_to_jiffies(nic->train_ms));
	else
		netif_carrier_on(netdev);
	return 0;
}

static int nic_stop(struct net_device *netdev)
{
	struct sim_nic *nic = netdev_priv(netdev);

	cancel_delayed_work_sync(&nic->training);
	netif_carrier_off(netdev);
	return 0;
}

/* What mlx4 does for a new MTU, and hns3 for new rings: the link trains again. */
static int restart(struct net_device *netdev)
{
	return netif_running(netdev) ? nic_stop(netdev) ?: nic_open(netdev) : 0;
}

static int change_mtu(struct net_device *netdev, int mtu)
{
	WRITE_ONCE(netdev->mtu, mtu);
	return restart(netdev);
}

static netdev_tx_t nic_xmit(struct sk_buff *skb, struct net_device *netdev)
{
	dev_kfree_skb_any(skb);
	return NETDEV_TX_OK;
}

static void get_stats64(struct net_device *netdev, struct rtnl_link_stats64 *stats)
{
	stats->rx_crc_errors = READ_ONCE(((struct sim_nic *)netdev_priv(netdev))->crc_errors);
}

static const struct net_device_ops netdev_ops = {
	.ndo_open = nic_open,
	.ndo_stop = nic_stop,
	.ndo_change_mtu = change_mtu,
	.ndo_get_stats64 = get_stats64,
	.ndo_start_xmit = nic_xmit,
	.ndo_set_mac_address = eth_mac_addr,
};

static int get_link_ksettings(struct net_device *netdev, struct ethtool_link_ksettings *link)
{
	struct sim_nic *nic = netdev_priv(netdev);

	/* As i40e does. */
	if (!nic->speed && sim_caller_is_linkmon())
		netdev_info(netdev, "the speed is not recognised\n");
	link->base.speed = nic->speed ?: SPEED_UNKNOWN;
	link->base.duplex = DUPLEX_FULL;
	return 0;
}

static int get_link_ext_state(struct net_device *netdev, struct ethtool_link_ext_state_info *info)
{
	struct sim_nic *nic = netdev_priv(netdev);

	if (nic->refuses_reason) {
		netdev_info(netdev, "firmware refuses to give a reason\n");
		return -EIO;
	}
	info->link_ext_state = nic->reason - 1;
	return nic->reason ? 0 : -ENODATA;
}

#ifdef LINKMON_HAVE_LINK_EXT_STATS
static void get_link_ext_stats(struct net_device *netdev, struct ethtool_link_ext_stats *stats)
{
	struct sim_nic *nic = netdev_priv(netdev);

	if (nic->counts_downs)
		stats->link_down_events = nic->downs - nic->downs_lag;
}
#endif

#ifdef LINKMON_HAVE_KERNEL_RINGPARAM
#define RING_PARAMETERS(rings)                                                  \
	struct ethtool_ringparam *rings, struct kernel_ethtool_ringparam *more, \
		struct netlink_ext_ack *extack
#else
#define RING_PARAMETERS(rings) struct ethtool_ringparam *rings
#endif

static void get_ringparam(struct net_device *netdev, RING_PARAMETERS(rings))
{
	struct sim_nic *nic = netdev_priv(netdev);

	rings->rx_max_pending = SZ_8K;
	rings->rx_pending = nic->ring_size;
}

static int set_ringparam(struct net_device *netdev, RING_PARAMETERS(rings))
{
	struct sim_nic *nic = netdev_priv(netdev);

	nic->ring_size = rings->rx_pending;
	return restart(netdev);
}

/* igb's can deadlock with its own runtime suspend, so it must not be called for nothing. */
static int begin(struct net_device *netdev)
{
	WARN_ON(sim_caller_is_linkmon());
	return 0;
}

static int get_sset_count(struct net_device *netdev, int set)
{
	return set == ETH_SS_STATS ? PAUSE_STATISTIC + 1 : -EOPNOTSUPP;
}

static void get_strings(struct net_device *netdev, u32 set, u8 *names)
{
	struct sim_nic *nic = netdev_priv(netdev);
	int i;

	for (i = 0; i < 2 * PRIORITIES; i++)
		snprintf(names + i * ETH_GSTRING_LEN, ETH_GSTRING_LEN, "%s_prio%s%d_bytes",
			 i % 2 ? "tx" : "rx", nic->mlx4_names ? "_" : "", i / 2);
	for (i = 0; i < 2 * PRIORITIES && nic->bnxt_names; i++)
		snprintf(names + i * ETH_GSTRING_LEN, ETH_GSTRING_LEN, "%s_bytes_pri%d",
			 i % 2 ? "tx" : "rx", i / 2);
	strscpy(names + PAUSE_STATISTIC * ETH_GSTRING_LEN, "rx_global_pause_duration",
		ETH_GSTRING_LEN);
	/* Priority 0 stands for untagged frames, which mlx4 counts apart. */
	for (i = 0; i < 2 && nic->mlx4_names; i++)
		snprintf(names + i * ETH_GSTRING_LEN, ETH_GSTRING_LEN, "%s_novlan_bytes",
			 i % 2 ? "tx" : "rx");
}

static void get_ethtool_stats(struct net_device *netdev, struct ethtool_stats *stats, u64 *values)
{
	struct sim_nic *nic = netdev_priv(netdev);
	int i;

	for (i = 0; i < 2 * PRIORITIES; i++)
		values[i] = nic->busy_priorities & BIT(i / 2) ? 4 * ktime_to_us(ktime_get()) : 0;
	values[PAUSE_STATISTIC] = div_u64(ktime_to_us(ktime_get()) * nic->paused_percent, 100);
	if (nic->reset_after && !--nic->reset_after)
		nic->busy_priorities = 0;
	if (nic->statistics_ms)
		msleep(nic->statistics_ms);
}

static int get_fecparam(struct net_device *netdev, struct ethtool_fecparam *fec)
{
	fec->active_fec = ETHTOOL_FEC_RS;
	return ((struct sim_nic *)netdev_priv(netdev))->has_module ? 0 : -EOPNOTSUPP;
}

/* A QSFP28, whose bytes 3 to 21 are latched flags that a read would clear. */
static int get_module_eeprom(struct net_device *netdev, struct ethtool_eeprom *request, u8 *to)
{
	static const u8 memory[256] = { 0x11, [22] = 41,   128, [34] = 0x27, 0x10, 0x13,
					0x94, [196] = 'S', '1', '2',	     '3' };

	WARN_ON(request->offset < 22 && request->offset + request->len > 3);
	memcpy(to, memory + request->offset, request->len);
	return ((struct sim_nic *)netdev_priv(netdev))->has_module ? 0 : -EIO;
}

static const struct ethtool_ops ethtool_ops = {
	.get_link = ethtool_op_get_link,
	.get_link_ksettings = get_link_ksettings,
	.get_link_ext_state = get_link_ext_state,
#ifdef LINKMON_HAVE_LINK_EXT_STATS
	.get_link_ext_stats = get_link_ext_stats,
#endif
	.get_ringparam = get_ringparam,
	.set_ringparam = set_ringparam,
	.get_fecparam = get_fecparam,
	.get_module_eeprom = get_module_eeprom,
	.get_sset_count = get_sset_count,
	.get_strings = get_strings,
	.get_ethtool_stats = get_ethtool_stats,
};

static const struct ethtool_ops igb_ethtool_ops = {
	.begin = begin,
	.get_ringparam = get_ringparam,
	.get_link_ksettings = get_link_ksettings,
};

static int ieee_getpfc(struct net_device *netdev, struct ieee_pfc *pfc)
{
	struct sim_nic *nic = netdev_priv(netdev);

	pfc->pfc_cap = PRIORITIES;
	pfc->pfc_en = nic->pfc;
	return 0;
}

static const struct dcbnl_rtnl_ops dcbnl_ops = { .ieee_getpfc = ieee_getpfc };

static void setup(struct net_device *netdev)
{
	struct sim_nic *nic = netdev_priv(netdev);

	ether_setup(netdev);
	eth_hw_addr_random(netdev);
	netdev->netdev_ops = &netdev_ops;
	netdev->ethtool_ops = &ethtool_ops;
	netdev->dcbnl_ops = &dcbnl_ops;
	netdev->priv_flags |= IFF_NO_QUEUE;
	netdev->needs_free_netdev = true;
	netdev->max_mtu = 9000;
#ifdef LINKMON_HAVE_NETDEV_LOCK_OPS
	netdev->request_ops_lock = true;
#endif
	nic->speed = SPEED_100000;
	nic->ring_size = SZ_1K;
	nic->netdev = netdev;
	INIT_DELAYED_WORK(&nic->training, end_training);
	netif_carrier_off(netdev);
}

/* "ip link add NAME type simnic" makes one. */
static struct rtnl_link_ops link_ops = {
	.kind = "simnic",
	.priv_size = sizeof(struct sim_nic),
	.setup = setup,
};

static void plug(struct net_device *netdev, bool in)
{
	struct sim_nic *nic = netdev_priv(netdev);

	nic->downs += !in && netif_carrier_ok(netdev);
	nic->unplugged = !in;
	if (!in)
		nic_stop(netdev);
	else if (netif_running(netdev))
		nic_open(netdev);
}

/* What mlx5 does to swap its channels: the link itself stays up. */
static void reconfigure(struct net_device *netdev, u32 ms)
{
	bool had_carrier;

	rtnl_lock();
	had_carrier = netif_carrier_ok(netdev);
	netif_carrier_off(netdev);
	script_pause(ms * USEC_PER_MSEC);
	if (had_carrier)
		netif_carrier_on(netdev);
	rtnl_unlock();
}

int sim_nic_word(struct net_device *netdev, const struct script_word *word)
{
	u32 value = word->value;

	if (netdev->netdev_ops != &netdev_ops)
		return -ENODEV;

	if (script_is(word, "carrier")) {
		plug(netdev, value);
	} else if (script_is(word, "flap")) {
		while (value--) {
			plug(netdev, false);
			script_pause(USEC_PER_MSEC);
			plug(netdev, true);
			script_pause(USEC_PER_MSEC);
		}
	} else if (script_is(word, "igb")) {
		netdev->ethtool_ops = &igb_ethtool_ops;
	} else if (script_is(word, "reconfigure_ms")) {
		reconfigure(netdev, value);
#ifdef LINKMON_HAVE_NETDEV_LOCK_OPS
	} else if (script_is(word, "flash_ms")) {
		/* ethtool holds only this lock, for the whole of a firmware update. */
		netdev_lock(netdev);
		script_pause(value * USEC_PER_MSEC);
		netdev_unlock(netdev);
#endif
	} else if (script_is(word, "hold_rtnl_ms")) {
		rtnl_lock();
		script_pause(value * USEC_PER_MSEC);
		rtnl_unlock();
	} else if (!script_set(settings, netdev_priv(netdev), word)) {
		return -EINVAL;
	}
	return 0;
}

int sim_nic_init(void)
{
	return rtnl_link_register(&link_ops);
}

void sim_nic_exit(void)
{
	rtnl_link_unregister(&link_ops);
}
