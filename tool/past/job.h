/* SPDX-License-Identifier: GPL-2.0 */
/* When a Slurm job ran. */
#ifndef TOOL_JOB_H
#define TOOL_JOB_H

#include "base/times.h"

struct interval job_interval(const char *typed);

#endif
