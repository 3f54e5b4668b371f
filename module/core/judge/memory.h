/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The evidence that outlasts the module, as text. Each line stands alone, so a damaged one loses only
 * itself, and any number can be written back a page at a time.
 */
#ifndef LINKMON_JUDGE_MEMORY_H
#define LINKMON_JUDGE_MEMORY_H

#include "core/base/window.h"
#include "core/model/host.h"

#define LINKMON_MEMORY_FORMAT 1

/* One line, with its times turned into this boot's uptime. */
struct linkmon_memory {
	enum {
		LINKMON_MEMORY_OF_PORT,
		LINKMON_MEMORY_OF_WINDOW, /* one of the port's */
		LINKMON_MEMORY_OF_ENTRY, /* of remember */
		LINKMON_MEMORY_OF_HOST,
	} kind;
	bool same_boot;
	struct linkmon_status was; /* the fields that memory has */
	enum linkmon_window_kind window_kind;
	struct linkmon_window window;
	char entry[LINKMON_ENTRY_MAX + 1];
};

/* @scratch is only room to work in. */
void linkmon_memory_print_port(struct seq_buf *out, const struct linkmon_status *status,
			       const struct linkmon_window *windows,
			       struct linkmon_status *scratch);
void linkmon_memory_print_host(struct seq_buf *out, const struct linkmon_host *host,
			       struct linkmon_status *scratch);
const char *linkmon_memory_parse(struct linkmon_memory *memory, char *line,
				 struct linkmon_time now);

#endif
