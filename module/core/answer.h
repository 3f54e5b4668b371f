/* SPDX-License-Identifier: GPL-2.0 */
/* Weighs what the sampler brings back before any of it is believed. Internal to the tracker. */
#ifndef LINKMON_CORE_ANSWER_H
#define LINKMON_CORE_ANSWER_H

#include "tracker.h"

void linkmon_answer_take(struct linkmon_tracker *tracker, const struct linkmon_task *task);

#endif
