/* SPDX-License-Identifier: GPL-2.0 */
/* The whole host as text. Each returns zero or an errno. */
#ifndef LINKMON_VIEWS_H
#define LINKMON_VIEWS_H

#include "core/model/host.h"

typedef int linkmon_view(struct seq_buf *out);

int linkmon_view_through(struct seq_buf *out,
			 void (*print)(struct seq_buf *out, const struct linkmon_host *host));
linkmon_view linkmon_view_summary, linkmon_view_health, linkmon_view_status, linkmon_view_phy,
	linkmon_view_metrics, linkmon_view_memory, linkmon_view_remember;

#endif
