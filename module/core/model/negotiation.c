// SPDX-License-Identifier: GPL-2.0
#include "core/model/negotiation.h"

enum linkmon_phase linkmon_negotiation_phase(u8 state, u8 phys)
{
	if (linkmon_state_awaits_manager(state))
		return LINKMON_PHASE_INIT;
	if (state == LINKMON_DOWN && phys == LINKMON_PHYS_TRAINING)
		return LINKMON_PHASE_TRAINING;
	if (state == LINKMON_DOWN && phys == LINKMON_PHYS_POLLING)
		return LINKMON_PHASE_POLLING;
	return LINKMON_PHASE_OTHER;
}

static void end_phase(struct linkmon_negotiations *all, s64 at_us)
{
	at_us = max(at_us, all->phase_since_us);
	all->ring[all->newest].phase_us[all->phase] += at_us - all->phase_since_us;
	all->phase_since_us = at_us;
}

void linkmon_negotiation_fail(struct linkmon_negotiations *all, s64 at_us)
{
	if (!linkmon_negotiation_pending(all))
		return;
	end_phase(all, at_us);
	all->ring[all->newest].result = LINKMON_RESULT_FAILED;
}

/* One that is still pending has failed. */
void linkmon_negotiation_open(struct linkmon_negotiations *all, struct linkmon_time at,
			      struct linkmon_rate was, bool timed)
{
	linkmon_negotiation_fail(all, at.uptime_us);

	all->newest = (all->newest + 1) % LINKMON_NEGOTIATIONS;
	all->length = min_t(u32, all->length + 1, LINKMON_NEGOTIATIONS);
	all->ring[all->newest] = (struct linkmon_negotiation){
		.start_utc_us = at.utc_us,
		.was = was,
		.result = LINKMON_RESULT_PENDING,
		.timed = timed,
	};
	all->start_us = at.uptime_us;
	all->phase_since_us = at.uptime_us;
	all->phase = LINKMON_PHASE_OTHER;
}

void linkmon_negotiation_observe(struct linkmon_negotiations *all, u8 state, u8 phys,
				 struct linkmon_rate rate, s64 at_us)
{
	struct linkmon_negotiation *pending = &all->ring[all->newest];
	enum linkmon_phase phase = linkmon_negotiation_phase(state, phys);

	if (!linkmon_negotiation_pending(all))
		return;

	end_phase(all, at_us);
	if (phase == LINKMON_PHASE_TRAINING && all->phase != phase)
		pending->attempts++;
	all->phase = phase;
	pending->phases_seen |= BIT(phase);
	if (state > LINKMON_DOWN)
		pending->link = rate;
	if (linkmon_state_active(state))
		pending->result = LINKMON_RESULT_ACTIVE;
}
