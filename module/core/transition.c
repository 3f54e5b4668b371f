// SPDX-License-Identifier: GPL-2.0
#include "transition.h"

/* A port that fails to train for a week must not push out the drop that began it. */
#define PHYS_RECORDS_A_BRING_UP 16

#define LID_PERMISSIVE 0xffff

/* When the news of a change reached us, and how long it could have gone unseen. */
struct moment {
	struct linkmon_time at;
	u32 within_ms;
};

/* One reading, beside the one before it. */
struct step {
	struct linkmon_tracker *tracker;
	struct moment polled;
	struct linkmon_drop_news news;
	struct linkmon_rate old_rate;
	u32 old_lid;
	u32 old_sm_lid;
	u16 old_bond_up;
	u16 old_bond_size;
	u8 old_rank;
	u8 old_phys;
	u8 rank;
};

static struct linkmon_record *append(struct linkmon_tracker *tracker, enum linkmon_event event,
				     struct moment when)
{
	struct linkmon_record *record = linkmon_history_append(&tracker->history, event, when.at);

	record->within_ms = when.within_ms;
	record->state = tracker->status.state;
	record->phys = tracker->status.phys;
	return record;
}

/* "added" waits for the first reading, so that it can say what was found. */
void linkmon_transition_introduce(struct linkmon_tracker *tracker)
{
	if (!tracker->added.uptime_us)
		return;
	append(tracker, LINKMON_EV_ADDED, (struct moment){ tracker->added })->link =
		tracker->status.rate;
	tracker->added.uptime_us = 0;
}

/* Appends a record of something that happens now. */
struct linkmon_record *linkmon_transition_record(struct linkmon_tracker *tracker,
						 enum linkmon_event event)
{
	linkmon_transition_introduce(tracker);
	return append(tracker, event, (struct moment){ tracker->status.now });
}

static struct moment announced_or_polled(const struct step *step, struct linkmon_time event)
{
	return event.uptime_us ? (struct moment){ event } : step->polled;
}

static u32 assigned(u32 lid)
{
	return lid == LID_PERMISSIVE ? 0 : lid;
}

/* A bond's rate is no measure for its member, nor the reverse. */
void linkmon_transition_set_netdev(struct linkmon_status *s,
				   const struct linkmon_netdev_view *netdev)
{
	if (netdev->whole_bond != s->netdev.whole_bond)
		s->best_rate = (struct linkmon_rate){};
	s->netdev = *netdev;
}

static void store(struct linkmon_status *s, const struct linkmon_reading *reading,
		  struct linkmon_rate rate)
{
	bool up = reading->state > LINKMON_DOWN;

	s->state = reading->state;
	s->phys = reading->phys;
	s->raw_width = reading->width;
	s->raw_speed = reading->speed;
	s->lid = up ? assigned(reading->lid) : 0;
	s->sm_lid = up ? assigned(reading->sm_lid) : 0;
	s->mtu = up ? reading->mtu : 0;
	s->rate = rate;
	linkmon_transition_set_netdev(s, &reading->netdev);

	if (linkmon_state_active(s->state)) {
		s->seen_active = true;
		if (rate.mbps >= s->best_rate.mbps && rate.mbps)
			s->best_rate = rate;
	}
}

static void take_baseline(struct linkmon_tracker *tracker, const struct linkmon_evidence *seen)
{
	struct linkmon_status *s = &tracker->status;

	linkmon_drops_baseline(&tracker->drops, seen, s->now.uptime_us);
	tracker->baseline_us = s->now.uptime_us;
	tracker->taken = (struct linkmon_tally){};
	if (!tracker->incoming.errs && linkmon_state_active(seen->state))
		tracker->incoming.actives = 0;
}

static void end_outage(struct linkmon_status *s, s64 at_us)
{
	s->downtime_us = linkmon_status_downtime_until(s, at_us);
	s->outage_since_us = 0;
}

static void record_lids(struct linkmon_tracker *tracker, enum linkmon_event event,
			struct moment when, s64 outage_ms)
{
	struct linkmon_record *record = append(tracker, event, when);

	record->lid = tracker->status.lid;
	record->sm_lid = tracker->status.sm_lid;
	record->outage_ms = outage_ms;
}

static void record_active(struct linkmon_tracker *tracker, struct moment when)
{
	struct linkmon_status *s = &tracker->status;
	s64 outage_ms = -1;

	if (s->outage_since_us && when.at.uptime_us >= s->outage_since_us)
		outage_ms = linkmon_to_ms(when.at.uptime_us - s->outage_since_us);
	end_outage(s, when.at.uptime_us);
	record_lids(tracker, LINKMON_EV_ACTIVE, when, outage_ms);
	tracker->phys_records = 0;
	tracker->failing_records = 0;
}

/* Events can tell of a spell of ACTIVE that began and ended between two readings. */
static bool record_unseen_recovery(const struct step *step)
{
	struct linkmon_tracker *tracker = step->tracker;
	const struct linkmon_tally *events = &tracker->taken;

	if (step->old_rank == LINKMON_ACTIVE || !events->err_after_first_active.uptime_us)
		return false;
	record_active(tracker, (struct moment){ events->first_active });
	linkmon_negotiation_observe(&tracker->negotiations, LINKMON_ACTIVE, LINKMON_PHYS_LINK_UP,
				    step->old_rate, events->first_active.uptime_us);
	tracker->status.seen_active = true;
	tracker->status.attempts = 0;
	return true;
}

static void record_fall(const struct step *step)
{
	struct linkmon_tracker *tracker = step->tracker;
	const struct linkmon_tally *events = &tracker->taken;
	bool recovered = record_unseen_recovery(step);
	bool from_active = recovered || step->old_rank == LINKMON_ACTIVE;
	struct moment when = announced_or_polled(step, recovered ? events->err_after_first_active :
								   events->first_err);
	struct linkmon_record *record = append(tracker, LINKMON_EV_DOWN, when);
	struct linkmon_status *s = &tracker->status;
	bool timed;

	record->count = step->news.drops;
	record->source = step->news.source;
	record->by_admin = step->news.by_admin;
	record->was = step->old_rate.kind ? step->old_rate : s->last_rate;

	s->drops += step->news.drops;
	s->last_drop = when.at;

	/* A late witness may add to the count of an outage that is only now ending. */
	if (!from_active && step->old_rank == LINKMON_DOWN && step->rank > LINKMON_DOWN &&
	    linkmon_negotiation_pending(&tracker->negotiations))
		return;

	/* Of several drops that are over, or of one that no event told of, no length is known. */
	if (step->news.drops > 1)
		when = announced_or_polled(step, events->err_after_last_active);
	timed = step->rank != LINKMON_ACTIVE ||
		(step->news.drops == 1 && events->errs && events->actives > recovered);
	if (timed && from_active)
		s->outage_since_us = when.at.uptime_us;
	linkmon_negotiation_open(&tracker->negotiations, when.at, s->last_rate, timed);
	if (from_active || step->old_rank != LINKMON_DOWN)
		s->since = when.at;
}

/* From @from_rank, where the history left the port, up to where it is. */
static void record_rise(const struct step *step, u8 from_rank, struct moment when)
{
	struct linkmon_tracker *tracker = step->tracker;

	if (from_rank == LINKMON_DOWN)
		append(tracker, LINKMON_EV_LINK_UP, when)->link = tracker->status.rate;
	if (step->rank == LINKMON_ARMED)
		append(tracker, LINKMON_EV_ARMED, when);
	if (step->rank == LINKMON_ACTIVE)
		record_active(tracker, when);
}

static void record_phys(const struct step *step)
{
	struct linkmon_tracker *tracker = step->tracker;

	if (tracker->phys_records == PHYS_RECORDS_A_BRING_UP)
		return;
	tracker->phys_records++;
	append(tracker, LINKMON_EV_PHYS, step->polled);
}

/* What can change under a link that stays up. */
static void record_details(const struct step *step)
{
	struct linkmon_tracker *tracker = step->tracker;
	const struct linkmon_status *s = &tracker->status;
	struct linkmon_record *record;

	if (!linkmon_rate_equal(s->rate, step->old_rate)) {
		record = append(tracker, LINKMON_EV_RATE, step->polled);
		record->link = s->rate;
		record->was = step->old_rate;
	}
	if (step->old_rank != LINKMON_ACTIVE)
		return;
	if (s->lid != step->old_lid)
		record_lids(tracker, LINKMON_EV_LID, step->polled, -1);
	if (s->sm_lid != step->old_sm_lid)
		record_lids(tracker, LINKMON_EV_SM, step->polled, -1);
	if (tracker->taken.pkey)
		linkmon_transition_record(tracker, LINKMON_EV_PKEY);
}

static void record_bond(const struct step *step)
{
	const struct linkmon_netdev_view *netdev = &step->tracker->status.netdev;
	struct linkmon_record *record;

	if (netdev->bond_up == step->old_bond_up && netdev->bond_size == step->old_bond_size)
		return;
	record = append(step->tracker, LINKMON_EV_BOND, step->polled);
	record->bond_up = netdev->bond_up;
	record->bond_size = netdev->bond_size;
}

static void follow_bring_up(const struct step *step, struct linkmon_time at, bool fell)
{
	struct linkmon_negotiations *all = &step->tracker->negotiations;
	struct linkmon_status *s = &step->tracker->status;
	enum linkmon_phase phase = linkmon_negotiation_phase(s->state, s->phys);
	bool was_awaiting = linkmon_state_awaits_manager(step->old_rank);

	if (!fell && was_awaiting && step->rank == LINKMON_DOWN)
		linkmon_negotiation_open(all, at, s->last_rate, true);
	else if (!linkmon_negotiation_pending(all) &&
		 (phase == LINKMON_PHASE_TRAINING || phase == LINKMON_PHASE_INIT))
		linkmon_negotiation_open(all, at, s->last_rate, true);
	linkmon_negotiation_observe(all, s->state, s->phys, s->rate, at.uptime_us);

	if (phase == LINKMON_PHASE_INIT && (fell || !was_awaiting))
		s->awaiting_manager_since_us = at.uptime_us;
	if (phase != LINKMON_PHASE_TRAINING) {
		s->training_since_us = 0;
	} else if (!s->training_since_us) {
		s->training_since_us = at.uptime_us;
		s->last_attempt_us = at.uptime_us;
		s->attempts++;
	}
	if (step->rank == LINKMON_ACTIVE) {
		s->attempts = 0;
		s->stuck_in_training = false;
	}
}

/* The event that announced the state just read, if one did. INIT is announced as an ERR. */
static struct moment moment_of_state(const struct step *step)
{
	const struct linkmon_tally *events = &step->tracker->taken;

	if (step->rank == LINKMON_ACTIVE)
		return announced_or_polled(step, events->last_active);
	if (step->rank == step->old_rank || step->rank == LINKMON_ARMED)
		return step->polled;
	return announced_or_polled(step, events->last_err);
}

static bool record_changes(struct step *step)
{
	bool fell = step->news.drops ||
		    (step->old_rank == LINKMON_ACTIVE && step->rank != LINKMON_ACTIVE);
	struct linkmon_tracker *tracker = step->tracker;
	struct linkmon_status *s = &tracker->status;
	u8 shown_rank = fell ? LINKMON_DOWN : step->old_rank;
	struct moment when = moment_of_state(step);

	if (fell)
		record_fall(step);

	/* A baseline is no change of the link, however late it comes. */
	if (step->old_rank == LINKMON_NO_STATE) {
		if (!tracker->added.uptime_us)
			tracker->added = s->now;
		linkmon_transition_introduce(tracker);
	} else {
		if (shown_rank > LINKMON_DOWN && step->rank > LINKMON_DOWN)
			record_details(step);
		if (step->rank > shown_rank)
			record_rise(step, shown_rank, when);
		else if (!fell && (step->rank < shown_rank || s->phys != step->old_phys))
			record_phys(step);
		record_bond(step);
	}

	if (step->rank != step->old_rank)
		s->since = when.at;
	follow_bring_up(step, when.at, fell);
	if (s->rate.mbps)
		s->last_rate = s->rate;
	return shown_rank <= LINKMON_DOWN && step->rank > LINKMON_DOWN;
}

/* Returns whether a link came up. */
bool linkmon_transition_apply(struct linkmon_tracker *tracker,
			      const struct linkmon_reading *reading, struct linkmon_rate rate)
{
	struct linkmon_evidence seen = {
		.errs = tracker->taken.errs,
		.actives = tracker->taken.actives,
		.state = reading->state,
		.counter = tracker->downs,
	};
	struct linkmon_status *s = &tracker->status;
	struct step step = {
		.tracker = tracker,
		.polled.at = s->now,
		.old_rate = s->rate,
		.old_lid = s->lid,
		.old_sm_lid = s->sm_lid,
		.old_bond_up = s->netdev.bond_up,
		.old_bond_size = s->netdev.bond_size,
		.old_rank = linkmon_state_rank(s->state),
		.old_phys = s->phys,
		.rank = linkmon_state_rank(reading->state),
	};
	bool came_up;

	if (s->state && reading->netdev.generation != s->netdev.generation) {
		/* Another interface decides now, with a state and a counter of its own. */
		linkmon_transition_lose_sight(tracker);
		step.old_rank = step.old_rank == step.rank ? step.rank : LINKMON_NO_STATE;
	}

	if (s->state)
		step.polled.within_ms =
			clamp_t(s64, linkmon_to_ms(s->now.uptime_us - s->reading_us), 1, U32_MAX);
	else
		take_baseline(tracker, &seen);
	if (s->id.layer == LINKMON_ETHERNET)
		step.news = linkmon_carrier_believe(&tracker->carrier, s->now.uptime_us);
	else if (s->state)
		step.news = linkmon_drops_weigh(&tracker->drops, &seen, s->now.uptime_us);

	store(s, reading, rate);
	s->reading_us = tracker->schedule.read_us;
	came_up = record_changes(&step);

	if (step.news.losses) {
		s->losses += step.news.losses;
		s->last_loss_us = s->now.uptime_us;
		linkmon_window_add(&tracker->losses, step.news.losses, s->now.uptime_us);
	}
	linkmon_window_add(&tracker->unconfirmed_drops, step.news.unconfirmed, s->now.uptime_us);
	if (step.news.drops || step.rank != LINKMON_ACTIVE)
		tracker->steady_since_counters = false;

	tracker->taken = (struct linkmon_tally){};
	tracker->downs.read = false;
	return came_up;
}

/* Whatever happens until the next good reading is unknown, so that one is a baseline. */
void linkmon_transition_lose_sight(struct linkmon_tracker *tracker)
{
	struct linkmon_status *s = &tracker->status;

	end_outage(s, s->now.uptime_us);
	linkmon_negotiation_fail(&tracker->negotiations, s->now.uptime_us);
	linkmon_counters_unread(&s->counters);
	s->counters.comparable = false;
	s->state = LINKMON_NO_STATE;
	s->phys = 0;
	s->rate = (struct linkmon_rate){};
	s->attempts = 0;
	s->training_since_us = 0;
	s->stuck_in_training = false;
	tracker->phys_records = 0;
	tracker->failing_records = 0;
	tracker->steady_since_counters = false;
	tracker->downs.read = false;
}
