/* SPDX-License-Identifier: GPL-2.0 */
/* Events that no reading has dealt with yet: how many, and when those that matter came. */
#ifndef LINKMON_CORE_TALLY_H
#define LINKMON_CORE_TALLY_H

#include "clock.h"

struct linkmon_tally {
	struct linkmon_time first_err;
	struct linkmon_time last_err;
	struct linkmon_time first_active;
	struct linkmon_time last_active;
	struct linkmon_time err_after_first_active;
	struct linkmon_time err_after_last_active; /* or the first, if no ACTIVE came */
	u32 errs;
	u32 actives;
	bool pkey;
};

void linkmon_tally_take(struct linkmon_tally *tally, struct linkmon_tally *later);
void linkmon_tally_err(struct linkmon_tally *tally, struct linkmon_time at);
void linkmon_tally_active(struct linkmon_tally *tally, struct linkmon_time at);

#endif
