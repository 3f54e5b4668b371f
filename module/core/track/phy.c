// SPDX-License-Identifier: GPL-2.0
#include "core/track/phy.h"

/* Firmware takes a while to diagnose a link that is down, so its status is read more often at first. */
#define DIAGNOSIS_US LINKMON_MINUTE
/* A module that is slow to answer gets no more than a hundredth of the adapter's time. */
#define MODULE_REST_FACTOR 100

static bool has_link(const struct linkmon_tracker *tracker)
{
	return tracker->status.link.state > LINKMON_DOWN;
}

static s64 poll_us(const struct linkmon_tracker *tracker)
{
	return LINKMON_MS(tracker->status.policy.settings.poll_ms);
}

static s64 slow_poll_us(const struct linkmon_tracker *tracker)
{
	return linkmon_settings_slow_poll_us(&tracker->status.policy.settings);
}

/* A function's registers are those of its own port, so they say nothing of a bond or of a second port. */
bool linkmon_phy_may_read(const struct linkmon_tracker *tracker, enum linkmon_register which)
{
	const struct linkmon_status *s = &tracker->status;

	if (!s->id.has_registers || s->id.is_virtual || s->policy.settings.no_phy ||
	    (s->id.layer == LINKMON_ETHERNET ? !linkmon_carrier_has_registers(&tracker->carrier) :
					       s->id.port != 1))
		return false;
	if (which == LINKMON_REG_LAST_DOWN && !linkmon_reason_is_awaited(&tracker->reason, s))
		return false;
	return linkmon_register_is_offered(which, &tracker->firmware.features) &&
	       linkmon_backoff_allows(&tracker->firmware.refusals[which], false, s->now.uptime_us);
}

s64 linkmon_when_features(const struct linkmon_tracker *tracker,
			  const struct linkmon_outcome *outcome)
{
	return tracker->firmware.refusals[LINKMON_REG_FEATURES].has_worked ? LINKMON_NOT_NOW : 0;
}

s64 linkmon_when_reason(const struct linkmon_tracker *tracker,
			const struct linkmon_outcome *outcome)
{
	const struct linkmon_reason *reason = &tracker->reason;

	return tracker->firmware.features.diagnostics &&
			       linkmon_phy_may_read(tracker, LINKMON_REG_PHYSICAL_COUNTERS) &&
			       (linkmon_reason_is_awaited(reason, &tracker->status) ||
				linkmon_reason_needs_count(reason, &tracker->status)) ?
		       0 :
		       LINKMON_NOT_NOW;
}

s64 linkmon_when_wide(const struct linkmon_tracker *tracker, const struct linkmon_outcome *outcome)
{
	const struct linkmon_counters *counters = &tracker->status.counters;

	if (!((counters->saturated & LINKMON_WIDE_COUNTERS) | counters->wide))
		return LINKMON_NOT_NOW;
	return outcome->changed ? 0 : poll_us(tracker);
}

s64 linkmon_when_frames(const struct linkmon_tracker *tracker,
			const struct linkmon_outcome *outcome)
{
	if (tracker->status.id.layer != LINKMON_ETHERNET)
		return LINKMON_NOT_NOW;
	return outcome->changed ? 0 : poll_us(tracker);
}

s64 linkmon_when_bits(const struct linkmon_tracker *tracker, const struct linkmon_outcome *outcome)
{
	return has_link(tracker) ? poll_us(tracker) : LINKMON_NOT_NOW;
}

s64 linkmon_when_mode(const struct linkmon_tracker *tracker, const struct linkmon_outcome *outcome)
{
	return outcome->came_up ? 0 : LINKMON_HOUR;
}

s64 linkmon_when_module(const struct linkmon_tracker *tracker,
			const struct linkmon_outcome *outcome)
{
	const struct linkmon_phy *phy = &tracker->status.phy;
	s64 rest_us = MODULE_REST_FACTOR * tracker->firmware.module_took_us;

	/* What was read is of the link as it was before. A storm gets a read a second. */
	if (phy->module_us < tracker->status.link.since.uptime_us ||
	    phy->module_had_link != has_link(tracker))
		return max(rest_us / 10, min(LINKMON_SEC(1), poll_us(tracker)));
	return max(rest_us, slow_poll_us(tracker));
}

s64 linkmon_when_status(const struct linkmon_tracker *tracker,
			const struct linkmon_outcome *outcome)
{
	const struct linkmon_status *s = &tracker->status;

	if (s->phy.status_us < s->link.since.uptime_us)
		return 0;
	if (!has_link(tracker) &&
	    linkmon_recent(max(s->link.since.uptime_us, s->phy.partner_since_us), DIAGNOSIS_US,
			   s->now.uptime_us))
		return poll_us(tracker);
	return slow_poll_us(tracker);
}

s64 linkmon_when_histogram(const struct linkmon_tracker *tracker,
			   const struct linkmon_outcome *outcome)
{
	return has_link(tracker) && tracker->signal.bins ? slow_poll_us(tracker) : LINKMON_NOT_NOW;
}

static void record_cable(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;
	union linkmon_note note = {};

	if (!memcmp(&tracker->cable, &s->phy.module.cable, sizeof(tracker->cable)))
		return;
	note.cable = s->phy.module.cable;
	strscpy(note.old_serial, tracker->cable.serial, sizeof(note.old_serial));
	linkmon_write(&tracker->writer, s, LINKMON_EV_CABLE);
	linkmon_history_add_note(&tracker->writer.history, &note);
	/* The next cable does not answer for this one's errors. */
	if (note.old_serial[0]) {
		s->recent.cable_is_newer = true;
		s->recent.high_ber_us = 0;
		s->phy.calm_ber = LINKMON_BER_UNKNOWN;
	}
	tracker->cable = note.cable;
}

static bool take_module(struct linkmon_tracker *tracker)
{
	struct linkmon_phy *phy = &tracker->status.phy;

	phy->module_us = tracker->status.now.uptime_us;
	phy->module_had_link = has_link(tracker);
	/* Firmware names the type of a module before it has read the rest. */
	if (phy->module.type == LINKMON_CABLE_NONE || phy->module.cable.vendor[0] ||
	    phy->module.cable.serial[0])
		record_cable(tracker);
	return linkmon_module_is_known(&phy->module);
}

/* Zero is "no fault" only from firmware that has shown that it fills in its pages. */
static bool take_status(struct linkmon_tracker *tracker, const u8 *bytes)
{
	const struct linkmon_backoff *refusals = tracker->firmware.refusals;
	struct linkmon_phy *phy = &tracker->status.phy;

	phy->status = bytes ? linkmon_cause_decode_status(bytes) : 0;
	phy->status_us = tracker->status.now.uptime_us;
	phy->has_status = bytes && (phy->status || refusals[LINKMON_REG_OPERATION].has_worked ||
				    refusals[LINKMON_REG_MODULE].has_worked);
	if (has_link(tracker) || !linkmon_cause_status(phy->status)->has_partner)
		phy->partner_since_us = 0;
	else if (!phy->partner_since_us)
		phy->partner_since_us = phy->status_us;
	return phy->has_status;
}

static void count_crc_errors(struct linkmon_tracker *tracker, u64 frames)
{
	u32 rise[LINKMON_COUNTERS];

	linkmon_counters_update_crc(&tracker->status.counters, frames, rise);
	linkmon_errors_take(&tracker->errors, &tracker->status, &tracker->writer, &tracker->windows,
			    rise, tracker->events.incoming.errs);
}

static bool take_frames(struct linkmon_tracker *tracker, const u8 *bytes)
{
	struct linkmon_phy *phy = &tracker->status.phy;

	phy->has_pause_frames = bytes;
	if (!bytes) {
		linkmon_errors_unread(&tracker->errors, &tracker->status);
		return false;
	}
	phy->pause_frames = linkmon_register_frames(bytes).pauses;
	count_crc_errors(tracker, linkmon_register_frames(bytes).bad_crc);
	return true;
}

static bool take_wide(struct linkmon_tracker *tracker, const u8 *bytes)
{
	struct linkmon_counters *counters = &tracker->status.counters;
	u32 rise[LINKMON_COUNTERS];

	if (!bytes) {
		counters->wide = 0;
		return false;
	}
	linkmon_counters_update_wide(counters, bytes, rise);
	linkmon_errors_take_wide(&tracker->errors, &tracker->status, &tracker->writer,
				 &tracker->windows, rise);
	if (rise[LINKMON_LINK_DOWNED]) {
		linkmon_drops_count(&tracker->drops, counters->total[LINKMON_LINK_DOWNED],
				    tracker->schedule.read_us);
		linkmon_schedule_demand(&tracker->schedule, LINKMON_JOB_READ);
	}
	return counters->wide;
}

static bool take_bits(struct linkmon_tracker *tracker, const u8 *bytes)
{
	if (!bytes || !linkmon_signal_take_bits(&tracker->signal, &tracker->status, bytes,
						&tracker->firmware.features)) {
		linkmon_signal_interrupt(&tracker->signal, &tracker->status, false);
		return false;
	}
	linkmon_signal_record(&tracker->signal, &tracker->status, &tracker->writer);
	return true;
}

/* @bytes is NULL if it was refused. Returns false then, and if firmware left it blank. */
static bool take(struct linkmon_tracker *tracker, enum linkmon_register which, const u8 *bytes)
{
	static const u8 blank[LINKMON_REGISTER_SIZE];
	struct linkmon_firmware *firmware = &tracker->firmware;
	struct linkmon_phy *phy = &tracker->status.phy;

	switch (which) {
	case LINKMON_REG_FEATURES:
		firmware->features = linkmon_register_features(bytes ?: blank);
		return bytes;
	case LINKMON_REG_LANES:
		firmware->lanes = linkmon_module_lanes(bytes ?: blank);
		return firmware->lanes.count;
	case LINKMON_REG_BINS:
		tracker->signal.bins = linkmon_bits_bin_count(bytes ?: blank);
		return bytes;
	case LINKMON_REG_OPERATION:
		phy->fec = linkmon_bits_fec(bytes ?: blank);
		return phy->fec.name || phy->fec.code || (bytes && !has_link(tracker));
	case LINKMON_REG_MODULE:
		firmware->module_took_us =
			tracker->status.now.uptime_us - tracker->schedule.began_us;
		linkmon_module_decode(&phy->module, bytes ?: blank, &firmware->lanes,
				      firmware->features.microwatts);
		return take_module(tracker);
	case LINKMON_REG_STATUS:
		return take_status(tracker, bytes);
	case LINKMON_REG_FRAME_COUNTERS:
		return take_frames(tracker, bytes);
	case LINKMON_REG_WIDE_COUNTERS:
		return take_wide(tracker, bytes);
	case LINKMON_REG_BIT_COUNTERS:
		return take_bits(tracker, bytes);
	case LINKMON_REG_HISTOGRAM:
		return linkmon_signal_take_histogram(&tracker->signal, &tracker->status,
						     bytes ?: blank);
	default:
		return bytes;
	}
}

static void note_answer(struct linkmon_tracker *tracker, enum linkmon_register which,
			bool is_of_use)
{
	linkmon_backoff_note(&tracker->firmware.refusals[which], !is_of_use,
			     tracker->status.now.uptime_us);
}

/* The reads are those of its row: the last fall, the status, and the count of falls. */
static void take_reason(struct linkmon_tracker *tracker, const struct linkmon_read *reads)
{
	bool has_page = reads[0].which && !reads[0].error;
	struct linkmon_cause cause = {};

	if (has_page)
		cause = linkmon_cause_decode(reads[0].bytes);
	if (reads[1].which && !has_link(tracker))
		cause.status = tracker->status.phy.status;
	if (linkmon_reason_take(&tracker->reason, &tracker->status, &tracker->writer, cause,
				linkmon_register_link_downs(reads[2].bytes),
				tracker->events.incoming.errs) &&
	    has_page)
		note_answer(tracker, LINKMON_REG_LAST_DOWN, cause.local || cause.remote);
}

void linkmon_phy_take_registers(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	const struct linkmon_read *read;

	/* An adapter that has stopped answering has refused nothing, and the next reading tells of it. */
	if (task->error || tracker->status.policy.settings.no_phy)
		return;
	for (read = task->reads; read < task->reads + LINKMON_READS; read++) {
		if (!read->which)
			continue;
		if (read != task->reads)
			linkmon_schedule_charge(&tracker->schedule, 1,
						tracker->status.now.uptime_us);
		/* A blank page says nothing until it is known to be of a fall. */
		if (read->which != LINKMON_REG_LAST_DOWN || read->error)
			note_answer(tracker, read->which,
				    take(tracker, read->which, read->error ? NULL : read->bytes));
		if (read->which == LINKMON_REG_PHYSICAL_COUNTERS && !read->error)
			take_reason(tracker, task->reads);
	}
}

/* What another Ethernet driver tells. */
void linkmon_phy_take_look(struct linkmon_tracker *tracker, const struct linkmon_task *task)
{
	struct linkmon_phy *phy = &tracker->status.phy;

	if (task->look.has_statistics)
		count_crc_errors(tracker, task->look.crc_errors);
	if (!task->look.asked_module)
		return;
	phy->fec = linkmon_bits_ethtool_fec(task->look.fec);
	linkmon_module_decode_eeprom(&phy->module, task->eeprom);
	note_answer(tracker, LINKMON_REG_MODULE, take_module(tracker) || phy->fec.name);
}

void linkmon_phy_restart(struct linkmon_tracker *tracker)
{
	memset(&tracker->firmware, 0, sizeof(tracker->firmware));
	memset(&tracker->signal, 0, sizeof(tracker->signal));
	memset(&tracker->reason, 0, sizeof(tracker->reason));
	memset(&tracker->status.phy, 0, sizeof(tracker->status.phy));
	tracker->status.counters.wide = 0;
}
