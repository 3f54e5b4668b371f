/* SPDX-License-Identifier: GPL-2.0 */
/* The counters of retries and time-outs, which blame a whole path and not this link. */
#ifndef TOOL_TRANSPORT_H
#define TOOL_TRANSPORT_H

#include "base/module.h"

#define TRANSPORT_COUNTERS 23

struct transport {
	s64 at_us;
	bool failed; /* the adapter did not answer */
	u32 absent; /* a bit for each counter that the driver lacks */
	u64 count[TRANSPORT_COUNTERS];
};

const char *transport_name(int counter);
bool transport_gave_up(const char *name);
void transport_sample(const struct port *port, struct transport *transport);

#endif
