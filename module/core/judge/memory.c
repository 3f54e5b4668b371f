// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/judge/findings.h"
#include "core/judge/host.h"
#include "core/judge/memory.h"
#include "core/judge/remember.h"

#define MOST_PORTS 4096
/* No time is further from a boot than this, so sums of them cannot overflow. */
#define MOST_SECONDS 99999999999LL

enum type {
	NAME,
	TEXT,
	NUMBER,
	TIME, /* in seconds from that boot */
	FINDING,
};

struct field {
	const char *key;
	u16 offset;
	u16 size;
	enum type type;
	u64 most;
};

#define FIELD(key, member, ...)                                                  \
	{                                                                        \
		key, offsetof(struct linkmon_status, member),                    \
			sizeof_field(struct linkmon_status, member), __VA_ARGS__ \
	}

/* Stored data: a key, and what its number means, never changes. A zero or empty one is left out. */
static const struct field fields[] = {
	FIELD("device", id.device, NAME),
	FIELD("port", id.port, NUMBER, MOST_PORTS),
	FIELD("ports", id.port_count, NUMBER, MOST_PORTS),
	FIELD("guid", id.node_guid, NUMBER, U64_MAX),
	FIELD("bus", id.bus, NAME),
	FIELD("driver", id.driver, NAME),
	FIELD("layer", id.layer, NUMBER, LINKMON_OTHER_LAYER),
	FIELD("pci", id.on_pci, NUMBER, 1),
	FIELD("virtual", id.is_virtual, NUMBER, 1),
	FIELD("plane", id.is_plane, NUMBER, 1),
	FIELD("guid_follows_mac", id.guid_follows_mac, NUMBER, 1),
/* A line for one of the port's windows has only those. */
#define IDENTITY_FIELDS 11
	FIELD("registration", id.registration, NUMBER, U64_MAX),
	FIELD("netdev", netdev.name, NAME),
	FIELD("used", past.seen_active, NUMBER, 1),
	FIELD("best_mbps", past.best_rate.mbps, NUMBER, U32_MAX),
	FIELD("bond_mbps", past.best_bond_rate.mbps, NUMBER, U32_MAX),
	FIELD("bond_size", past.best_bond_size, NUMBER, U16_MAX),
	FIELD("set_down", past.set_down_us, TIME),
	FIELD("severity", past.standing.severity, NUMBER, LINKMON_CRITICAL),
	FIELD("finding", past.standing.finding, FINDING),
	FIELD("fatal", registration.fatal, NUMBER, 1),
	FIELD("unresponsive", registration.left_unresponsive, NUMBER, 1),
	FIELD("enabled", registration.was_enabled, NUMBER, 1),
	FIELD("absence", relations.absence, NUMBER, LINKMON_REPLACED),
	FIELD("grace_first", grace.first_us, TIME),
	FIELD("grace", grace.since_us, TIME),
	FIELD("came_up", grace.came_up, NUMBER, 1),
	FIELD("met_rate", grace.met_its_rate, NUMBER, 1),
	FIELD("awaiting_manager", bring_up.awaiting_manager_since_us, TIME),
	FIELD("attempts", bring_up.attempts, NUMBER, U32_MAX),
	FIELD("last_attempt", bring_up.last_attempt_us, TIME),
	FIELD("stuck_in_training", bring_up.stuck_in_training, NUMBER, 1),
	FIELD("flap_peak", recent.flap_peak, NUMBER, U32_MAX),
	FIELD("last_loss", recent.last_loss_us, TIME),
	FIELD("last_member", recent.last_member, NAME),
	FIELD("last_reset", recent.last_reset_us, TIME),
	FIELD("high_ber", recent.high_ber_us, TIME),
	FIELD("new_cable", recent.cable_is_newer, NUMBER, 1),
	FIELD("class", recent.cause.class, NUMBER, LINKMON_CLASSES - 1),
	FIELD("local", recent.cause.local, NUMBER, U8_MAX),
	FIELD("remote", recent.cause.remote, NUMBER, U8_MAX),
	FIELD("status", recent.cause.status, NUMBER, U16_MAX),
	FIELD("stuck_counters", recent.stuck_counters, NUMBER, LINKMON_ALL_COUNTERS),
	FIELD("unstuck", recent.unstuck_us, TIME),
	FIELD("maintenance", maintenance.since_us, TIME),
	FIELD("until", maintenance.until_us, TIME),
	FIELD("uid", maintenance.uid, NUMBER, U32_MAX),
	FIELD("reason", maintenance.reason, TEXT),
};

#define WINDOW_KEY(NAME, key, ...) key,
static const char *const window_keys[] = { LINKMON_EACH_WINDOW(WINDOW_KEY) };

/* Rounded up, so that no evidence ends early. */
static s64 seconds_of(s64 us)
{
	return linkmon_to_s(us > 0 ? us + USEC_PER_SEC - 1 : us);
}

static s64 boot_of(struct linkmon_time now)
{
	return seconds_of(now.utc_us - now.uptime_us);
}

static u64 number_at(const void *at, size_t size)
{
	return size == 1 ? *(u8 *)at : size == 2 ? *(u16 *)at : size == 4 ? *(u32 *)at : *(u64 *)at;
}

static void print_start(struct seq_buf *out, const char *kind, const struct linkmon_status *s,
			int field_count)
{
	const struct field *field;

	seq_buf_printf(out, "%s format=%d boot=%lld", kind, LINKMON_MEMORY_FORMAT, boot_of(s->now));
	for (field = fields; field < fields + field_count; field++) {
		const void *at = (const char *)s + field->offset;

		if (field->type == NAME || field->type == TEXT)
			linkmon_text_key(out, field->key, at);
		else if (field->type == FINDING && s->past.standing.severity)
			linkmon_text_key(out, field->key, linkmon_finding_code(*(u8 *)at));
		else if (field->type == TIME && *(s64 *)at)
			seq_buf_printf(out, " %s=%lld", field->key, seconds_of(*(s64 *)at) ?: 1);
		else if (field->type == NUMBER && number_at(at, field->size))
			seq_buf_printf(out, " %s=%llu", field->key, number_at(at, field->size));
	}
}

static bool is_worth_a_line(const struct linkmon_status *s)
{
	if (linkmon_status_gone(s))
		return s->health.alarms ||
		       (linkmon_status_in_use(s) && !s->id.is_virtual &&
			s->relations.absence != LINKMON_REPLACED) ||
		       (s->past.set_down_us && s->past.seen_active && !linkmon_status_excused(s));
	return !s->id.is_virtual || s->policy.expected;
}

void linkmon_memory_print_port(struct seq_buf *out, const struct linkmon_status *status,
			       const struct linkmon_window *windows, struct linkmon_status *s)
{
	int kind, slot;

	if (!is_worth_a_line(status))
		return;
	*s = *status;
	s->past.seen_active |= s->policy.remembered;
	s->past.best_rate = linkmon_rate_better(s->past.best_rate, s->policy.remembered_mbps);
	/* A suffix is ours, and the next load gives its own. */
	s->id.device[strcspn(s->id.device, "~")] = '\0';
	for (kind = 0; kind < LINKMON_WINDOWS; kind++) {
		const struct linkmon_window *window = &windows[kind];

		if (!s->recent.count[kind])
			continue;
		print_start(out, "window", s, IDENTITY_FIELDS);
		seq_buf_printf(out, " %s=", window_keys[kind]);
		for (slot = 0; slot < window->used; slot++)
			seq_buf_printf(out, "%lld:%u%s", seconds_of(window->at_us[slot]),
				       window->count[slot], slot + 1 < window->used ? "," : "\n");
	}
	/* Last, because flap_peak counts only while the window of losses has some. */
	print_start(out, "port", s, ARRAY_SIZE(fields));
	linkmon_text(out, "\n");
}

/* After the ports' lines. The host's grace and maintenance go under a port's keys. */
void linkmon_memory_print_host(struct seq_buf *out, const struct linkmon_host *host,
			       struct linkmon_status *s)
{
	struct linkmon_subject subject;

	memset(s, 0, sizeof(*s));
	s->now = host->now;
	linkmon_host_for_each_subject(&subject, host) {
		if (!linkmon_remember_is_unmatched(&subject) || subject.as_many_as_remembered)
			continue;
		print_start(out, "entry", s, 0);
		seq_buf_printf(out, " remember=%.*s\n", subject.entry.length, subject.entry.text);
	}
	s->grace.since_us = host->config->settings.loaded_us;
	if (linkmon_host_census(host).lacks_a_port)
		s->past.standing = (struct linkmon_standing){ LINKMON_CRITICAL, LINKMON_MISSING };
	if (linkmon_maintenance_holds(&host->config->maintenance, host->now.uptime_us))
		s->maintenance = host->config->maintenance;
	print_start(out, "host", s, ARRAY_SIZE(fields));
	linkmon_text(out, "\n");
}

struct parser {
	struct linkmon_memory *memory;
	s64 shift_us; /* from that boot's uptime to ours */
	s64 now_us;
};

static bool parse_seconds(const char *text, s64 *seconds)
{
	return text && !kstrtoll(text, 10, seconds) && *seconds >= -MOST_SECONDS &&
	       *seconds <= MOST_SECONDS;
}

static bool parse_time(const struct parser *parser, const char *text, s64 *us)
{
	if (!parse_seconds(text, us))
		return false;
	*us = LINKMON_SEC(*us) + parser->shift_us ?: 1;
	return true;
}

static bool parse_field(const struct parser *parser, const struct field *field, char *value)
{
	void *at = (char *)&parser->memory->was + field->offset;
	u64 number;

	if (field->type == TIME)
		return parse_time(parser, value, at);
	if (field->type == FINDING) {
		/* One of a later release still keeps its severity. */
		*(u8 *)at = linkmon_finding_called(value, strlen(value));
		if (*(u8 *)at == LINKMON_FINDINGS)
			*(u8 *)at = LINKMON_UNVERIFIED;
		return true;
	}
	if (field->type == NAME || field->type == TEXT) {
		if (!linkmon_text_decode(value) || strscpy(at, value, field->size) < 0)
			return false;
		if (field->type == NAME)
			linkmon_name_copy(at, field->size, value);
		return true;
	}
	if (kstrtoull(value, 10, &number) || number > field->most)
		return false;
	if (field->size == 1)
		*(u8 *)at = number;
	else if (field->size == 2)
		*(u16 *)at = number;
	else if (field->size == 4)
		*(u32 *)at = number;
	else
		*(u64 *)at = number;
	return true;
}

static bool parse_window(const struct parser *parser, char *slots)
{
	struct linkmon_window *window = &parser->memory->window;
	s64 last_us = S64_MIN, at_us;
	char *slot;
	u64 count;

	for (window->used = 0; (slot = strsep(&slots, ",")); window->used++) {
		if (window->used == LINKMON_WINDOW_SLOTS ||
		    !parse_time(parser, strsep(&slot, ":"), &at_us) || at_us < last_us || !slot ||
		    kstrtoull(slot, 10, &count) || count > U32_MAX)
			return false;
		last_us = at_us;
		window->at_us[window->used] = min(at_us, parser->now_us);
		window->count[window->used] = count;
	}
	return true;
}

/* A key of a later release is passed over. */
static bool parse_key(const struct parser *parser, const char *key, char *value)
{
	struct linkmon_memory *memory = parser->memory;
	int i;

	for (i = 0; i < ARRAY_SIZE(fields); i++)
		if (!strcmp(key, fields[i].key))
			return parse_field(parser, &fields[i], value);
	for (i = 0; i < LINKMON_WINDOWS; i++) {
		if (!strcmp(key, window_keys[i])) {
			memory->window_kind = i;
			return parse_window(parser, value);
		}
	}
	return strcmp(key, "remember") || strscpy(memory->entry, value, sizeof(memory->entry)) > 0;
}

/* A clock that is behind would put the evidence in the future, and make maintenance last for years. */
static void pull_back_the_future(struct linkmon_status *was, s64 now_us)
{
	struct linkmon_maintenance *maintenance = &was->maintenance;
	s64 length_us = min(maintenance->until_us - maintenance->since_us,
			    LINKMON_SEC(LINKMON_LONGEST_MAINTENANCE_S));
	s64 until_us = min(maintenance->until_us, now_us + length_us);
	int i;

	for (i = 0; i < ARRAY_SIZE(fields); i++) {
		s64 *us = (void *)was + fields[i].offset;

		if (fields[i].type == TIME)
			*us = min(*us, now_us);
	}
	maintenance->until_us = until_us;
}

static char *next_word(char **line)
{
	if (*line)
		*line += strspn(*line, " \t\r");
	return *line && **line ? strsep(line, " \t\r") : NULL;
}

static const char *value_of(const char *word, const char *key_and_equals)
{
	return word && str_has_prefix(word, key_and_equals) ? word + strlen(key_and_equals) : NULL;
}

/* Changes @line. Returns NULL, or what is wrong with it. */
const char *linkmon_memory_parse(struct linkmon_memory *memory, char *line, struct linkmon_time now)
{
	static const char *const kinds[] = { "port", "window", "entry", "host" };
	struct parser parser = { memory, .now_us = now.uptime_us };
	const struct linkmon_identity *id = &memory->was.id;
	char *word = next_word(&line);
	struct linkmon_entry entry;
	s64 format, boot;

	memset(memory, 0, sizeof(*memory));
	while (!word || strcmp(word, kinds[memory->kind]))
		if (++memory->kind == ARRAY_SIZE(kinds))
			return "it does not begin with port, window, entry or host";
	if (!parse_seconds(value_of(next_word(&line), "format="), &format) ||
	    format != LINKMON_MEMORY_FORMAT)
		return "it is not of format " __stringify(LINKMON_MEMORY_FORMAT);
	if (!parse_seconds(value_of(next_word(&line), "boot="), &boot))
		return "it does not say of which boot it is";
	memory->same_boot = boot - boot_of(now) >= -1 && boot - boot_of(now) <= 1;
	if (!memory->same_boot)
		parser.shift_us = LINKMON_SEC(boot) - (now.utc_us - now.uptime_us);

	while ((word = next_word(&line))) {
		const char *key = strsep(&word, "=");

		if (!word || !parse_key(&parser, key, word))
			return "one of its values makes no sense";
	}
	pull_back_the_future(&memory->was, now.uptime_us);
	if (memory->kind == LINKMON_MEMORY_OF_ENTRY)
		return linkmon_entry_parse(&entry, memory->entry);
	if (memory->kind != LINKMON_MEMORY_OF_HOST &&
	    (!id->device[0] || !id->port || id->port > id->port_count))
		return "it names no port";
	return NULL;
}
