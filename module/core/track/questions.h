/* SPDX-License-Identifier: GPL-2.0 */
/* The table of questions: which one is next, and what is done with its answer. */
#ifndef LINKMON_TRACK_QUESTIONS_H
#define LINKMON_TRACK_QUESTIONS_H

#include "core/track/parts.h"
#include "core/track/question.h"

const struct linkmon_question *linkmon_questions_get(const struct linkmon_tracker *tracker,
						     int job);

#endif
