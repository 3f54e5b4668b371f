/* SPDX-License-Identifier: GPL-2.0 */
/* A simulated RDMA adapter and Ethernet interface, registered with the real cores. */
#ifndef IB_SIM_H
#define IB_SIM_H

#include <linux/netdevice.h>
#include <rdma/ib_pma.h>

#include "script.h"

/* u8 before Linux 5.13. */
#define sim_port_t typeof(((struct ib_event *)0)->element.port_num)

#define SIM_RECENT_CALLS 64

struct sim_port {
	/* What a query answers. A DOWN port gives junk_speed, and keeps its old LIDs. */
	u32 state, phys, width, speed, junk_speed, lid, sm_lid;
	u32 torn; /* this many queries give a speed that is not the link's */
	u32 unstable;
	u32 fail; /* an errno */
	u32 quiet; /* sends no events */
	u32 announce_init; /* PORT_ERR for INIT, as mlx5 does */
	u32 refuse_mad; /* 1 by its result, 2 by the reply's status, 3 by an errno */
	u32 traffic; /* port_xmit_data grows with time */
	u8 port_info[64];
	struct ib_pma_portcounters counters;
	struct net_device *netdev;

	/* ib_linkmon's calls; peak is the most in any second. */
	struct sim_calls {
		u32 all, queries, counter_mads, info_mads, lookups, peak;
		u32 by_others;
		u64 recent_ns[SIM_RECENT_CALLS];
	} calls;
};

struct sim_device {
	struct ib_device ibdev;
	struct list_head node;
	struct kref users;
	char id[IB_DEVICE_NAME_MAX];
	const struct sim_kind *kind;
	struct device *parent;
	bool own_parent;

	/* Held to send an event, so that none follows the start of unregistration. */
	struct rw_semaphore alive_lock;
	bool alive;

	spinlock_t lock; /* the ports */
	u32 delay_us;
	u32 hang;
	atomic_t in_flight;
	u32 overlaps;
	struct sim_port *ports;
};

extern wait_queue_head_t sim_unhang;

bool sim_caller_is_linkmon(void);

int sim_device_add(const char *id, char *options);
int sim_device_del(struct sim_device *sim);
struct sim_device *sim_device_get(const char *id);
void sim_device_put(struct sim_device *sim);
void sim_device_print_calls(struct seq_file *file);
void sim_device_call(struct sim_device *sim, u32 port, u32 *count);
int sim_device_init(void);
void sim_device_exit(void);

int sim_device_word(struct sim_device *sim, u32 port, const struct script_word *word);
int sim_bind_netdev(struct sim_device *sim, u32 number, struct net_device *netdev);

int sim_process_mad(struct ib_device *ibdev, int flags, sim_port_t port, const struct ib_wc *wc,
		    const struct ib_grh *grh, const struct ib_mad *in, struct ib_mad *out,
		    size_t *size, u16 *pkey_index);
void sim_mad_defaults(struct sim_port *port);
int sim_mad_word(struct sim_port *port, const struct script_word *word);

int sim_nic_word(struct net_device *netdev, const struct script_word *word);
int sim_nic_init(void);
void sim_nic_exit(void);

int sim_log_init(void);
void sim_log_exit(void);

int sim_pci_forge(const char *address, const char *links);
void sim_pci_exit(void);

static inline struct sim_device *to_sim(struct ib_device *ibdev)
{
	return container_of(ibdev, struct sim_device, ibdev);
}

#endif
