// SPDX-License-Identifier: GPL-2.0
#include "record.h"
#include "text.h"
#include "throttle.h"

/* Ten drops and recoveries in full, then ten lines a minute. Summaries have a reserve. */
#define LINE_COST_US LINKMON_SEC(6)
#define RECORD_BURST 50
#define SUMMARY_BURST 60

#define STORM_OVER_US LINKMON_SEC(1)
#define LONGEST_SILENCE_US LINKMON_MINUTE

/* Once one record is skipped all are, until the summary: a gap is always one range. */
bool linkmon_throttle_admit(struct linkmon_throttle *throttle, u64 seq, s64 now_us)
{
	if (!throttle->skipped) {
		if (linkmon_budget_take(&throttle->lines, LINE_COST_US, RECORD_BURST, now_us))
			return true;
		throttle->first_skip_us = now_us;
		throttle->first_seq = seq;
	}
	throttle->last_skip_us = now_us;
	throttle->last_seq = seq;
	throttle->skipped++;
	return false;
}

/* If it is, its line has been paid for. */
bool linkmon_throttle_summary_due(struct linkmon_throttle *throttle, s64 now_us)
{
	return throttle->skipped &&
	       (now_us - throttle->last_skip_us >= STORM_OVER_US ||
		now_us - throttle->first_skip_us >= LONGEST_SILENCE_US) &&
	       linkmon_budget_take(&throttle->lines, LINE_COST_US, SUMMARY_BURST, now_us);
}

void linkmon_throttle_summarise(struct linkmon_throttle *throttle, struct seq_buf *out,
				const struct linkmon_status *status)
{
	linkmon_record_print_start(out, &status->id, status->now.utc_us, "skipped");
	seq_buf_printf(out, " uptime=");
	linkmon_text_seconds(out, status->now.uptime_us);
	seq_buf_printf(out, " records=%llu first_seq=%llu last_seq=%llu drops=%llu state=%s",
		       throttle->skipped, throttle->first_seq, throttle->last_seq, status->drops,
		       linkmon_status_state_word(status));
	if (!status->blind)
		linkmon_rate_print_keys(out, "link", "rate_mbps", status->rate);
	seq_buf_printf(out, " verdict=%s", linkmon_verdict_name(status->health.verdict));
	throttle->skipped = 0;
}
