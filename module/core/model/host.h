/* SPDX-License-Identifier: GPL-2.0 */
/* Every port at one instant, and the things in it that a finding can be about. */
#ifndef LINKMON_MODEL_HOST_H
#define LINKMON_MODEL_HOST_H

#include "core/model/config.h"

struct linkmon_host {
	const struct linkmon_config *config;
	struct linkmon_time now;
	unsigned int unmonitored; /* devices that could not be attached */
	unsigned int port_count;
	struct linkmon_status ports[];
};

/* A port, an entry of expect or remember, or with neither the host itself. */
struct linkmon_subject {
	const struct linkmon_host *host;
	const struct linkmon_status *port;
	const struct linkmon_list *list;
	struct linkmon_entry entry;
	unsigned int found; /* ports that satisfy the entry */
	unsigned int awaited; /* and those that may yet, as they are in grace */
	bool as_many_as_remembered; /* ports are in use, though under other names */
	unsigned int next_port;
	struct linkmon_health health;
};

#define linkmon_host_for_each_port(status, host) \
	for (status = (host)->ports; status < (host)->ports + (host)->port_count; status++)

#endif
