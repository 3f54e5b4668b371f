/* SPDX-License-Identifier: GPL-2.0 */
/* A question to the hardware. questions.c says when it is asked, and hw/ask.c how. */
#ifndef LINKMON_TRACK_QUESTION_H
#define LINKMON_TRACK_QUESTION_H

#include "core/decode/look.h"
#include "core/decode/reading.h"
#include "core/decode/registers.h"
#include "core/model/status.h"
#include "core/track/addresses.h"

/* A call that has lasted this long has hung, unless its row allows it more. */
#define LINKMON_HUNG_US LINKMON_SEC(2)

struct linkmon_hw_port;
struct linkmon_outcome;
struct linkmon_tracker;

#define LINKMON_READS 3

struct linkmon_read {
	enum linkmon_register which; /* or LINKMON_NO_REGISTER, to pass over it */
	int error;
	u8 bytes[LINKMON_REGISTER_SIZE];
};

struct linkmon_task {
	const struct linkmon_question *question; /* NULL if none is due */
	struct linkmon_look_plan plan;
	bool microwatts;
	int error;
	union {
		struct linkmon_reading reading;
		struct {
			struct linkmon_look look;
			u8 eeprom[LINKMON_EEPROM_SIZE];
		};
		u8 attribute[LINKMON_ATTRIBUTE_SIZE];
		struct linkmon_adapter adapter;
		struct linkmon_tables tables;
		struct linkmon_read reads[LINKMON_READS];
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
	enum linkmon_register registers[LINKMON_READS]; /* that it reads, in this order */
};

/* Begins the function that asks. It does not link unless the question has a row. */
#define LINKMON_ASK(name)                                                      \
	extern const struct linkmon_question linkmon_question_##name;          \
	static const void *const row_##name __used = &linkmon_question_##name; \
	linkmon_asker linkmon_ask_##name;                                      \
	int linkmon_ask_##name(struct linkmon_hw_port *port, struct linkmon_task *task)

#endif
