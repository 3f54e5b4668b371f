/* SPDX-License-Identifier: GPL-2.0 */
/* Other programs, and work that may hang on firmware. */
#ifndef TOOL_PROGRAMS_H
#define TOOL_PROGRAMS_H

#include <signal.h>

#include "base/system.h"

/* How long a command waits for anything that may hang. */
#define PATIENCE_S 10

#define ARGUMENTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

struct program {
	const char *const *arguments;
	char *const *environment; /* NULL for our own */
	int output; /* these two are descriptors; zero leaves ours, and -1 discards */
	int errors;
	bool own_session; /* out of reach of Ctrl-C */
};

pid_t program_start(const struct program *program);
int program_exit_code(int wait_status);
sigset_t signals_block(const int *signals, size_t count);
int program_wait(pid_t pid);
int program_output(const char *const *arguments, struct text *into);

void *shared_memory(size_t count, size_t size);
void run_apart(size_t count, void (*work)(size_t index, void *context), void *context);

#endif
