/* SPDX-License-Identifier: GPL-2.0 */
/* Takes into the store what the journal has and the store lacks. */
#ifndef TOOL_IMPORT_H
#define TOOL_IMPORT_H

#include "past/loads.h"

bool import_load(const struct load *logged, s64 before_uptime_us);
bool import_journal(s64 running_load, s64 caught_up_uptime_us);

#endif
