// SPDX-License-Identifier: GPL-2.0
#include "core/format/record.h"
#include "core/base/text.h"
#include "core/format/throttle.h"
#include "core/judge/findings.h"

/* Ten drops and recoveries in full, then ten lines a minute. Summaries have a reserve. */
#define LINE_COST_US LINKMON_SEC(6)
#define RECORD_BURST 50
#define SUMMARY_BURST 60

#define LASTING_US LINKMON_SEC(2)
#define STORM_OVER_US LINKMON_SEC(1)
#define LONGEST_SILENCE_US LINKMON_MINUTE

void linkmon_throttle_skip(struct linkmon_throttle *throttle, u64 first_seq, u64 last_seq,
			   s64 now_us)
{
	if (!throttle->skipped) {
		throttle->first_skip_us = now_us;
		throttle->first_seq = first_seq;
	}
	throttle->last_skip_us = now_us;
	throttle->last_seq = last_seq;
	throttle->skipped += last_seq - first_seq + 1;
}

/* Once one record is skipped all are, until the summary: a gap is always one range. */
bool linkmon_throttle_admit(struct linkmon_throttle *throttle, u64 seq, s64 now_us)
{
	if (!throttle->skipped &&
	    linkmon_budget_take(&throttle->lines, LINE_COST_US, RECORD_BURST, now_us))
		return true;
	linkmon_throttle_skip(throttle, seq, seq, now_us);
	return false;
}

/* Returns whether to log @record now. A change to CRITICAL is logged even within a gap. */
bool linkmon_throttle_offer(struct linkmon_throttle *throttle, u64 seq,
			    const struct linkmon_record *record, s64 now_us)
{
	bool wanted = linkmon_record_level(record) != LOGLEVEL_DEBUG, urgent = false, admitted;

	if (record->event == LINKMON_EV_HEALTH) {
		/* The host also goes between OK and UNKNOWN, as its devices come and go. */
		wanted = record->findings || throttle->findings;
		urgent = record->verdict == LINKMON_VERDICT_CRITICAL &&
			 record->verdict != throttle->verdict;
		throttle->findings = record->findings;
		throttle->verdict = record->verdict;
	}
	admitted = wanted && linkmon_throttle_admit(throttle, seq, now_us);

	if (record->event == LINKMON_EV_DOWN) {
		throttle->down = *record;
		throttle->down_seq = admitted ? 0 : seq;
	} else if (record->event == LINKMON_EV_ACTIVE) {
		throttle->down_seq = 0;
	}
	return admitted || urgent;
}

/* If throttle->down was skipped and has lasted, so that it is logged after all: its seq. */
u64 linkmon_throttle_lasting_down(struct linkmon_throttle *throttle, s64 now_us)
{
	u64 seq = throttle->down_seq;

	if (now_us - throttle->down.at.uptime_us < LASTING_US)
		return 0;
	throttle->down_seq = 0;
	return seq;
}

/* If it is, its line has been paid for. */
bool linkmon_throttle_summary_due(struct linkmon_throttle *throttle, s64 now_us)
{
	return throttle->skipped &&
	       (now_us - throttle->last_skip_us >= STORM_OVER_US ||
		now_us - throttle->first_skip_us >= LONGEST_SILENCE_US) &&
	       linkmon_budget_take(&throttle->lines, LINE_COST_US, SUMMARY_BURST, now_us);
}

/* The host has no @status. */
void linkmon_throttle_summarise(struct linkmon_throttle *throttle, struct seq_buf *out,
				const struct linkmon_status *status, struct linkmon_time now)
{
	struct linkmon_record record = { .at = now, .event = LINKMON_EV_SKIPPED };

	record.numbers[0] = throttle->skipped;
	throttle->skipped = 0;
	linkmon_record_print(out, status ? &status->id : NULL, 0, &record, NULL);
	seq_buf_printf(out, " first_seq=%llu last_seq=%llu", throttle->first_seq,
		       throttle->last_seq);
	if (status)
		seq_buf_printf(out, " drops=%llu state=%s", status->past.drops,
			       linkmon_status_state_word(status));
	if (status && !status->contact.unknown)
		linkmon_rate_print_keys(out, "link", "rate_mbps", status->link.rate);
	seq_buf_printf(out, " verdict=%s",
		       linkmon_verdict_name(status ? status->health.verdict : throttle->verdict));
}
