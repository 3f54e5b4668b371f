/* SPDX-License-Identifier: GPL-2.0 */
/* Judges the whole host: its ports, then the entries of its lists, then itself. */
#ifndef LINKMON_JUDGE_HOST_H
#define LINKMON_JUDGE_HOST_H

#include "core/model/host.h"

struct linkmon_census {
	unsigned int active;
	unsigned int ignored;
	unsigned int alarmed_ports;
	unsigned int alarmed; /* subjects of any kind */
	u32 alarms;
	u32 findings; /* of any severity, but for the info of virtual ports */
	bool lacks_a_port; /* "missing" is critical */
	u32 own_alarms; /* those that belong to no port */
	enum linkmon_severity worst;
	enum linkmon_verdict verdict;
};

#define linkmon_host_for_each_subject(subject, of) \
	for ((subject)->host = NULL; linkmon_host_next_subject(of, subject);)

bool linkmon_host_next_subject(const struct linkmon_host *host, struct linkmon_subject *subject);
struct linkmon_census linkmon_host_census(const struct linkmon_host *host);

#endif
