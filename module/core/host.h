/* SPDX-License-Identifier: GPL-2.0 */
/* Every port at one instant, and the entries of the lists that those leave unsatisfied. */
#ifndef LINKMON_CORE_HOST_H
#define LINKMON_CORE_HOST_H

#include "config.h"

struct linkmon_host {
	const struct linkmon_config *config;
	s64 now_us;
	unsigned int unmonitored; /* devices that could not be attached */
	unsigned int port_count;
	struct linkmon_status ports[];
};

/* An entry of expect or remember that the host does not satisfy. */
struct linkmon_missing {
	struct linkmon_entry entry;
	const struct linkmon_list *list;
	enum linkmon_severity severity;
	unsigned int found;
	unsigned int next_port;
};

#define linkmon_host_for_each_port(status, host) \
	for (status = (host)->ports; status < (host)->ports + (host)->port_count; status++)

#define linkmon_host_for_each_missing(missing, host) \
	for ((missing)->list = NULL; linkmon_host_next_missing(host, missing);)

unsigned int linkmon_host_count(const struct linkmon_host *host, const struct linkmon_entry *entry,
				unsigned int *start);
bool linkmon_host_next_missing(const struct linkmon_host *host, struct linkmon_missing *missing);

#endif
