// SPDX-License-Identifier: GPL-2.0
#include "core/track/duty.h"

/* A network manager that keeps retrying a dead link must not keep it in grace for ever. */
#define GRACES_IN_A_ROW 3
/* An interface goes down by itself just before its driver takes it away. */
#define TEARDOWN_US LINKMON_SEC(1)

void linkmon_duty_grant_grace(struct linkmon_status *s)
{
	s64 grace_us = LINKMON_SEC(s->policy.settings.grace_s), now_us = s->now.uptime_us;

	if (s->grace.came_up || !linkmon_recent(s->grace.since_us, 2 * grace_us, now_us))
		s->grace = (struct linkmon_grace){ .first_us = now_us, .since_us = now_us };
	else if (now_us - s->grace.first_us < GRACES_IN_A_ROW * grace_us)
		s->grace.since_us = now_us;
}

static void keep_the_best(struct linkmon_status *s)
{
	struct linkmon_rate *best = s->netdev.whole_bond ? &s->past.best_bond_rate :
							   &s->past.best_rate;

	s->past.seen_active = true;
	if (s->link.rate.mbps && s->link.rate.mbps >= best->mbps)
		*best = s->link.rate;
	s->past.best_bond_size = max(s->past.best_bond_size, s->netdev.bond_size);
}

/*
 * An interface appears set down, after a boot, a reload and a crash alike. So it is someone's doing
 * only if it has been up since, or was already set down before.
 */
static void follow_interface(struct linkmon_status *s, u8 old_phys)
{
	if (s->link.phys != LINKMON_PHYS_DISABLED) {
		if (old_phys == LINKMON_PHYS_DISABLED)
			linkmon_duty_grant_grace(s);
		s->registration.was_enabled = true;
		s->past.set_down_us = 0;
	} else if (!s->past.set_down_us && !s->registration.fatal &&
		   (s->registration.was_enabled || !s->past.seen_active)) {
		s->past.set_down_us = s->now.uptime_us;
	}
}

/* For each reading that is believed. */
void linkmon_duty_follow(struct linkmon_status *s, u8 old_phys, bool was_reconfigured)
{
	if (was_reconfigured)
		linkmon_duty_grant_grace(s);
	if (s->id.layer == LINKMON_ETHERNET)
		follow_interface(s, old_phys);
	if (linkmon_state_active(s->link.state)) {
		s->grace.came_up = true;
		s->grace.met_its_rate |= s->policy.expected_mbps &&
					 s->link.rate.mbps >= s->policy.expected_mbps;
		keep_the_best(s);
	}
}

/* The device or its netdev has gone. */
void linkmon_duty_lose_interface(struct linkmon_status *s)
{
	if (s->past.seen_active &&
	    linkmon_recent(s->past.set_down_us, TEARDOWN_US, s->now.uptime_us))
		s->past.set_down_us = 0;
	linkmon_duty_grant_grace(s);
}

/*
 * After each judgement. What stood is lifted only by a link that works, or that nobody needs: not by
 * a device that goes, and not by an interface that is set down for a moment.
 */
void linkmon_duty_note_standing(struct linkmon_status *s)
{
	bool is_needed = s->policy.expected || s->policy.remembered || s->past.seen_active;
	bool is_proven = s->attachment.surveyed && !s->contact.unknown &&
			 (linkmon_state_active(s->link.state) || !is_needed);

	if (is_proven || linkmon_status_excused(s))
		s->past.standing = (struct linkmon_standing){};
	/* A crash is accounted for by device_fatal, and then by device_reset. */
	if (s->health.standing.severity > s->past.standing.severity && !s->registration.fatal)
		s->past.standing = s->health.standing;
}

/* Makes the present the norm. */
void linkmon_duty_forget(struct linkmon_status *s)
{
	s->policy.remembered = false;
	s->policy.remembered_mbps = 0;
	s->past.seen_active = false;
	s->past.best_rate = (struct linkmon_rate){};
	s->past.best_bond_rate = (struct linkmon_rate){};
	s->past.best_bond_size = 0;
	s->past.standing = (struct linkmon_standing){};
	if (linkmon_state_active(s->link.state))
		keep_the_best(s);
}

/* An adapter that had failed is back. During maintenance that is a firmware update. */
void linkmon_duty_count_reset(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;

	linkmon_write(&tracker->writer, s, LINKMON_EV_RESET)->planned =
		linkmon_status_in_maintenance(s);
	if (linkmon_status_in_maintenance(s))
		return;
	s->past.resets++;
	s->recent.last_reset_us = s->now.uptime_us;
	linkmon_recent_add(&tracker->windows, s, LINKMON_RESETS, 1);
}

/* Begins it, or ends it if its time is past. Nobody's @uid ends one that runs out. */
void linkmon_duty_set_maintenance(struct linkmon_tracker *tracker,
				  const struct linkmon_maintenance *maintenance, const u32 *uid)
{
	struct linkmon_status *s = &tracker->status;
	bool begins = linkmon_maintenance_holds(maintenance, s->now.uptime_us);
	struct linkmon_record *record;
	union linkmon_note note = {};

	if (!begins && !s->maintenance.until_us)
		return;
	s->maintenance = begins ? *maintenance : (struct linkmon_maintenance){};
	record = linkmon_write_request(&tracker->writer, s, LINKMON_EV_MAINTENANCE, uid);
	if (!begins)
		return;
	record->until_utc_us = linkmon_status_utc_of(s, maintenance->until_us);
	if (strscpy(note.reason, maintenance->reason, sizeof(note.reason)))
		linkmon_history_add_note(&tracker->writer.history, &note);
}
