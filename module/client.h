/* SPDX-License-Identifier: GPL-2.0 */
/* The ib_client: attaches each RDMA device, and passes on its events. */
#ifndef LINKMON_CLIENT_H
#define LINKMON_CLIENT_H

int linkmon_client_init(void);
void linkmon_client_exit(void);

#endif
