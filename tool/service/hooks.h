/* SPDX-License-Identifier: GPL-2.0 */
/* Runs the site's programs for drops and changes of verdict. */
#ifndef TOOL_HOOKS_H
#define TOOL_HOOKS_H

#include "past/story.h"

void hooks_hear(const struct line *line, const struct standing *before,
		const struct standing *after);
s64 hooks_run(s64 now_us);
void hooks_reap(pid_t pid, int status);
bool hooks_are_busy(void);
void hooks_stop(void);

#endif
