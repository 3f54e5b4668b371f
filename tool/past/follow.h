/* SPDX-License-Identifier: GPL-2.0 */
/* Tells each new line as it comes, through reloads of the module. */
#ifndef TOOL_FOLLOW_H
#define TOOL_FOLLOW_H

#include "past/story.h"

__noreturn void follow_news(struct story *story, s64 load, const struct listener *listener);

#endif
