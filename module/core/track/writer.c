// SPDX-License-Identifier: GPL-2.0
#include "core/track/writer.h"

/*
 * A port can fail to train for days, and those records would evict the drop that started it. So
 * between two spells of ACTIVE there are at most this many for its physical state, and for
 * negotiation_failing going on and off. The latter is odd, so the last record says that it is on.
 */
#define MOST_PHYS_RECORDS 16
#define MOST_FAILING_RECORDS 7

/* Returns the record, for the caller to add its keys. */
struct linkmon_record *linkmon_write_at(struct linkmon_writer *writer,
					const struct linkmon_status *status,
					enum linkmon_event event, struct linkmon_moment when)
{
	struct linkmon_record *record =
		linkmon_history_append(&writer->history, event, when.at, when.within_ms);

	record->state = status->link.state;
	record->phys = status->link.phys;
	if (event == LINKMON_EV_ACTIVE || event == LINKMON_EV_ADDED)
		writer->since_active = (struct linkmon_repeats){};
	return record;
}

/* For something that happens now. An "added" that is still waiting will follow it. */
struct linkmon_record *linkmon_write(struct linkmon_writer *writer,
				     const struct linkmon_status *status, enum linkmon_event event)
{
	if (writer->added.uptime_us)
		writer->added = status->now;
	return linkmon_write_at(writer, status, event, (struct linkmon_moment){ status->now });
}

/* For what a person asked for. The @uid is NULL if it is not known. */
struct linkmon_record *linkmon_write_request(struct linkmon_writer *writer,
					     const struct linkmon_status *status,
					     enum linkmon_event event, const u32 *uid)
{
	struct linkmon_record *record = linkmon_write(writer, status, event);

	record->has_uid = uid;
	record->uid = uid ? *uid : 0;
	return record;
}

void linkmon_write_added(struct linkmon_writer *writer, const struct linkmon_status *status)
{
	struct linkmon_moment when = { writer->added };

	if (when.at.uptime_us)
		linkmon_write_at(writer, status, LINKMON_EV_ADDED, when)->link = status->link.rate;
	writer->added.uptime_us = 0;
}

void linkmon_write_phys(struct linkmon_writer *writer, const struct linkmon_status *status,
			struct linkmon_moment when)
{
	if (writer->since_active.phys == MOST_PHYS_RECORDS)
		return;
	writer->since_active.phys++;
	linkmon_write_at(writer, status, LINKMON_EV_PHYS, when);
}

/* Writes one only if the alarms changed, and only after "added". */
void linkmon_write_health(struct linkmon_writer *writer, const struct linkmon_status *status)
{
	const struct linkmon_health *health = &status->health;
	u32 changed = health->alarms ^ writer->alarms;
	struct linkmon_record *record;

	if (writer->added.uptime_us ||
	    (!changed && (!health->alarms || health->verdict == writer->verdict)))
		return;
	if (changed == BIT(LINKMON_NEGOTIATION_FAILING)) {
		if (writer->since_active.failing == MOST_FAILING_RECORDS)
			return;
		writer->since_active.failing++;
	}

	record = linkmon_write(writer, status, LINKMON_EV_HEALTH);
	record->findings = health->alarms;
	record->verdict = health->verdict;
	writer->alarms = health->alarms;
	writer->verdict = health->verdict;
}
