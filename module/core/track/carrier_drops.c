// SPDX-License-Identifier: GPL-2.0
#include "core/track/carrier_drops.h"
#include "core/decode/counters.h"
#include "core/decode/state.h"

static void see(struct linkmon_carrier_drops *drops, u8 phys, bool under_rtnl)
{
	struct linkmon_sightings *recent = &drops->recent;

	if (drops->phys == LINKMON_PHYS_LINK_UP && phys != LINKMON_PHYS_LINK_UP) {
		recent->falls++;
		recent->set_down += phys == LINKMON_PHYS_DISABLED;
		drops->doubtful = true;
	} else if (drops->phys == LINKMON_PHYS_POLLING && phys == LINKMON_PHYS_DISABLED) {
		recent->set_down_while_training++;
	} else if (drops->phys == LINKMON_PHYS_DISABLED && phys != LINKMON_PHYS_DISABLED) {
		drops->set_ups++;
	}

	recent->lost += drops->doubtful && phys == LINKMON_PHYS_POLLING && under_rtnl;
	drops->doubtful &= phys == LINKMON_PHYS_POLLING && !under_rtnl;
	recent->is_new |= phys == LINKMON_PHYS_LINK_UP && !recent->was_up;
	recent->was_up |= phys == LINKMON_PHYS_LINK_UP;
	drops->phys = phys;
}

/* Takes the notifier's word, given under RTNL. Returns whether the link fell or rose. */
bool linkmon_carrier_drops_hear(struct linkmon_carrier_drops *drops, u8 phys)
{
	bool was_up = drops->phys == LINKMON_PHYS_LINK_UP, up = phys == LINKMON_PHYS_LINK_UP;

	if (!drops->phys)
		return false;
	see(drops, phys, true);
	drops->recent.announced += was_up && !up;
	return was_up != up;
}

/* mlx5e adds one to the count whenever it opens a port that has no link yet. */
static u32 carrier_rise(struct linkmon_carrier_drops *drops, const struct linkmon_look *look)
{
	u32 rise = look->carrier_count - drops->carrier_count;
	u32 by_opening = min(drops->set_ups, linkmon_excess(rise, drops->recent.falls));

	drops->set_ups -= by_opening;
	return rise - by_opening;
}

/*
 * bnxt's count is a copy that is refreshed only while the link is up. So it starts at zero, and
 * then jumps to the falls of earlier boots. A later zero is a read that failed.
 */
static u32 driver_rise(struct linkmon_carrier_drops *drops, const struct linkmon_look *look)
{
	u64 before = drops->count, rise;

	if (!look->has_driver_count || !look->driver_count)
		return 0;
	drops->count = look->driver_count;
	rise = linkmon_counters_rise(before, drops->count);
	return before || rise <= look->carrier_count - drops->carrier_count_at_zero ? rise : 0;
}

/* A count that fell was cleared by someone, perhaps only in part. */
static u32 firmware_rise(struct linkmon_carrier_drops *drops, const struct linkmon_look *look)
{
	u64 before = drops->count;

	drops->count = look->firmware_count;
	return drops->count > before ? drops->count - before : 0;
}

static void end_episode(struct linkmon_carrier_drops *drops, s64 now_us)
{
	drops->episode = (struct linkmon_carrier_episode){ .start_us = now_us };
	drops->quiet_since_us = 0;
}

static u32 counter_rise(struct linkmon_carrier_drops *drops, const struct linkmon_look *look,
			enum linkmon_fall_counter counter, u32 carrier_falls)
{
	if (counter != drops->counter) {
		/* Another counter's past has nothing to do with this episode's sums. */
		end_episode(drops, look->at_us);
		drops->episode.counted = drops->recent.falls;
		drops->quiet_since_us = look->at_us;
		drops->counter = counter;
		drops->count = counter == LINKMON_DRIVER_COUNTER ? look->driver_count :
								   look->firmware_count;
		drops->carrier_count_at_zero = look->carrier_count;
		return 0;
	}
	if (counter == LINKMON_FIRMWARE_COUNTER)
		return firmware_rise(drops, look);
	if (counter == LINKMON_DRIVER_COUNTER)
		return driver_rise(drops, look);
	return carrier_falls;
}

/* mlx4, hns3 and others restart the link for a new MTU or new rings. mlx5 does not. */
static bool was_reconfigured(const struct linkmon_carrier_drops *drops,
			     const struct linkmon_look *look)
{
	return drops->counter != LINKMON_FIRMWARE_COUNTER &&
	       (look->settings != drops->settings ||
		(look->rings && drops->rings && look->rings != drops->rings));
}

/* Adds the falls that are nobody's fault to the episode. Returns whether all @new_drops are. */
static bool excuse(struct linkmon_carrier_drops *drops, const struct linkmon_look *look,
		   u32 new_drops)
{
	const struct linkmon_sightings *recent = &drops->recent;
	struct linkmon_carrier_episode *episode = &drops->episode;
	u32 ordered = recent->set_down;

	if (was_reconfigured(drops, look)) {
		episode->harmless += max(new_drops, recent->falls);
		return new_drops;
	}

	episode->lost += recent->lost;
	if (drops->counter == LINKMON_CARRIER_COUNTER)
		ordered += recent->dipped && new_drops > recent->falls;
	else /* The link may have trained just before it was switched off. */
		episode->harmless += recent->set_down_while_training;

	/* A link that was never up has only failed to come up. */
	episode->harmless += recent->was_up ? ordered : new_drops;
	return new_drops && new_drops <= ordered;
}

static struct linkmon_drop_news report(struct linkmon_carrier_drops *drops,
				       const struct linkmon_look *look)
{
	struct linkmon_carrier_episode *episode = &drops->episode;
	struct linkmon_drop_news *reported = &episode->reported, news = {};
	u32 unexplained;

	news.drops = max(episode->seen, episode->counted) - reported->drops;
	news.by_admin = excuse(drops, look, news.drops);
	if (news.drops > drops->recent.falls)
		news.source = LINKMON_BY_COUNTER;
	else if (drops->recent.announced < drops->recent.falls)
		news.source = LINKMON_BY_READING;

	if (news.source == LINKMON_BY_COUNTER && drops->counter == LINKMON_DRIVER_COUNTER)
		news.since_us = episode->start_us;

	/* The carrier count is believed only beside a loss that something else confirmed. */
	unexplained = linkmon_excess(episode->counted, episode->harmless);
	if (drops->counter != LINKMON_CARRIER_COUNTER || episode->lost)
		news.losses = linkmon_excess(max(episode->lost, unexplained), reported->losses);
	else
		news.unconfirmed = linkmon_excess(unexplained, reported->unconfirmed);

	reported->drops += news.drops;
	reported->losses += news.losses;
	reported->unconfirmed += news.unconfirmed;
	return news;
}

static bool is_quiet(const struct linkmon_carrier_drops *drops, s64 now_us)
{
	return linkmon_lasted(drops->quiet_since_us, LINKMON_EPISODE_QUIET_US, now_us);
}

/* For a look that is believed. The first is the baseline, and brings no news. */
struct linkmon_drop_news linkmon_carrier_drops_weigh(struct linkmon_carrier_drops *drops,
						     const struct linkmon_look *look,
						     enum linkmon_fall_counter counter, s64 now_us)
{
	struct linkmon_drop_news news;
	u32 carrier_falls, rise;

	if (counter != LINKMON_DRIVER_COUNTER && is_quiet(drops, now_us))
		end_episode(drops, look->at_us);

	see(drops, look->phys, look->locked);
	carrier_falls = drops->counter ? carrier_rise(drops, look) : 0;
	drops->recent.was_up |= carrier_falls;
	/* What firmware counted while a link came up, and the carrier never fell, came before. */
	if (counter == LINKMON_FIRMWARE_COUNTER && drops->recent.is_new && !drops->recent.falls &&
	    !carrier_falls)
		drops->recent.was_up = false;
	if (carrier_falls && !drops->quiet_since_us)
		drops->episode.start_us = drops->look_us;
	rise = counter_rise(drops, look, counter, carrier_falls);
	drops->episode.seen += drops->recent.falls;
	drops->episode.counted += rise;
	news = report(drops, look);

	/* A count that lags catches up only once the link is back, and must then be read again. */
	if (look->phys != LINKMON_PHYS_LINK_UP)
		drops->quiet_since_us = LINKMON_NEVER;
	else if (rise || carrier_falls || drops->recent.falls ||
		 drops->quiet_since_us == LINKMON_NEVER)
		drops->quiet_since_us = now_us;
	else if (look->has_driver_count && is_quiet(drops, now_us))
		end_episode(drops, look->at_us);

	drops->recent = (struct linkmon_sightings){ .was_up = look->phys == LINKMON_PHYS_LINK_UP };
	drops->look_us = look->at_us;
	drops->carrier_count = look->carrier_count;
	drops->settings = look->settings;
	if (look->locked) {
		drops->rings = look->rings;
		drops->set_ups = 0;
	}
	return news;
}
