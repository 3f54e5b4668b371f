// SPDX-License-Identifier: GPL-2.0
#include "core/track/drops.h"
#include "core/track/reason.h"
#include "core/track/signal.h"

/* Before the evidence of the link that fell is let go. */
void linkmon_reason_note_drop(struct linkmon_reason *reason, struct linkmon_status *s, u64 seq,
			      s64 at_us)
{
	struct linkmon_record *record = &reason->record;
	struct linkmon_phy *phy = &s->phy;

	/* A module that was read after the event shows the fall, and not what led to it. */
	phy->module_had_link &= phy->module_us < at_us;
	memset(record, 0, sizeof(*record));
	record->of_seq = seq;
	record->signal = linkmon_signal_of(phy);
	if (linkmon_phy_has_risen(phy)) {
		record->calm_ber = phy->calm_ber;
		record->risen_min =
			clamp_t(s64, linkmon_to_s(at_us - phy->calm_us) / 60, 1, U16_MAX);
	}
	phy->module_had_link = false;
	reason->cable = phy->module.cable;
	reason->stage = reason->in_step ? LINKMON_REASON_AWAITED : LINKMON_REASON_SETTLED;
	reason->last_drop_us = s->now.uptime_us;
	s->recent.cause = (struct linkmon_cause){};
}

static bool is_quiet(const struct linkmon_reason *reason, const struct linkmon_status *s)
{
	return !linkmon_recent(reason->last_drop_us, LINKMON_EPISODE_QUIET_US, s->now.uptime_us);
}

bool linkmon_reason_is_awaited(const struct linkmon_reason *reason, const struct linkmon_status *s)
{
	return reason->stage == LINKMON_REASON_AWAITED ||
	       (reason->stage == LINKMON_REASON_AWAITS_PEER && s->link.state > LINKMON_DOWN);
}

bool linkmon_reason_needs_count(const struct linkmon_reason *reason, const struct linkmon_status *s)
{
	return !reason->in_step && is_quiet(reason, s);
}

static void write_reason(struct linkmon_reason *reason, struct linkmon_status *s,
			 struct linkmon_writer *writer, struct linkmon_cause cause)
{
	const struct linkmon_record *kept = &reason->record;
	struct linkmon_record *record = linkmon_write(writer, s, LINKMON_EV_REASON);
	union linkmon_note note = {};

	cause.class = linkmon_cause_class(&cause);
	reason->record.cause = cause;
	s->recent.cause = cause;
	memcpy(record->numbers, kept->numbers, sizeof(record->numbers));
	note.cable = reason->cable;
	if (note.cable.vendor[0] || note.cable.serial[0])
		linkmon_history_add_note(&writer->history, &note);
}

/*
 * The @cause was read first and then the count of @falls, so the cause is of no later fall.
 * Returns whether it is that of the last drop.
 */
bool linkmon_reason_take(struct linkmon_reason *reason, struct linkmon_status *s,
			 struct linkmon_writer *writer, struct linkmon_cause cause, u64 falls,
			 bool events_wait)
{
	s64 unrecorded = (falls - reason->falls) - (s->past.drops - reason->drops);
	const struct linkmon_cause *given = &reason->record.cause;
	bool is_awaited = linkmon_reason_is_awaited(reason, s);

	if (!reason->in_step || unrecorded) {
		/* A fall that is not recorded yet soon will be, unless no witness saw it. */
		if (reason->in_step && unrecorded > 0 && !is_quiet(reason, s))
			return false;
		reason->in_step = !reason->in_step && !events_wait;
		reason->falls = falls;
		reason->drops = s->past.drops;
		reason->stage = LINKMON_REASON_SETTLED;
		reason->last_drop_us = reason->in_step || events_wait ? s->now.uptime_us : 0;
		return false;
	}
	if (!is_awaited)
		return false;
	cause.status = given->status ?: cause.status;
	if (reason->stage == LINKMON_REASON_AWAITED ||
	    (cause.remote && cause.remote != given->remote))
		write_reason(reason, s, writer, cause);
	reason->stage = s->link.state == LINKMON_DOWN ? LINKMON_REASON_AWAITS_PEER :
							LINKMON_REASON_SETTLED;
	return true;
}
