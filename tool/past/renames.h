/* SPDX-License-Identifier: GPL-2.0 */
/* A port's lines under the name that it had then, or under its last. */
#ifndef TOOL_RENAMES_H
#define TOOL_RENAMES_H

#include "past/line.h"

int renames_read_histories(struct text *into, bool (*wanted)(const char *port));
void renames_resolve(struct lines *lines, s64 until_uptime_us);

#endif
