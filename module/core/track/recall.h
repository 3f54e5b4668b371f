/* SPDX-License-Identifier: GPL-2.0 */
/* Joins the memory of an earlier load to what this one has seen so far. */
#ifndef LINKMON_TRACK_RECALL_H
#define LINKMON_TRACK_RECALL_H

#include "core/judge/memory.h"
#include "core/track/parts.h"

void linkmon_recall(struct linkmon_tracker *tracker, struct linkmon_memory *memory);

#endif
