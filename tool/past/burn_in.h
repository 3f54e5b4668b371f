/* SPDX-License-Identifier: GPL-2.0 */
/* Whether an interval was recorded throughout and free of trouble, whatever was acknowledged. */
#ifndef TOOL_BURN_IN_H
#define TOOL_BURN_IN_H

#include "core/model/finding.h"
#include "past/past.h"

enum linkmon_verdict burn_in_judge(const struct past *past, struct text *findings);

#endif
