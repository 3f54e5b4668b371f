// SPDX-License-Identifier: GPL-2.0
/*
 * A serial console can take seconds over a line, and the gate waits for ib_linkmon's list_lock.
 * So on a kernel with lockdep, it is an error to print a record while holding that lock.
 */
#include "sim.h"

#ifdef CONFIG_LOCKDEP
#include <trace/events/printk.h>

static void check_locks(void *unused, const char *text, size_t length)
{
	int i;

	if (!strnstr(text, "ib_linkmon: ", length))
		return;
	for (i = 0; i < current->lockdep_depth; i++)
		WARN_ON_ONCE(!strcmp(current->held_locks[i].instance->name, "list_lock"));
}

int sim_log_init(void)
{
	return register_trace_console(check_locks, NULL);
}

void sim_log_exit(void)
{
	unregister_trace_console(check_locks, NULL);
	tracepoint_synchronize_unregister();
}
#else
int sim_log_init(void)
{
	return 0;
}

void sim_log_exit(void)
{
}
#endif
