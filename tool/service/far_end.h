/* SPDX-License-Identifier: GPL-2.0 */
/* Learns what is at the far end of each link: by a one-hop Get on InfiniBand, and from lldpd on Ethernet. */
#ifndef TOOL_FAR_END_H
#define TOOL_FAR_END_H

#include "base/module.h"

/* All printable, and all empty if it is not known. */
struct far_end {
	char guid[48];
	char port[65];
	char name[65];
};

struct far_end_search {
	struct far_end found;
	char asked_for[32]; /* the time at which the link came up */
};

void far_end_begin_round(void);
void far_end_look(struct far_end_search *search, const struct port *port);
bool far_end_from_lldp(struct far_end *end, const char *answer, const char *netdev);

#endif
