/* SPDX-License-Identifier: GPL-2.0 */
/* Finds what ports have to do with each other, and notes it in a snapshot of the host. */
#ifndef LINKMON_JUDGE_RELATIONS_H
#define LINKMON_JUDGE_RELATIONS_H

#include "core/model/host.h"

void linkmon_relations_find(struct linkmon_host *host);

#endif
