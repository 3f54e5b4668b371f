/* SPDX-License-Identifier: GPL-2.0 */
/* Finds what ports have to do with each other, and notes it in a snapshot of the host. */
#ifndef LINKMON_JUDGE_RELATIONS_H
#define LINKMON_JUDGE_RELATIONS_H

#include "core/model/host.h"

/* Falls that are closer than this may have one cause. */
#define LINKMON_TOGETHER_US LINKMON_SEC(1)

void linkmon_relations_find(struct linkmon_host *host);

/* A switch that dies looks like a bad signal too, but gives no warning. */
static inline bool linkmon_could_be_the_switch(enum linkmon_class class, bool had_a_bad_signal)
{
	return !had_a_bad_signal && (class == LINKMON_CLASS_UNKNOWN ||
				     class == LINKMON_CLASS_SIGNAL || class == LINKMON_CLASS_PEER);
}

#endif
