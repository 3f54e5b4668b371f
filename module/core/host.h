/* SPDX-License-Identifier: GPL-2.0 */
/* The host as a whole: what the lists say of each port, the verdict, and what to remember. */
#ifndef LINKMON_CORE_HOST_H
#define LINKMON_CORE_HOST_H

#include "match.h"
#include "status.h"

struct linkmon_config {
	struct linkmon_settings settings;
	struct linkmon_list expect;
	struct linkmon_list remember;
	struct linkmon_list ignore;
};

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
};

#define linkmon_host_for_each_port(status, host) \
	for (status = (host)->ports; status < (host)->ports + (host)->port_count; status++)

#define linkmon_host_for_each_missing(missing, host) \
	for ((missing)->list = NULL; linkmon_host_next_missing(host, missing);)

struct linkmon_policy linkmon_config_policy(const struct linkmon_config *config,
					    const struct linkmon_identity *id);

bool linkmon_host_next_missing(const struct linkmon_host *host, struct linkmon_missing *missing);
bool linkmon_host_forget_entries(const struct linkmon_host *host,
				 const struct linkmon_list *forgotten, struct linkmon_list *kept);
enum linkmon_verdict linkmon_host_verdict(const struct linkmon_host *host);
void linkmon_host_print_verdict(struct seq_buf *out, const struct linkmon_host *host);
void linkmon_host_print_health(struct seq_buf *out, const struct linkmon_host *host);
void linkmon_host_print_remember(struct seq_buf *out, const struct linkmon_host *host);

#endif
