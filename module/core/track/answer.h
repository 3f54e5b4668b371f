/* SPDX-License-Identifier: GPL-2.0 */
/* Decides whether a reading is believed, or what is unknown instead. */
#ifndef LINKMON_TRACK_ANSWER_H
#define LINKMON_TRACK_ANSWER_H

#include "core/track/parts.h"
#include "core/track/question.h"

struct linkmon_outcome linkmon_answer_port(struct linkmon_tracker *tracker, int error,
					   const struct linkmon_reading *reading);
struct linkmon_outcome linkmon_answer_netdev(struct linkmon_tracker *tracker,
					     const struct linkmon_task *task);

#endif
