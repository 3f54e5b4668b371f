/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A process that learns what only user space can reach: the far ends, transport counters and pause.
 * It asks adapters, which can hang, so it is kept apart and only sends the service its lines.
 */
#ifndef TOOL_SURVEYOR_H
#define TOOL_SURVEYOR_H

#include "past/story.h"

struct surveyor {
	pid_t pid;
	int lines; /* for poll(); negative while there is no surveyor */
	struct text unread;
};

void surveyor_start(struct surveyor *surveyor);
void surveyor_stop(struct surveyor *surveyor);
bool surveyor_read(struct surveyor *surveyor, struct story *story, const struct listener *listener);

#endif
