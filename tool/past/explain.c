// SPDX-License-Identifier: GPL-2.0
#include "core/judge/relations.h"
#include "fabric/transport.h"
#include "past/explain.h"

#define NAMED_PORTS 4

static int by_port(const void *a, const void *b)
{
	return linkmon_name_compare((*(const struct fall *const *)a)->port,
				    (*(const struct fall *const *)b)->port);
}

static bool has_key(const char *keys, const char *key)
{
	struct line line = keys_of(keys);

	return line_find(&line, key);
}

static char *text_of(const char *keys, const char *key)
{
	struct line line = keys_of(keys);

	return line_text(&line, key);
}

static u64 number_of(const char *keys, const char *key)
{
	struct line line = keys_of(keys);

	return line_number(&line, key, 0);
}

static enum linkmon_class class_of(const struct fall *fall)
{
	char *name __freed = text_of(fall->reason, "class");
	int found = LINKMON_CLASSES - 1;

	while (found && strcmp(name ?: "", linkmon_class_name(found)))
		found--;
	return found;
}

static bool was_ordered(const struct fall *fall)
{
	return has_key(fall->own, "cause");
}

static bool are_alike(const struct fall *a, const struct fall *b)
{
	return a->event == b->event && was_ordered(a) == was_ordered(b);
}

/* Pulling a bad cable is a fall too, and must not hide why the others happened. */
static bool have_different_reasons(const struct fall *a, const struct fall *b)
{
	return a->reason && b->reason && class_of(a) != class_of(b);
}

static bool is_the_adapter_s(const struct fall *fall)
{
	return fall->event == LINKMON_EV_FATAL || fall->event == LINKMON_EV_REMOVED;
}

static bool could_be_the_switch(const struct fall *fall)
{
	return linkmon_could_be_the_switch(class_of(fall), fall->had_a_bad_signal);
}

/* Of two ports whose falls are alike. One with a fault of its own may fall in the same second by chance. */
static bool may_share_a_cause(const struct fall *a, const struct fall *b)
{
	if (is_the_adapter_s(a) || was_ordered(a))
		return true;
	return could_be_the_switch(a) ? could_be_the_switch(b) :
					!could_be_the_switch(b) && class_of(a) == class_of(b);
}

/* Returns false if @fall does not belong with @first, with which the group began. */
static bool join(struct episode *group, const struct fall *first, const struct fall *fall)
{
	size_t known = 0;

	if (!are_alike(first, fall))
		return false;
	while (known < group->port_count && strcmp(group->falls[known]->port, fall->port))
		known++;
	if (known == group->port_count) {
		if (!may_share_a_cause(first, fall))
			return false;
		*APPEND(group->falls, group->port_count) = fall;
	} else if (have_different_reasons(group->falls[known], fall)) {
		return false;
	} else if (fall->reason || !group->falls[known]->reason) {
		group->falls[known] = fall;
	}
	group->times += known ? 0 : fall->count;
	return true;
}

/* Of the @left falls from @first on, those of the same second that belong with it. It marks them in @taken. */
static void gather_group(struct episode *group, const struct fall *first, bool *taken, size_t left)
{
	struct text ports = {};

	*group = (struct episode){ .first_us = first->us };
	for (size_t i = 0; i < left && first[i].us - first->us < LINKMON_TOGETHER_US; i++)
		taken[i] = taken[i] || join(group, first, first + i);
	qsort(group->falls, group->port_count, sizeof(*group->falls), by_port);
	for (size_t i = 0; i < group->port_count; i++)
		text_printf(&ports, "%s%s", i ? ", " : "", group->falls[i]->port);
	group->ports = ports.bytes;
}

static bool continues(const struct episode *episode, const struct episode *group)
{
	const struct fall *a = *episode->falls, *b = *group->falls;

	return !strcmp(episode->ports, group->ports) && are_alike(a, b) &&
	       !have_different_reasons(a, b);
}

static struct episode *continued_by(const struct episodes *all, const struct episode *group)
{
	for (size_t i = 0; i < all->count; i++)
		if (continues(&all->each[i], group))
			return &all->each[i];
	return NULL;
}

/* The same ports falling again in the same way are one episode. */
struct episodes explain_episodes(const struct incidents *incidents)
{
	bool *taken __freed = must(calloc(incidents->fall_count + 1, sizeof(*taken)));
	struct episodes all = {};

	for (size_t i = 0; i < incidents->fall_count; i++) {
		struct episode group, *same;

		if (taken[i])
			continue;
		gather_group(&group, incidents->falls + i, taken + i, incidents->fall_count - i);
		same = continued_by(&all, &group);
		if (!same) {
			*APPEND(all.each, all.count) = group;
			continue;
		}
		same->times += group.times;
		if (group.falls[0]->reason || !same->falls[0]->reason || !group.falls[0]->active)
			memcpy(same->falls, group.falls, group.port_count * sizeof(*group.falls));
		free(group.falls);
		free(group.ports);
	}
	return all;
}

const char *explain_class(const struct episode *episode)
{
	return linkmon_class_name(class_of(*episode->falls));
}

bool explain_was_ordered(const struct episode *episode)
{
	return was_ordered(*episode->falls);
}

static bool points_to_a_switch(const struct episode *episode)
{
	return episode->port_count > 1 && could_be_the_switch(*episode->falls);
}

static char *cause_of(const struct episode *episode)
{
	const struct fall *fall = *episode->falls;
	const struct linkmon_meaning *local =
		linkmon_cause_reason(number_of(fall->reason, "local"));
	const struct linkmon_meaning *remote =
		linkmon_cause_reason(number_of(fall->reason, "remote"));
	const struct linkmon_meaning *status =
		linkmon_cause_status(number_of(fall->reason, "status"));
	char *cause __freed = text_of(fall->own, "cause"),
		    *blame __freed = text_of(fall->reason, "blame");
	enum linkmon_class class = class_of(fall);

	if (fall->event == LINKMON_EV_FATAL)
		return printed("the adapter crashed");
	if (fall->event == LINKMON_EV_REMOVED)
		return printed("its driver removed the device");
	if (cause)
		return printed(strcmp(cause, "planned") ?
				       "someone set the interface down, or reconfigured it" :
				       "planned maintenance");
	if (points_to_a_switch(episode))
		return printed("one event, which points to a switch");
	if (class == LINKMON_CLASS_SIGNAL)
		return printed("bad signal%s (%s)",
			       !blame		      ? "" :
			       strcmp(blame, "local") ? " at the peer's receiver" :
							" at this host's receiver",
			       (local->class == class ? local : remote)->words);
	if (!class)
		return printed("%s", fall->reason ? "firmware does not know why" :
						    "no reason was recorded");
	if (local->class == class && !(class == LINKMON_CLASS_PEER && remote->class))
		return printed("%s", local->words);
	return remote->class ? printed("at the far end: %s", remote->words) :
			       printed("%s", status->words);
}

static char *moment(s64 us)
{
	struct time_text time = time_to_microsecond(us);
	const char *microseconds = strchr(time.text, '.') + strlen(".000");

	return printed("%.*s%s", (int)(microseconds - time.text), time.text,
		       microseconds + strlen("000"));
}

char *explain_conclusion(const struct episode *episode)
{
	const struct fall *fall = *episode->falls;
	char *first __freed = moment(episode->first_us), *shown __freed = moment(fall->us);
	char *cause __freed = cause_of(episode), *member __freed = text_of(fall->own, "member");
	bool has_length = is_the_adapter_s(fall) ? fall->back_us > fall->us :
						   has_key(fall->active, "outage_ms");
	u64 outage_ms = is_the_adapter_s(fall) ? linkmon_to_ms(fall->back_us - fall->us) :
						 number_of(fall->active, "outage_ms");
	struct text text = {};

	if (member)
		text_printf(&text, "%s, a bond member of ", member);
	if (episode->port_count > NAMED_PORTS)
		text_printf(&text, "%s and %zu more", fall->port, episode->port_count - 1);
	else
		text_printf(&text, "%s%s", episode->ports, member ? "," : "");
	text_printf(&text, " fell%s", episode->port_count > 1 ? " together" : "");
	if (episode->times > 1)
		text_printf(&text, " %llu times from %s on; at %s", episode->times, first, shown);
	else
		text_printf(&text, " at %s", first);
	if (has_length && !member)
		text_printf(&text, outage_ms < 1000 ? " for %.0f ms" : " for %.1f s",
			    outage_ms < 1000 ? outage_ms : outage_ms / 1000.0);
	text_printf(&text, ": %s.", cause);
	return text.bytes;
}

static void add_part(struct text *text)
{
	if (text->length)
		text_printf(text, "; ");
}

/* A lane that stands out is named, and otherwise the range. */
static void add_light(struct text *text, char *powers)
{
	double weakest = 1000, next = 1000, strongest = -1000;
	int lane = 0, weakest_lane = 0;

	for (const char *each; (each = strsep(&powers, ",")); lane++) {
		double power = atof(each);

		next = min(next, max(power, weakest));
		weakest_lane = power < weakest ? lane : weakest_lane;
		weakest = min(weakest, power);
		strongest = max(strongest, power);
	}
	add_part(text);
	if (lane > 1 && next - weakest >= 3)
		text_printf(text, "lane %d receives %.1f dBm, the others %.1f or more",
			    weakest_lane, weakest, next);
	else if (weakest == strongest)
		text_printf(text, "receives %.1f dBm", weakest);
	else
		text_printf(text, "receives %.1f to %.1f dBm", weakest, strongest);
}

char *explain_before(const struct fall *fall)
{
	char *ber __freed = text_of(fall->reason, "raw_ber"),
		  *was __freed = text_of(fall->reason, "was_ber");
	char *temperature __freed = text_of(fall->reason, "temperature_c"),
			  *powers __freed = text_of(fall->reason, "rx_dbm");
	u64 minutes = number_of(fall->reason, "risen_min");
	struct text text = {};

	/* The record counts whole minutes, and never fewer than one. */
	if (ber && was && minutes < 2)
		text_printf(&text, "raw BER rose from %s to %s in under 2 min", was, ber);
	else if (ber && was)
		text_printf(&text, "raw BER rose from %s to %s in %llu %s", was, ber,
			    minutes < 120 ? minutes : minutes / 60, minutes < 120 ? "min" : "h");
	else if (ber)
		text_printf(&text, "raw BER %s", ber);
	if (powers)
		add_light(&text, powers);
	if (temperature) {
		add_part(&text);
		text_printf(&text, "module at %s C", temperature);
	}
	return text.bytes;
}

char *explain_after(const struct fall *fall)
{
	char *link __freed = text_of(fall->link_up, "link"),
		   *members __freed = text_of(fall->own, "members");
	u64 mbps = number_of(fall->link_up, "rate_mbps"),
	    status = number_of(fall->reason, "status");
	struct text text = {};

	if (members)
		return printed("%s of the bond's members had a link", members);
	if (!fall->active) {
		text_printf(&text, fall->load->running ? "not back yet" :
							 "not back when that recording ended");
		if (status)
			text_printf(&text, "; firmware status %llu: %s", status,
				    linkmon_cause_status(status)->words);
		return text.bytes;
	}
	text_printf(&text, "ACTIVE");
	if (link && mbps) {
		*strchrnul(link, '-') = strchr(link, '-') ? ' ' : '\0';
		text_printf(&text, " at %g Gb/sec (%s)", mbps / 1000.0, link);
	}
	if (fall->attempts > 1)
		text_printf(&text, ", after %u attempts", fall->attempts);
	if (mbps && mbps < number_of(fall->own, "was_mbps"))
		text_printf(&text, "; it had %g before", number_of(fall->own, "was_mbps") / 1000.0);
	return text.bytes;
}

char *explain_cable(const struct fall *fall)
{
	char *vendor __freed = text_of(fall->reason, "vendor"),
		     *part __freed = text_of(fall->reason, "part");
	char *serial __freed = text_of(fall->reason, "serial");
	char *name __freed = text_of(fall->peer, "peer_name"),
		   *port __freed = text_of(fall->peer, "peer_port");
	struct text text = {};

	if (vendor || serial)
		text_printf(&text, "%s %s serial %s", vendor ?: "unknown", part ?: "unknown",
			    serial ?: "unknown");
	if (port)
		text_printf(&text, "%sto port %s of \"%s\"", text.length ? ", " : "", port,
			    name ?: "");
	return text.bytes;
}

/* The serial number of the cable that has taken the place of the one that fell, or NULL. */
static char *replacement_of(const struct fall *fall)
{
	char *fallen __freed = text_of(fall->reason, "serial");
	char *present __freed = text_of(fall->next_cable, "serial");

	return fallen && present && strcmp(fallen, present) ? printed("%s", present) : NULL;
}

static char *repair_of(const struct episode *episode)
{
	const struct fall *fall = *episode->falls;
	enum linkmon_class class = class_of(fall);
	char *serial __freed = replacement_of(fall);

	if (is_the_adapter_s(fall))
		return printed(
			"read the kernel log for that time, and devlink health; check the cooling and the firmware");
	if (points_to_a_switch(episode))
		return printed("check the switch and its log");
	if (serial && (class == LINKMON_CLASS_SIGNAL || class == LINKMON_CLASS_CABLE))
		return printed("nothing more to this cable, which serial %s has replaced", serial);
	return printed("%s", linkmon_class_remedy(class) ?: "check the switch's log for that time");
}

char *explain_remedy(const struct episode *episode)
{
	char *repair __freed = repair_of(episode);

	if (explain_was_ordered(episode))
		return printed("nothing, if that work was yours");
	return printed(
		"%s; then: ib-linkmon ack %s, 30 minutes of load, and ib-linkmon check --since 30m",
		repair, episode->port_count > 1 ? "'*'" : episode->falls[0]->port);
}

/* It names only what may be at fault: no cable, where that is a switch or the adapter. */
char *explain_for_a_ticket(const struct episode *episode)
{
	const struct fall *fall = *episode->falls;
	char *cause __freed = cause_of(episode), *cable __freed = explain_cable(fall),
		    *peer __freed = text_of(fall->peer, "peer_name");
	struct text text = {};

	text_printf(&text, "%s at %s: %s", episode->ports, time_to_second(episode->first_us).text,
		    cause);
	if (is_the_adapter_s(fall))
		return text.bytes;
	if (points_to_a_switch(episode)) {
		if (peer)
			text_printf(&text, "; %s leads to \"%s\"", fall->port, peer);
		return text.bytes;
	}
	if (class_of(fall))
		text_printf(&text, ", class %s", explain_class(episode));
	if (cable)
		text_printf(&text, "; %s", cable);
	return text.bytes;
}

static void add_sums(struct text *text, const struct change *change)
{
	for (size_t i = 0; i < change->sum_count; i++)
		text_printf(text, "%s%s rose by %llu%s", i ? ", " : "", change->sums[i].key,
			    change->sums[i].value,
			    transport_gave_up(change->sums[i].key) ? " (requests that failed)" :
								     "");
}

static void add_pause(struct text *text, const char *keys)
{
	char *priority __freed = text_of(keys, "priority"),
		       *direction __freed = text_of(keys, "direction");
	char *share __freed = text_of(keys, "share");

	text_printf(text, "pause on priority %s from %s", priority ?: "?",
		    strcmp(direction ?: "", "sent") ? "the switch" : "this host");
	if (share)
		text_printf(text, " took up to %.0f%% of the link's time", 100 * atof(share));
	else
		text_printf(text, " came %llu times", number_of(keys, "frames"));
}

/* The rest speak for themselves, once the keys that every line has are left out. */
static void add_keys(struct text *text, const char *keys)
{
	char *copy __freed = printed("%s", keys), *rest = copy, *word;
	char *reason __freed = text_of(keys, "reason");

	while ((word = strsep(&rest, " ")))
		if (!str_has_prefix(word, "seq=") && !str_has_prefix(word, "uptime=") &&
		    !str_has_prefix(word, "within_ms=") && !str_has_prefix(word, "reason="))
			text_printf(text, "%s%s", word == copy ? "" : " ", word);
	if (reason)
		text_printf(text, ", for \"%s\"", reason);
}

char *explain_change(const struct change *change)
{
	struct text text = {};

	if (change->lines > 1 || change->last_us - change->first_us > LINKMON_SEC(1))
		text_printf(&text, "between %s and ", time_to_second(change->first_us).text);
	else
		text_printf(&text, "at ");
	text_printf(&text, "%s, ", time_to_second(change->last_us).text);
	if (change->sum_count) {
		add_sums(&text, change);
	} else if (change->event == LINE_PAUSE) {
		add_pause(&text, change->last);
	} else if (change->event == LINKMON_EV_HEALTH) {
		char *findings __freed = text_of(change->last, "findings");

		text_printf(&text, "its findings became %s", findings ?: "unknown");
	} else {
		if (change->lines > 1)
			text_printf(&text, "%u times, the last: ", change->lines);
		add_keys(&text, change->last);
	}
	return text.bytes;
}
