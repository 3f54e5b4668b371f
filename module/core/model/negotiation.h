/* SPDX-License-Identifier: GPL-2.0 */
/* Times each bring-up, and keeps the last few. */
#ifndef LINKMON_MODEL_NEGOTIATION_H
#define LINKMON_MODEL_NEGOTIATION_H

#include "core/base/clock.h"
#include "core/decode/rate.h"

#define LINKMON_NEGOTIATIONS 32

enum linkmon_phase {
	LINKMON_PHASE_POLLING,
	LINKMON_PHASE_TRAINING,
	LINKMON_PHASE_INIT,
	LINKMON_PHASE_OTHER,
	LINKMON_PHASES,
};

enum linkmon_result {
	LINKMON_RESULT_ACTIVE,
	LINKMON_RESULT_FAILED,
	LINKMON_RESULT_PENDING,
};

struct linkmon_negotiation {
	s64 start_utc_us;
	s64 phase_us[LINKMON_PHASES];
	struct linkmon_rate link;
	struct linkmon_rate was;
	u32 attempts;
	u8 phases_seen; /* a bit for each */
	u8 result;
	bool timed; /* the phases add up to its whole length */
};

struct linkmon_negotiations {
	struct linkmon_negotiation ring[LINKMON_NEGOTIATIONS];
	u32 newest;
	u32 length;

	/* Of the pending one. */
	s64 start_us;
	s64 phase_since_us;
	u8 phase;
};

static inline bool linkmon_negotiation_pending(const struct linkmon_negotiations *all)
{
	return all->ring[all->newest].result == LINKMON_RESULT_PENDING;
}

enum linkmon_phase linkmon_negotiation_phase(u8 state, u8 phys);
void linkmon_negotiation_open(struct linkmon_negotiations *all, struct linkmon_time at,
			      struct linkmon_rate was, bool timed);
void linkmon_negotiation_observe(struct linkmon_negotiations *all, u8 state, u8 phys,
				 struct linkmon_rate rate, s64 at_us);
void linkmon_negotiation_fail(struct linkmon_negotiations *all, s64 at_us);

#endif
