// SPDX-License-Identifier: GPL-2.0
#include <linux/kernel.h>

#include "counters.h"
#include "drops.h"
#include "state.h"

static u32 largest(const u32 *by_witness)
{
	return max3(by_witness[LINKMON_BY_EVENT], by_witness[LINKMON_BY_READING],
		    by_witness[LINKMON_BY_COUNTER]);
}

static void open_episode(struct linkmon_drops *drops)
{
	drops->episode = (struct linkmon_episode){ .was_active = drops->rank == LINKMON_ACTIVE };
}

void linkmon_drops_baseline(struct linkmon_drops *drops, const struct linkmon_evidence *seen,
			    s64 now_us)
{
	drops->rank = linkmon_state_rank(seen->state);
	drops->quiet_since_us = now_us;
	drops->counter = seen->counter;
	drops->counter_current = false;
	drops->active_since_counter = drops->rank == LINKMON_ACTIVE;
	open_episode(drops);
}

/*
 * Events arrive in any order, and PORT_ERR also announces INIT. So each loss
 * needs an ERR, and all but the one in progress need an ACTIVE that ended it.
 */
static void hear_events(struct linkmon_episode *episode, const struct linkmon_evidence *seen)
{
	u32 *bound = &episode->drops_by[LINKMON_BY_EVENT];
	u32 ended;

	episode->errs += seen->errs;
	episode->actives += seen->actives;

	ended = linkmon_excess(episode->actives + episode->was_active,
			       linkmon_state_active(seen->state));
	ended = max_t(u32, ended, episode->was_active);
	*bound = max(*bound, min(episode->errs, ended));
	episode->losses_by[LINKMON_BY_EVENT] = *bound;
}

static void hear_reading(struct linkmon_drops *drops, const struct linkmon_evidence *seen)
{
	struct linkmon_episode *episode = &drops->episode;
	u8 rank = linkmon_state_rank(seen->state);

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
static bool hear_counter(struct linkmon_drops *drops, const struct linkmon_evidence *seen,
			 bool was_active)
{
	struct linkmon_episode *episode = &drops->episode;
	u32 rise = 0;

	if (!seen->counter.read)
		return false;
	if (drops->counter.read)
		rise = linkmon_counters_rise(drops->counter.value, seen->counter.value);
	episode->drops_by[LINKMON_BY_COUNTER] += rise;
	/* It also counts bring-ups that fail in INIT, and those are no losses. */
	if (drops->active_since_counter)
		episode->losses_by[LINKMON_BY_COUNTER] += rise;

	drops->counter = seen->counter;
	drops->counter_current = true;
	drops->active_since_counter = was_active && drops->rank == LINKMON_ACTIVE;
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

struct linkmon_drop_news linkmon_drops_weigh(struct linkmon_drops *drops,
					     const struct linkmon_evidence *seen, s64 now_us)
{
	bool stirred = seen->errs || seen->actives ||
		       linkmon_state_rank(seen->state) != drops->rank;
	bool was_active = drops->rank == LINKMON_ACTIVE;
	struct linkmon_drop_news news;

	hear_events(&drops->episode, seen);
	hear_reading(drops, seen);
	if (hear_counter(drops, seen, was_active) || stirred)
		linkmon_drops_hold(drops, now_us);
	if (stirred)
		drops->counter_current = false;
	news = report(&drops->episode);

	if (now_us - drops->quiet_since_us >= LINKMON_EPISODE_QUIET_US) {
		/* What an unread counter says next may be drops that were counted here. */
		if (drops->episode.drops_reported && !drops->counter_current)
			drops->counter.read = false;
		open_episode(drops);
	}
	return news;
}
