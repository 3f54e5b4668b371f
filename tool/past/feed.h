/* SPDX-License-Identifier: GPL-2.0 */
/* Follows the module's records through its loads, and holds it only while reading. */
#ifndef TOOL_FEED_H
#define TOOL_FEED_H

#include "past/story.h"

/* Between two reads. The module cannot be unloaded during one, and a storm would leave no gap. */
#define FEED_REST_MS 5

/* A load of the module is known by the time of its "started" line. */
struct recorder {
	char text[160];
	struct line started;
};

struct feed {
	int signal; /* for poll() with POLLPRI; negative while there is no module */
	struct recorder recorder;
	bool in_step; /* with the events file, at this place: */
	u64 place;
};

bool recorder_read(struct recorder *recorder);

bool feed_attach(struct feed *feed);
bool feed_still_loaded(const struct feed *feed);
int feed_read(struct feed *feed, struct story *story, const struct listener *listener);

#endif
