/* SPDX-License-Identifier: GPL-2.0 */
/* A question to the hardware. questions.c says when it is asked, and hw/ask.c how. */
#ifndef LINKMON_TRACK_QUESTION_H
#define LINKMON_TRACK_QUESTION_H

#include "core/decode/look.h"
#include "core/decode/reading.h"
#include "core/decode/registers.h"
#include "core/model/status.h"

/* A call that has lasted this long has hung, unless its row allows it more. */
#define LINKMON_HUNG_US LINKMON_SEC(2)

struct linkmon_hw_port;
struct linkmon_outcome;
struct linkmon_tracker;

struct linkmon_task {
	const struct linkmon_question *question; /* NULL if none is due */
	struct linkmon_look_plan plan;
	int error;
	union {
		struct linkmon_reading reading;
		struct linkmon_look look;
		u8 attribute[LINKMON_ATTRIBUTE_SIZE];
		struct linkmon_adapter adapter;
		u8 bytes[LINKMON_REGISTER_SIZE];
	};
};

/* Fills in the task's answer, and returns an errno or zero. The core never calls one. */
typedef int linkmon_asker(struct linkmon_hw_port *port, struct linkmon_task *task);

struct linkmon_question {
	const char *name;
	linkmon_asker *ask;
	void (*take)(struct linkmon_tracker *tracker, const struct linkmon_task *task);
	s64 (*when)(const struct linkmon_tracker *tracker, const struct linkmon_outcome *outcome);
	s64 hung_after_us;
};

/* Begins the function that asks. It does not link unless the question has a row. */
#define LINKMON_ASK(name)                                                      \
	extern const struct linkmon_question linkmon_question_##name;          \
	static const void *const row_##name __used = &linkmon_question_##name; \
	linkmon_asker linkmon_ask_##name;                                      \
	int linkmon_ask_##name(struct linkmon_hw_port *port, struct linkmon_task *task)

#endif
