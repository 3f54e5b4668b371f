/* SPDX-License-Identifier: GPL-2.0 */
/* Knows which netdevs each Ethernet port depends on, and passes their news to it. */
#ifndef LINKMON_NOTIFIER_H
#define LINKMON_NOTIFIER_H

#include "core/track/tracker.h"
#include "hw/hw.h"

/* Is called under a spinlock. */
typedef void linkmon_listener(struct linkmon_hw_port *port, struct linkmon_input input);

u8 linkmon_netdev_phys(const struct net_device *netdev);

int linkmon_notifier_init(linkmon_listener *listener);
void linkmon_notifier_all_added(void);
void linkmon_notifier_exit(void);

void linkmon_notifier_add(struct linkmon_hw_port *port);
void linkmon_notifier_remove(struct linkmon_hw_port *port);
void linkmon_notifier_set(struct linkmon_hw_port *port, const struct linkmon_netdevs *netdevs);
bool linkmon_notifier_has_other_port(struct net_device *netdev,
				     const struct linkmon_hw_port *asking);
bool linkmon_notifier_stands_for(const char *name);
bool linkmon_notifier_complete(const struct linkmon_hw_port *asking);

#endif
