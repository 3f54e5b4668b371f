/* SPDX-License-Identifier: GPL-2.0 */
/* The table of questions: which one is next, and what is done with its answer. */
#ifndef LINKMON_TRACK_QUESTIONS_H
#define LINKMON_TRACK_QUESTIONS_H

#include "core/track/parts.h"
#include "core/track/question.h"

void linkmon_questions_prepare(struct linkmon_tracker *tracker, int job, struct linkmon_task *task);
void linkmon_questions_take(struct linkmon_tracker *tracker, const struct linkmon_task *task);

#endif
