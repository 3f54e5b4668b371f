/* SPDX-License-Identifier: GPL-2.0 */
/* Knows which netdevs each Ethernet port depends on, and passes their news to it. */
#ifndef LINKMON_WATCH_H
#define LINKMON_WATCH_H

#include <linux/list.h>

struct linkmon_port;
struct net_device;

/* Only ever compared: a reference would block the netdev's unregistration. */
struct linkmon_netdevs {
	struct net_device *own;
	struct net_device *bond;
	struct net_device *deciding; /* one of the two */
};

struct linkmon_watcher {
	struct list_head node;
	struct linkmon_netdevs netdevs;
	unsigned long added;
	bool looked_up;
};

u8 linkmon_netdev_phys(const struct net_device *netdev);

int linkmon_watch_init(void);
void linkmon_watch_all_added(void);
void linkmon_watch_exit(void);

void linkmon_watch_add(struct linkmon_port *port);
void linkmon_watch_remove(struct linkmon_port *port);
void linkmon_watch_set(struct linkmon_port *port, const struct linkmon_netdevs *netdevs);
bool linkmon_watch_has_other_port(struct net_device *netdev, const struct linkmon_port *asking);
bool linkmon_watch_complete(const struct linkmon_port *asking);

#endif
