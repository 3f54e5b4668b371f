/* SPDX-License-Identifier: GPL-2.0 */
/* Sends a port's new records to the tracepoint and the kernel log. */
#ifndef LINKMON_ANNOUNCE_H
#define LINKMON_ANNOUNCE_H

#include <linux/types.h>

struct linkmon_port;

bool linkmon_announce_due(struct linkmon_port *port);
void linkmon_announce(struct linkmon_port *port);
void linkmon_announce_last(struct linkmon_port *port);
void linkmon_announce_recorder(const char *event);

#endif
