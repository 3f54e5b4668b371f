/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps the module's memory of the ports in use from one load to the next. */
#ifndef TOOL_MEMORY_H
#define TOOL_MEMORY_H

#include "past/feed.h"

size_t memory_split(struct text *saved, void (*restore)(const char *list));
void memory_restore(const struct feed *feed);
void memory_save(const struct feed *feed);

#endif
