// SPDX-License-Identifier: GPL-2.0
#include "core/decode/counters.h"
#include "core/track/drops.h"
#include "core/decode/state.h"

/* A rise of the counter asks for a reading at once. */
#define PROMPT_READING_US LINKMON_MS(500)

static u32 largest(const u32 *by_witness)
{
	return max3(by_witness[LINKMON_BY_EVENT], by_witness[LINKMON_BY_READING],
		    by_witness[LINKMON_BY_COUNTER]);
}

static void open_episode(struct linkmon_drops *drops, s64 now_us)
{
	drops->episode = (struct linkmon_episode){ .start_us = now_us,
						   .was_active = drops->rank == LINKMON_ACTIVE };
}

void linkmon_drops_baseline(struct linkmon_drops *drops, u8 state, s64 now_us)
{
	*drops = (struct linkmon_drops){
		.rank = linkmon_state_rank(state),
		.quiet_since_us = now_us,
		.active_since_counter = linkmon_state_active(state),
	};
	open_episode(drops, now_us);
}

/*
 * Events arrive in any order, and PORT_ERR also announces INIT. So each loss
 * needs an ERR, and all but the one in progress need an ACTIVE that ended it.
 */
static void hear_events(struct linkmon_episode *episode, u32 errs, u32 actives, u8 rank)
{
	u32 *bound = &episode->drops_by[LINKMON_BY_EVENT];
	u32 ended;

	episode->errs += errs;
	episode->actives += actives;

	ended = linkmon_excess(episode->actives + episode->was_active, rank == LINKMON_ACTIVE);
	ended = max_t(u32, ended, episode->was_active);
	*bound = max(*bound, min(episode->errs, ended));
	episode->losses_by[LINKMON_BY_EVENT] = *bound;
}

static void hear_reading(struct linkmon_drops *drops, u8 rank)
{
	struct linkmon_episode *episode = &drops->episode;

	if (rank > drops->rank) {
		episode->falling = false;
	} else if (rank < drops->rank && drops->rank == LINKMON_ACTIVE) {
		episode->drops_by[LINKMON_BY_READING]++;
		episode->losses_by[LINKMON_BY_READING]++;
		episode->falling = true;
	} else if (rank < drops->rank && rank == LINKMON_DOWN && !episode->falling) {
		episode->drops_by[LINKMON_BY_READING]++;
	}
	drops->rank = rank;
	if (rank != LINKMON_ACTIVE)
		drops->active_since_counter = false;
}

/* Returns whether the counter moved. */
static bool hear_counter(struct linkmon_drops *drops, bool was_active, s64 now_us)
{
	struct linkmon_episode *episode = &drops->episode;
	u32 rise = 0;

	if (!drops->next.read_us)
		return false;
	if (drops->counter.read_us)
		rise = linkmon_counters_rise(drops->counter.value, drops->next.value);
	episode->drops_by[LINKMON_BY_COUNTER] += rise;
	/* The first fall was out of ACTIVE. The others may be bring-ups that failed in INIT. */
	episode->losses_by[LINKMON_BY_COUNTER] += rise && drops->active_since_counter;

	drops->counter = drops->next;
	drops->next.read_us = 0;
	drops->counter_current = true;
	drops->active_since_counter = was_active && drops->rank == LINKMON_ACTIVE;
	/* It may have been read within the outage, and a late reading cannot deny that. */
	if (rise && now_us - drops->counter.read_us > PROMPT_READING_US)
		drops->active_since_counter = false;
	return rise;
}

static struct linkmon_drop_news report(struct linkmon_episode *episode)
{
	u32 total = largest(episode->drops_by);
	struct linkmon_drop_news news = {
		.drops = total - episode->drops_reported,
		.losses = largest(episode->losses_by) - episode->losses_reported,
	};

	while (episode->drops_by[news.source] != total)
		news.source++;
	episode->drops_reported = total;
	episode->losses_reported += news.losses;
	return news;
}

/* For a reading that is believed, with the events that came before it began. */
struct linkmon_drop_news linkmon_drops_weigh(struct linkmon_drops *drops, u32 errs, u32 actives,
					     u8 state, s64 now_us)
{
	u8 rank = linkmon_state_rank(state);
	bool changed = errs || actives || rank != drops->rank;
	bool was_active = drops->rank == LINKMON_ACTIVE;
	s64 counted_us = drops->counter.read_us;
	struct linkmon_drop_news news;

	hear_events(&drops->episode, errs, actives, rank);
	hear_reading(drops, rank);
	if (hear_counter(drops, was_active, now_us) || changed)
		linkmon_drops_hold(drops, now_us);
	if (changed)
		drops->counter_current = false;
	news = report(&drops->episode);
	if (news.drops && news.source == LINKMON_BY_COUNTER)
		news.since_us = counted_us;
	else if (news.drops && news.source == LINKMON_BY_EVENT && !errs)
		news.since_us = drops->episode.start_us;

	if (now_us - drops->quiet_since_us >= LINKMON_EPISODE_QUIET_US) {
		/* What an unread counter says next may be drops that were counted here. */
		if (drops->episode.drops_reported && !drops->counter_current)
			drops->counter.read_us = 0;
		open_episode(drops, now_us);
	}
	return news;
}
