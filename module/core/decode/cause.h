/* SPDX-License-Identifier: GPL-2.0 */
/* Firmware's codes for why a link fell and why it stays down, in our words. */
#ifndef LINKMON_DECODE_CAUSE_H
#define LINKMON_DECODE_CAUSE_H

#include "core/base/kernel.h"

enum linkmon_class {
	LINKMON_CLASS_UNKNOWN,
	LINKMON_CLASS_SIGNAL,
	LINKMON_CLASS_CABLE,
	LINKMON_CLASS_THERMAL,
	LINKMON_CLASS_COMMAND,
	LINKMON_CLASS_PEER,
	LINKMON_CLASS_FLOW_CONTROL,
	LINKMON_CLASSES,
};

enum linkmon_blame {
	LINKMON_BLAME_NOBODY,
	LINKMON_BLAME_LOCAL,
	LINKMON_BLAME_REMOTE,
};

#define LINKMON_STATUS_UNPLUGGED 1024

/* Of one drop. Zero is unknown in each. */
struct linkmon_cause {
	u16 status; /* while the link was down */
	u8 local;
	u8 remote;
	u8 blame;
	u8 class;
};

struct linkmon_meaning {
	u16 first, last;
	enum linkmon_class class;
	const char *words;
	bool has_partner; /* a status that proves one, with which the link cannot form */
};

struct linkmon_cause linkmon_cause_decode(const u8 *last_down);
u16 linkmon_cause_decode_status(const u8 *page);
enum linkmon_class linkmon_cause_class(const struct linkmon_cause *cause);
const struct linkmon_meaning *linkmon_cause_reason(unsigned int code);
const struct linkmon_meaning *linkmon_cause_status(unsigned int code);
const char *linkmon_class_name(enum linkmon_class class);
const char *linkmon_class_remedy(enum linkmon_class class);

#endif
