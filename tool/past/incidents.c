// SPDX-License-Identifier: GPL-2.0
#include "past/incidents.h"

/* A port's last "cable" line. */
struct cable {
	char *port;
	char *keys;
	s64 us;
};

struct gatherer {
	struct incidents *found;
	struct interval interval;
	const struct load *load;
	/* Of this load alone: in another, the same name may be another port's. */
	struct cable *cables;
	size_t cable_count;
};

/* A standing's listener_s is one more than the place of its port's last fall. */
static struct fall *last_fall(const struct gatherer *gatherer, const struct standing *standing)
{
	return standing->listener_s ? &gatherer->found->falls[(size_t)standing->listener_s - 1] :
				      NULL;
}

static void add_fall(struct gatherer *gatherer, const struct line *line, struct standing *standing,
		     s64 us)
{
	struct incidents *found = gatherer->found;

	*APPEND(found->falls, found->fall_count) = (struct fall){
		.port = printed("%s", line->port),
		.load = gatherer->load,
		.us = us,
		.count = line_number(line, "count", 1),
		.event = line->event,
		.began_before = us < gatherer->interval.since_us,
		.had_a_bad_signal = standing->findings & BIT(LINKMON_HIGH_BER),
		.own = printed("%s", line->rest),
		.peer = printed("%s", standing->peer ?: ""),
		.seq = line->seq,
	};
	standing->listener_s = (void *)found->fall_count;
}

static void keep(char **keys, const struct line *line)
{
	free(*keys);
	*keys = printed("%s", line->rest);
}

static void follow_fall(const struct gatherer *gatherer, struct fall *fall, const struct line *line)
{
	if (line->event == LINKMON_EV_REASON && line_number(line, "of_seq", 0) == fall->seq)
		keep(&fall->reason, line);
	if (fall->active)
		return;
	fall->attempts += line->event == LINKMON_EV_PHYS && strstr(line->rest, "Training");
	if (line->event == LINKMON_EV_LINK_UP || line->event == LINKMON_EV_ADDED)
		keep(&fall->link_up, line);
	if (line->event == LINKMON_EV_ACTIVE ||
	    (line->event == LINKMON_EV_ADDED && strstr(line->rest, "state=ACTIVE"))) {
		keep(&fall->active, line);
		fall->back_us = load_time(gatherer->load, line->at);
		if (fall->back_us < gatherer->interval.since_us)
			fall->count = 0;
	}
}

static struct cable *cable_of(const struct gatherer *gatherer, const char *port)
{
	for (size_t i = 0; i < gatherer->cable_count; i++)
		if (!strcmp(gatherer->cables[i].port, port))
			return &gatherer->cables[i];
	return NULL;
}

static void follow_cable(struct gatherer *gatherer, const struct line *line, s64 us)
{
	struct cable *cable = cable_of(gatherer, line->port) ?:
				      APPEND(gatherer->cables, gatherer->cable_count);

	cable->port = cable->port ?: printed("%s", line->port);
	cable->us = us;
	keep(&cable->keys, line);
}

/* Once the load is told. Its falls are those from @first on. */
static void find_next_cables(struct gatherer *gatherer, size_t first)
{
	for (size_t i = first; i < gatherer->found->fall_count; i++) {
		struct fall *fall = &gatherer->found->falls[i];
		const struct cable *cable = cable_of(gatherer, fall->port);

		if (cable && cable->us > fall->us)
			fall->next_cable = cable->keys;
	}
	gatherer->cable_count = 0;
}

static void add_sums(struct change *change, const struct line *line)
{
	char *keys __freed = printed("%s", line->rest), *rest = keys, *value;

	while ((value = strsep(&rest, " "))) {
		const char *key = strsep(&value, "=");
		struct sum *sum = change->sums;

		if (!value || !isdigit((u8)*value) || !strcmp(key, "seq") ||
		    !strcmp(key, "uptime") || !strcmp(key, "within_ms"))
			continue;
		while (sum != change->sums + change->sum_count && strcmp(sum->key, key))
			sum++;
		if (sum == change->sums + change->sum_count) {
			sum = APPEND(change->sums, change->sum_count);
			sum->key = printed("%s", key);
		}
		sum->value += strtoull(value, NULL, 10);
	}
}

static void add_change(struct incidents *found, const struct line *line, s64 from_us, s64 us)
{
	struct change *change = found->changes;
	struct line worst;

	while (change != found->changes + found->change_count &&
	       (change->event != line->event || strcmp(change->port, line->port)))
		change++;
	if (change == found->changes + found->change_count) {
		change = APPEND(found->changes, found->change_count);
		*change = (struct change){ printed("%s", line->port), line->event, from_us };
	}
	change->last_us = us;
	change->lines++;
	worst = keys_of(change->last);
	/* Of pauses the worst counts, and not the last. */
	if (line->event != LINE_PAUSE ||
	    atof(line_find(line, "share") ?: "1") >= atof(line_find(&worst, "share") ?: "0"))
		keep(&change->last, line);
	if (line->event == LINE_TRANSPORT || line->event == LINKMON_EV_ERRORS)
		add_sums(change, line);
}

static bool is_change(const struct line *line, const struct standing *before,
		      const struct standing *after)
{
	const u32 told_by_falls = BIT(LINKMON_LINK_DOWN) | BIT(LINKMON_DROPPED) |
				  BIT(LINKMON_FLAPPING) | BIT(LINKMON_DEVICE_FATAL) |
				  BIT(LINKMON_DEVICE_GONE) | BIT(LINKMON_DEVICE_RESET) |
				  BIT(LINKMON_UNVERIFIED);

	switch (line->event) {
	case LINE_TRANSPORT:
	case LINE_PAUSE:
	case LINKMON_EV_RATE:
	case LINKMON_EV_LID:
	case LINKMON_EV_SM:
	case LINKMON_EV_PKEY:
	case LINKMON_EV_GID:
	case LINKMON_EV_MTU:
	case LINKMON_EV_ERRORS:
		return true;
	case LINKMON_EV_MAINTENANCE:
		return line_find(line, "until");
	case LINKMON_EV_CABLE:
		return line_find(line, "was_serial");
	case LINE_PEER:
		return line_find(line, "was");
	case LINKMON_EV_HEALTH:
		return after->findings & ~before->findings & ~told_by_falls;
	default:
		return false;
	}
}

static bool is_fall(const struct line *line, const struct standing *before, const struct fall *last)
{
	if (line->event == LINKMON_EV_REMOVED)
		return before->state == LINKMON_ACTIVE &&
		       !(last && last->event == LINKMON_EV_FATAL && !last->active);
	return line->event == LINKMON_EV_FATAL || line_is_a_loss(line) ||
	       (line->event == LINKMON_EV_DOWN && line_number(line, "count", 1));
}

static void hear(void *context, const struct line *line, const struct standing *before,
		 struct standing *after)
{
	struct gatherer *gatherer = context;
	s64 us = load_time(gatherer->load, line->at),
	    from_us = us - LINKMON_MS(line_number(line, "within_ms", 0));
	bool is_within = us >= gatherer->interval.since_us &&
			 from_us <= gatherer->interval.until_us;
	struct fall *last = last_fall(gatherer, after);

	if (line_is_the_host_s(line))
		return;
	if (last && line->event != LINKMON_EV_DOWN)
		follow_fall(gatherer, last, line);
	if (line->event == LINKMON_EV_CABLE)
		follow_cable(gatherer, line, us);
	/* What a store file's header says of a link that had fallen before it. */
	if (line->event == LINE_STATE && !last && after->findings & BIT(LINKMON_LINK_DOWN) &&
	    after->since_utc_us && after->since_utc_us < gatherer->interval.since_us)
		add_fall(gatherer, line, after, after->since_utc_us);
	if (is_fall(line, before, last) && from_us <= gatherer->interval.until_us) {
		if (last && last->began_before && !is_within)
			last->count = 0;
		if (is_within || line->event != LINKMON_EV_BOND)
			add_fall(gatherer, line, after, us);
	} else if (line->event == LINKMON_EV_DOWN && line_number(line, "count", 1)) {
		after->listener_s = NULL;
	}
	if (is_within && is_change(line, before, after))
		add_change(gatherer->found, line, from_us, us);
	gatherer->found->lost_records |= is_within && line->event == LINKMON_EV_SKIPPED;
}

static int by_time(const void *left, const void *right)
{
	const struct fall *a = left, *b = right;

	return (a->us > b->us) - (a->us < b->us);
}

/* The result lasts as long as the program. */
struct incidents incidents_gather(const struct past *past)
{
	struct incidents found = {};
	struct gatherer gatherer = { &found, past->interval };
	size_t kept = 0;

	for_each_load(load, &past->loads) {
		size_t first = found.fall_count;
		struct story story = {};

		gatherer.load = load;
		if (load_time(load, load->last) >= past->interval.since_us)
			past_tell(past, load, &story, &(struct listener){ hear, &gatherer });
		find_next_cables(&gatherer, first);
		story_clear(&story);
	}
	free(gatherer.cables);
	/* Those that were over before the interval began have been left with no count. */
	for (size_t i = 0; i < found.fall_count; i++) {
		const struct fall *fall = found.falls + i;
		const struct line own = { .rest = fall->own };

		if (fall->count && !(fall->began_before && line_find(&own, "cause")))
			found.falls[kept++] = *fall;
	}
	found.fall_count = kept;
	if (kept)
		qsort(found.falls, kept, sizeof(*found.falls), by_time);
	return found;
}
