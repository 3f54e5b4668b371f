// SPDX-License-Identifier: GPL-2.0
#include "core/format/negotiations.h"
#include "core/format/record.h"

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
