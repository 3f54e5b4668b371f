/* SPDX-License-Identifier: GPL-2.0 */
/* The remember parameter: a list of the ports in use, and what "forget" takes out of it. */
#ifndef LINKMON_JUDGE_REMEMBER_H
#define LINKMON_JUDGE_REMEMBER_H

#include "core/model/host.h"

/* An entry of remember for which no port speaks. */
static inline bool linkmon_remember_is_unmatched(const struct linkmon_subject *subject)
{
	return subject->list == &subject->host->config->remember &&
	       (subject->entry.count || !subject->found);
}

void linkmon_remember_print(struct seq_buf *out, const struct linkmon_host *host);
bool linkmon_remember_forget(const struct linkmon_host *host, const struct linkmon_list *forgotten,
			     struct linkmon_list *kept);

#endif
