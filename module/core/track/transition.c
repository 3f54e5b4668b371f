// SPDX-License-Identifier: GPL-2.0
#include "core/track/bring_up.h"
#include "core/track/duty.h"
#include "core/track/phy.h"
#include "core/track/transition.h"

#define LID_PERMISSIVE 0xffff

/* One reading, beside the one before it. */
struct step {
	struct linkmon_tracker *tracker;
	struct linkmon_status *s;
	const struct linkmon_tally *events;
	struct linkmon_moment polled;
	struct linkmon_drop_news news;
	struct linkmon_link old;
	bool bond_changed;
	u8 old_rank;
	u8 rank;
};

static struct linkmon_record *record(const struct step *step, enum linkmon_event event,
				     struct linkmon_moment when)
{
	return linkmon_write_at(&step->tracker->writer, step->s, event, when);
}

static struct linkmon_moment announced_or_polled(const struct step *step, struct linkmon_time event)
{
	return event.uptime_us ? (struct linkmon_moment){ event } : step->polled;
}

static u32 assigned(u32 lid)
{
	return lid == LID_PERMISSIVE ? 0 : lid;
}

static void store(struct linkmon_status *s, const struct linkmon_reading *reading,
		  struct linkmon_rate rate, struct linkmon_time since)
{
	bool up = reading->state > LINKMON_DOWN;

	s->link = (struct linkmon_link){
		.since = since,
		.rate = rate,
		.lid = up ? assigned(reading->lid) : 0,
		.sm_lid = up ? assigned(reading->sm_lid) : 0,
		.mtu = up ? reading->mtu : 0,
		.raw_speed = reading->speed,
		.raw_width = reading->width,
		.state = reading->state,
		.phys = reading->phys,
	};
	s->netdev = reading->netdev;
}

static void end_outage(struct linkmon_status *s, s64 at_us)
{
	s->past.downtime_us = linkmon_status_downtime_until(s, at_us);
	s->past.outage_since_us = 0;
}

static void record_lids(const struct step *step, enum linkmon_event event,
			struct linkmon_moment when, s64 outage_ms)
{
	struct linkmon_record *lids = record(step, event, when);

	lids->lid = step->s->link.lid;
	lids->sm_lid = step->s->link.sm_lid;
	lids->outage_ms = outage_ms;
}

static void record_active(const struct step *step, struct linkmon_moment when)
{
	s64 since_us = step->s->past.outage_since_us, length_us = when.at.uptime_us - since_us;

	end_outage(step->s, when.at.uptime_us);
	record_lids(step, LINKMON_EV_ACTIVE, when,
		    since_us && length_us >= 0 ? linkmon_to_ms(length_us) : -1);
}

/* Events can tell of a spell of ACTIVE that began and ended between two readings. */
static bool record_unseen_recovery(const struct step *step)
{
	const struct linkmon_tally *events = step->events;

	if (step->old_rank == LINKMON_ACTIVE || !events->err_after_first_active.uptime_us)
		return false;
	record_active(step, (struct linkmon_moment){ events->first_active });
	linkmon_negotiation_observe(&step->tracker->negotiations, LINKMON_ACTIVE,
				    LINKMON_PHYS_LINK_UP, step->old.rate,
				    events->first_active.uptime_us);
	step->s->past.seen_active = true;
	step->s->bring_up = (struct linkmon_progress){};
	return true;
}

static void record_fall(const struct step *step)
{
	struct linkmon_negotiations *negotiations = &step->tracker->negotiations;
	const struct linkmon_tally *events = step->events;
	bool recovered = record_unseen_recovery(step);
	bool from_active = recovered || step->old_rank == LINKMON_ACTIVE;
	struct linkmon_moment when =
		announced_or_polled(step,
				    recovered ? events->err_after_first_active : events->first_err);
	struct linkmon_record *down = record(step, LINKMON_EV_DOWN, when);
	struct linkmon_status *s = step->s;
	bool timed;

	down->count = step->news.drops;
	down->source = step->news.source;
	down->by_admin = step->news.by_admin;
	down->planned = linkmon_status_in_maintenance(s);
	down->was = step->old.rate.kind ? step->old.rate : s->past.last_rate;

	s->past.drops += step->news.drops;
	s->past.last_drop = when.at;
	if (step->news.drops)
		linkmon_reason_note_drop(&step->tracker->reason, s,
					 step->tracker->writer.history.newest_seq,
					 when.at.uptime_us);

	/* A late witness may add to the count of an outage that is only now ending. */
	if (!from_active && step->old_rank == LINKMON_DOWN && step->rank > LINKMON_DOWN &&
	    linkmon_negotiation_pending(negotiations))
		return;

	/* Of several drops that are over, or of one that no event told of, no length is known. */
	if (step->news.drops > 1)
		when = announced_or_polled(step, events->err_after_last_active);
	timed = step->rank != LINKMON_ACTIVE ||
		(step->news.drops == 1 && events->errs && events->actives > recovered);
	if (timed && from_active)
		s->past.outage_since_us = when.at.uptime_us;
	linkmon_negotiation_open(negotiations, when.at, s->past.last_rate, timed);
	if (from_active || step->old_rank != LINKMON_DOWN)
		s->link.since = when.at;
}

/* From @from_rank, where the history left the port, up to where it is. */
static void record_rise(const struct step *step, u8 from_rank, struct linkmon_moment when)
{
	if (from_rank == LINKMON_DOWN)
		record(step, LINKMON_EV_LINK_UP, when)->link = step->s->link.rate;
	if (step->rank == LINKMON_ARMED)
		record(step, LINKMON_EV_ARMED, when);
	if (step->rank == LINKMON_ACTIVE)
		record_active(step, when);
}

/* What can change under a link that stays up. */
static void record_details(const struct step *step)
{
	const struct linkmon_link *link = &step->s->link;

	if (!linkmon_rate_equal(link->rate, step->old.rate)) {
		struct linkmon_record *rates = record(step, LINKMON_EV_RATE, step->polled);

		rates->link = link->rate;
		rates->was = step->old.rate;
	}
	if (step->old_rank != LINKMON_ACTIVE)
		return;
	if (link->lid != step->old.lid)
		record_lids(step, LINKMON_EV_LID, step->polled, -1);
	if (link->sm_lid != step->old.sm_lid)
		record_lids(step, LINKMON_EV_SM, step->polled, -1);
	if (link->mtu != step->old.mtu && link->mtu && step->old.mtu) {
		s64 *numbers = record(step, LINKMON_EV_MTU, step->polled)->numbers;

		numbers[0] = link->mtu;
		numbers[1] = step->old.mtu;
	}
}

static struct linkmon_record *record_bond(const struct step *step)
{
	struct linkmon_record *bond = record(step, LINKMON_EV_BOND, step->polled);

	bond->bond_up = step->s->netdev.bond_up;
	bond->bond_size = step->s->netdev.bond_size;
	return bond;
}

/* A record for each member that lost its link. Returns the last of them, or NULL. */
static const char *record_members(const struct step *step)
{
	const struct linkmon_carrier_netdev *netdev = &step->tracker->carrier.netdev;
	struct linkmon_record *bond = NULL;
	int i;

	for (i = 0; i < LINKMON_MEMBERS; i++) {
		if (!netdev->members.each[i].news)
			continue;
		bond = record_bond(step);
		bond->member_drops = netdev->members.each[i].news;
		bond->planned = linkmon_status_in_maintenance(step->s);
		linkmon_name_copy(bond->member, sizeof(bond->member), netdev->last.members[i].name);
		step->s->past.member_drops += bond->member_drops;
	}
	if (!bond && step->bond_changed && step->old_rank != LINKMON_NO_STATE)
		record_bond(step);
	return bond ? bond->member : NULL;
}

static void count_losses(const struct step *step, const char *member)
{
	struct linkmon_tracker *tracker = step->tracker;
	u32 losses = linkmon_members_count(&tracker->carrier.netdev.members, step->news.losses,
					   step->s->now.uptime_us);

	if (linkmon_status_in_maintenance(step->s))
		return;
	step->s->past.losses += losses;
	linkmon_recent_add_losses(&tracker->windows, step->s, losses,
				  step->news.losses || !member ? "" : member);
	linkmon_recent_add(&tracker->windows, step->s, LINKMON_UNCONFIRMED, step->news.unconfirmed);
}

/* The event that announced the state just read, if one did. INIT is announced as an ERR. */
static struct linkmon_moment moment_of_state(const struct step *step)
{
	if (step->rank == LINKMON_ACTIVE)
		return announced_or_polled(step, step->events->last_active);
	if (step->rank == step->old_rank || step->rank == LINKMON_ARMED)
		return step->polled;
	return announced_or_polled(step, step->events->last_err);
}

/* Returns whether a link came up. */
static bool record_changes(const struct step *step)
{
	bool fell = step->news.drops ||
		    (step->old_rank == LINKMON_ACTIVE && step->rank != LINKMON_ACTIVE);
	struct linkmon_writer *writer = &step->tracker->writer;
	u8 shown_rank = fell ? LINKMON_DOWN : step->old_rank;
	struct linkmon_moment when = moment_of_state(step);
	struct linkmon_status *s = step->s;

	if (fell)
		record_fall(step);

	/* A baseline is no change of the link, however late it comes. */
	if (step->old_rank == LINKMON_NO_STATE) {
		linkmon_writer_begin(writer, s->now);
		linkmon_write_added(writer, s);
	} else {
		if (shown_rank > LINKMON_DOWN && step->rank > LINKMON_DOWN)
			record_details(step);
		if (step->rank > shown_rank)
			record_rise(step, shown_rank, when);
		else if (!fell && (step->rank < shown_rank || s->link.phys != step->old.phys))
			linkmon_write_phys(writer, s, step->polled);
	}

	if (step->rank != step->old_rank)
		s->link.since = when.at;
	linkmon_bring_up_follow(&step->tracker->negotiations, s, step->old_rank, when.at, fell);
	if (s->link.rate.mbps)
		s->past.last_rate = s->link.rate;
	return shown_rank <= LINKMON_DOWN && step->rank > LINKMON_DOWN;
}

static struct linkmon_drop_news weigh(struct linkmon_tracker *tracker, u8 state)
{
	const struct linkmon_status *s = &tracker->status;

	if (!s->link.state) {
		linkmon_events_baseline(&tracker->events, linkmon_state_active(state),
					s->now.uptime_us);
		linkmon_drops_baseline(&tracker->drops, state, s->now.uptime_us);
	}
	if (s->id.layer == LINKMON_ETHERNET)
		return linkmon_carrier_believe(&tracker->carrier, s->now.uptime_us);
	return linkmon_drops_weigh(&tracker->drops, tracker->events.taken.errs,
				   tracker->events.taken.actives, state, s->now.uptime_us);
}

/* Returns whether a link came up. */
bool linkmon_transition_apply(struct linkmon_tracker *tracker,
			      const struct linkmon_reading *reading, struct linkmon_rate rate)
{
	struct linkmon_status *s = &tracker->status;
	struct step step = {
		.tracker = tracker,
		.s = s,
		.events = &tracker->events.taken,
		.old = s->link,
		.bond_changed = reading->netdev.bond_up != s->netdev.bond_up ||
				reading->netdev.bond_size != s->netdev.bond_size,
		.old_rank = linkmon_state_rank(s->link.state),
		.rank = linkmon_state_rank(reading->state),
	};
	s64 unseen_us;
	bool came_up;

	if (s->link.state && reading->netdev.generation != s->netdev.generation) {
		/* Another interface decides now, with a state and a counter of its own. */
		linkmon_transition_lose_sight(tracker);
		linkmon_duty_grant_grace(s);
		step.old_rank = step.old_rank == step.rank ? step.rank : LINKMON_NO_STATE;
	}
	step.news = weigh(tracker, reading->state);

	/* A drop that a witness reports late can be older than the last reading. */
	unseen_us = s->now.uptime_us - min_not_zero(s->past.reading_us, step.news.since_us);
	step.polled.at = s->now;
	step.polled.within_ms =
		clamp_t(s64, linkmon_to_ms(unseen_us + LINKMON_MS(1) - 1), 1, U32_MAX);

	store(s, reading, rate, step.old.since);
	linkmon_duty_follow(s, step.old.phys, step.news.by_admin);
	s->past.reading_us = tracker->schedule.read_us;
	came_up = record_changes(&step);

	count_losses(&step, record_members(&step));
	if (step.news.drops || step.rank != LINKMON_ACTIVE) {
		linkmon_errors_note_fall(&tracker->errors, s);
		tracker->addresses.comparable = false;
	}
	if (step.news.drops || step.rank == LINKMON_DOWN ||
	    (came_up && step.old_rank != LINKMON_NO_STATE))
		linkmon_signal_interrupt(&tracker->signal, s, true);
	linkmon_events_done(&tracker->events);
	return came_up;
}

/* Whatever happens until the next good reading is unknown, so that one is a baseline. */
void linkmon_transition_lose_sight(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;

	end_outage(s, s->now.uptime_us);
	linkmon_negotiation_fail(&tracker->negotiations, s->now.uptime_us);
	s->link = (struct linkmon_link){ .since = s->now };
	s->bring_up = (struct linkmon_progress){};
	s->counters.comparable = false;
	linkmon_errors_unread(&tracker->errors, s);
	tracker->confirm = (struct linkmon_confirm){};
	tracker->drops = (struct linkmon_drops){};
	tracker->addresses.comparable = false;
	linkmon_phy_restart(tracker);
}

void linkmon_transition_lose_netdev(struct linkmon_tracker *tracker,
				    const struct linkmon_netdev_view *none)
{
	struct linkmon_status *s = &tracker->status;

	if (s->link.state) {
		linkmon_write(&tracker->writer, s, LINKMON_EV_NO_NETDEV);
		linkmon_duty_lose_interface(s);
	}
	linkmon_transition_lose_sight(tracker);
	s->registration.was_enabled = false;
	s->netdev = *none;
}
