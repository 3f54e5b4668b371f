// SPDX-License-Identifier: GPL-2.0
#include "negotiation.h"
#include "record.h"

static const char *const result_names[] = {
	[LINKMON_RESULT_ACTIVE] = "active",
	[LINKMON_RESULT_FAILED] = "failed",
	[LINKMON_RESULT_PENDING] = "pending",
};

static const char *const phase_keys[] = {
	[LINKMON_PHASE_POLLING] = "polling_ms",
	[LINKMON_PHASE_TRAINING] = "training_ms",
	[LINKMON_PHASE_INIT] = "init_ms",
};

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

static void print_one(struct seq_buf *out, const struct linkmon_identity *id,
		      const struct linkmon_negotiation *one)
{
	s64 total_us = one->phase_us[LINKMON_PHASE_OTHER];
	int i;

	linkmon_record_print_start(out, id, one->start_utc_us, result_names[one->result]);
	if (one->attempts)
		seq_buf_printf(out, " attempts=%u", one->attempts);
	for (i = 0; i < ARRAY_SIZE(phase_keys); i++) {
		total_us += one->phase_us[i];
		if (one->phases_seen & BIT(i))
			seq_buf_printf(out, " %s=%lld", phase_keys[i],
				       linkmon_to_ms(one->phase_us[i]));
	}
	if (one->timed)
		seq_buf_printf(out, " total_ms=%lld", linkmon_to_ms(total_us));
	linkmon_rate_print_keys(out, "link", "rate_mbps", one->link);
	linkmon_rate_print_keys(out, "was", "was_mbps", one->was);
	seq_buf_printf(out, "\n");
}

void linkmon_negotiation_print_all(struct seq_buf *out, const struct linkmon_identity *id,
				   const struct linkmon_negotiations *all, s64 now_us)
{
	u32 age;

	for (age = all->length; age-- > 0;) {
		struct linkmon_negotiation one =
			all->ring[(all->newest + LINKMON_NEGOTIATIONS - age) %
				  LINKMON_NEGOTIATIONS];

		if (one.result == LINKMON_RESULT_PENDING)
			one.phase_us[all->phase] += now_us - all->phase_since_us;
		print_one(out, id, &one);
	}
}
