/* SPDX-License-Identifier: GPL-2.0 */
/* The sampler's questions to a driver. They may block for minutes, so no lock of ours is held. */
#ifndef LINKMON_QUERY_H
#define LINKMON_QUERY_H

struct linkmon_port;
struct linkmon_task;

void linkmon_query(struct linkmon_port *port, struct linkmon_task *task);

#endif
