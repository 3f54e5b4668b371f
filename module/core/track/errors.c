// SPDX-License-Identifier: GPL-2.0
#include "core/track/errors.h"

/* A noisy link must not push its drops out of the history. */
#define RECORD_COST_US LINKMON_HOUR
#define RECORD_BURST 8

/* The counters that raise link_errors. */
#define JUDGED                                                                        \
	(BIT(LINKMON_SYMBOL_ERROR) | BIT(LINKMON_RECOVERY) | BIT(LINKMON_INTEGRITY) | \
	 BIT(LINKMON_OVERRUN) | BIT(LINKMON_RCV_ERRORS))

/* While its link moves, hfi1 can pin a counter that the fabric manager shares. */
bool linkmon_errors_readable(const struct linkmon_status *s)
{
	return s->id.counters_kept &&
	       (s->id.layer != LINKMON_OMNI_PATH || linkmon_state_active(s->link.state));
}

/* Adds the rises that records tell of to @sums. Returns whether those hold any. */
static bool add_up(u32 *sums, const u32 *rise)
{
	bool any = false;
	int i;

	for (i = 0; i < LINKMON_RECORDED_COUNTERS; i++) {
		sums[i] += i == LINKMON_LINK_DOWNED ? 0 : rise[i];
		any |= sums[i];
	}
	return any;
}

static struct linkmon_record *write_sums(struct linkmon_writer *writer,
					 const struct linkmon_status *s, u32 *sums)
{
	struct linkmon_record *record = linkmon_write(writer, s, LINKMON_EV_ERRORS);

	memcpy(record->errors, sums, sizeof(record->errors));
	memset(sums, 0, sizeof(record->errors));
	return record;
}

static void add_evidence(struct linkmon_status *s, struct linkmon_windows *windows, const u32 *rise)
{
	/* On Omni-Path, "integrity" counts retransmissions that corrected an error. */
	u16 judged = JUDGED & ~(s->id.layer == LINKMON_OMNI_PATH ? BIT(LINKMON_INTEGRITY) : 0);
	int i;

	for (i = 0; i < LINKMON_COUNTERS; i++) {
		if (!(judged & BIT(i)) || !rise[i])
			continue;
		linkmon_recent_add(windows, s,
				   i == LINKMON_SYMBOL_ERROR ? LINKMON_SYMBOL_ERRORS :
				   i == LINKMON_RCV_ERRORS   ? LINKMON_RECEIVE_ERRORS :
							       LINKMON_LINK_FAULTS,
				   rise[i]);
		s->recent.stuck_counters |= s->counters.saturated & BIT(i);
	}
}

static void take_rise(struct linkmon_errors *errors, struct linkmon_status *s,
		      struct linkmon_writer *writer, struct linkmon_windows *windows,
		      const u32 *rise)
{
	u32 around_drop[LINKMON_RECORDED_COUNTERS] = {};

	if (errors->stretch == LINKMON_AROUND_DROP && add_up(around_drop, rise))
		write_sums(writer, s, around_drop)->around_drop = true;
	if (errors->stretch != LINKMON_STEADY)
		return;
	add_evidence(s, windows, rise);
	if (add_up(errors->unrecorded, rise) &&
	    linkmon_budget_take(&errors->records, RECORD_COST_US, RECORD_BURST, s->now.uptime_us))
		write_sums(writer, s, errors->unrecorded);
}

/* They are read just after the others, and so are of the same stretch. */
void linkmon_errors_take_wide(struct linkmon_errors *errors, struct linkmon_status *s,
			      struct linkmon_writer *writer, struct linkmon_windows *windows,
			      const u32 *rise)
{
	if (errors->stretch == LINKMON_STEADY && (errors->fell || rise[LINKMON_LINK_DOWNED]))
		errors->stretch = LINKMON_AROUND_DROP;
	take_rise(errors, s, writer, windows, rise);
}

/*
 * Errors while a link falls or trains are normal, and raise no finding. But those since the last
 * read before a drop may be its cause, so they get a record of their own.
 */
void linkmon_errors_take(struct linkmon_errors *errors, struct linkmon_status *s,
			 struct linkmon_writer *writer, struct linkmon_windows *windows,
			 const u32 *rise, bool falling)
{
	if (!errors->was_active)
		errors->stretch = LINKMON_NO_LINK;
	else
		errors->stretch = errors->fell || falling ? LINKMON_AROUND_DROP : LINKMON_STEADY;
	take_rise(errors, s, writer, windows, rise);
	if (s->recent.stuck_counters & ~s->counters.saturated)
		s->recent.unstuck_us = s->now.uptime_us;
	s->recent.stuck_counters &= s->counters.saturated;
	errors->was_active = linkmon_state_active(s->link.state);
	errors->fell = false;
}

/* For each reading that finds a drop, or a link that is not ACTIVE. */
void linkmon_errors_note_fall(struct linkmon_errors *errors, struct linkmon_status *s)
{
	errors->fell = true;
	if (!linkmon_errors_readable(s))
		linkmon_counters_unread(&s->counters);
}

void linkmon_errors_unread(struct linkmon_errors *errors, struct linkmon_status *s)
{
	errors->was_active = false;
	linkmon_counters_unread(&s->counters);
}
