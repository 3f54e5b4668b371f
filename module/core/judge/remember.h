/* SPDX-License-Identifier: GPL-2.0 */
/* What the host should remember across a reboot, and what "forget" takes out of that. */
#ifndef LINKMON_JUDGE_REMEMBER_H
#define LINKMON_JUDGE_REMEMBER_H

#include "core/model/host.h"

void linkmon_remember_print(struct seq_buf *out, const struct linkmon_host *host);
bool linkmon_remember_forget(const struct linkmon_host *host, const struct linkmon_list *forgotten,
			     struct linkmon_list *kept);

#endif
