/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The list of every device, present or gone, and the configuration that applies to them.
 * orders.c changes them as people ask, recall.c as memory says, and views.c reads them.
 */
#ifndef LINKMON_REGISTRY_H
#define LINKMON_REGISTRY_H

#include <linux/rwsem.h>

#include "core/model/host.h"
#include "device.h"

struct linkmon_registry {
	/*
	 * Serialises changes to the list, and the directories that follow it. No reader
	 * takes it, so debugfs may wait for readers under it. Taken before list_lock.
	 */
	struct mutex topology_lock;
	/* Guards the rest, the devices' registry fields, and linkmon_config. */
	struct rw_semaphore list_lock;
	struct list_head devices;
	struct list_head doomed; /* destroyed when the change is over */
	unsigned int port_count;
	unsigned int unmonitored;
};

extern struct linkmon_registry linkmon_registry;
/* The module's parameter lock is enough to read it. */
extern struct linkmon_config linkmon_config;

#define linkmon_for_each_device(device) list_for_each_entry(device, &linkmon_registry.devices, node)

struct linkmon_device *linkmon_registry_attach(struct ib_device *ibdev);
void linkmon_registry_rename(struct linkmon_device *device, const char *name);
void linkmon_registry_retire(struct linkmon_device *device);
void linkmon_registry_count_unmonitored(int change);
void linkmon_registry_clear(void);

void linkmon_registry_begin_change(void);
void linkmon_registry_end_change(void);
/* Between those two. */
struct linkmon_device *linkmon_registry_add_absent(const struct linkmon_identity *id);
void linkmon_registry_unlist(struct linkmon_device *device);

/* Under list_lock. */
void linkmon_registry_feed_policies(enum linkmon_input_kind kind);
struct linkmon_host *linkmon_registry_snapshot(void);
void linkmon_registry_relate(struct linkmon_host *host, bool afresh);

#endif
