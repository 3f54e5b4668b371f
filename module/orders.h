/* SPDX-License-Identifier: GPL-2.0 */
/* What people ask through the parameters. Every port has been judged again when a call returns. */
#ifndef LINKMON_ORDERS_H
#define LINKMON_ORDERS_H

#include "core/model/config.h"

void linkmon_orders_set(void *field, const void *value, size_t size);
int linkmon_orders_ack(const struct linkmon_list *list, u32 uid);
int linkmon_orders_forget(const struct linkmon_list *list, u32 uid);
int linkmon_orders_maintain(const struct linkmon_list *list,
			    const struct linkmon_maintenance *maintenance);

#endif
