/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps the module's evidence from one load to the next. */
#ifndef TOOL_MEMORY_H
#define TOOL_MEMORY_H

#include "past/feed.h"

size_t memory_split(struct text *saved, void (*restore)(const char *lines));
size_t memory_convert_remember(struct text *remember, struct text *memory);
void memory_begin_load(void);
bool memory_is_restored(void);
void memory_restore(const struct feed *feed);
bool memory_save(const struct feed *feed);
void memory_hold_verdict(const struct feed *feed);

#endif
