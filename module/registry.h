/* SPDX-License-Identifier: GPL-2.0 */
/* Every device, present or gone, and the configuration that applies to them. */
#ifndef LINKMON_REGISTRY_H
#define LINKMON_REGISTRY_H

#include "core/model/host.h"
#include "device.h"

typedef void linkmon_host_printer(struct seq_buf *out, const struct linkmon_host *host);

/* Read it under the module's parameter lock; change it through linkmon_registry_set(). */
extern struct linkmon_config linkmon_config;

struct linkmon_device *linkmon_registry_attach(struct ib_device *ibdev);
void linkmon_registry_rename(struct linkmon_device *device, const char *name);
void linkmon_registry_retire(struct linkmon_device *device);
void linkmon_registry_count_unmonitored(int change);
void linkmon_registry_clear(void);

void linkmon_registry_set(void *field, const void *value, size_t size);
int linkmon_registry_ack(const struct linkmon_list *list, u32 uid);
int linkmon_registry_forget(const struct linkmon_list *list, u32 uid);
int linkmon_registry_remember_more(const struct linkmon_list *list);

void linkmon_registry_visit(void (*visit)(struct linkmon_device *device, void *context),
			    void *context);
unsigned int linkmon_registry_port_count(void);
void linkmon_registry_print_summary(struct seq_buf *out);
int linkmon_registry_print(struct seq_buf *out, linkmon_host_printer *print);

#endif
