// SPDX-License-Identifier: GPL-2.0
#include "tally.h"

static struct linkmon_time either(struct linkmon_time preferred, struct linkmon_time other)
{
	return preferred.uptime_us ? preferred : other;
}

static void merge(struct linkmon_tally *tally, const struct linkmon_tally *later)
{
	tally->err_after_first_active =
		either(tally->err_after_first_active,
		       tally->actives ? later->first_err : later->err_after_first_active);
	tally->err_after_last_active =
		later->actives ? later->err_after_last_active :
				 either(tally->err_after_last_active, later->err_after_last_active);
	tally->first_err = either(tally->first_err, later->first_err);
	tally->last_err = either(later->last_err, tally->last_err);
	tally->first_active = either(tally->first_active, later->first_active);
	tally->last_active = either(later->last_active, tally->last_active);
	tally->errs += later->errs;
	tally->actives += later->actives;
	tally->pkey |= later->pkey;
}

/* Adds the @later events to @tally, and leaves none there. */
void linkmon_tally_take(struct linkmon_tally *tally, struct linkmon_tally *later)
{
	merge(tally, later);
	*later = (struct linkmon_tally){};
}

void linkmon_tally_err(struct linkmon_tally *tally, struct linkmon_time at)
{
	struct linkmon_tally one = {
		.first_err = at, .last_err = at, .err_after_last_active = at, .errs = 1
	};

	merge(tally, &one);
}

void linkmon_tally_active(struct linkmon_tally *tally, struct linkmon_time at)
{
	struct linkmon_tally one = { .first_active = at, .last_active = at, .actives = 1 };

	merge(tally, &one);
}
