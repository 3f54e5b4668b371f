// SPDX-License-Identifier: GPL-2.0
#include <search.h>

#include "base/times.h"
#include "core/base/match.h"
#include "core/base/text.h"
#include "past/line.h"

#define TIME_SHAPE "0000-00-00T00:00:00.000000Z"
#define TIME_LENGTH (sizeof(TIME_SHAPE) - 1)
#define DATE_LENGTH (sizeof("0000-00-00") - 1)
#define LONGEST_LINE 2000
#define LONGEST_UPTIME_S 9999999999ULL

/* A seq that falls back by more is another device's, which has been given a forgotten one's name. */
#define MOST_OVERTAKING 32

#define EVENT_WORD(NAME, word, ...) word,
static const char *const words[] = {
	LINKMON_EACH_EVENT(EVENT_WORD) "started",
	"stopped",
	"store",
	"state",
	"alive",
	"peer",
	"transport",
	"pause",
};

static_assert(ARRAY_SIZE(words) == LINE_OTHER);

static int digits_at(const char *text, int count)
{
	int value = 0;

	while (count--)
		value = value * 10 + *text++ - '0';
	return value;
}

/* Negative if @text does not begin with a time. strptime() would take most of a large history. */
static s64 parse_time(const char *text)
{
	static char known_date[DATE_LENGTH];
	static s64 known_s;

	for (size_t i = 0; i < TIME_LENGTH; i++)
		if (TIME_SHAPE[i] == '0' ? text[i] < '0' || text[i] > '9' :
					   text[i] != TIME_SHAPE[i])
			return -1;
	if (memcmp(text, known_date, DATE_LENGTH)) {
		struct tm date = { .tm_year = digits_at(text, 4) - 1900,
				   .tm_mon = digits_at(text + 5, 2) - 1,
				   .tm_mday = digits_at(text + 8, 2) };

		known_s = timegm(&date);
		memcpy(known_date, text, DATE_LENGTH);
	}
	return LINKMON_SEC(known_s + digits_at(text + 11, 2) * 3600 + digits_at(text + 14, 2) * 60 +
			   digits_at(text + 17, 2)) +
	       digits_at(text + 20, 6);
}

/* Where the value begins; a space or the line's end ends it. NULL if there is no such key. */
const char *line_find(const struct line *line, const char *key)
{
	size_t length = strlen(key);

	for (const char *at = line->rest; (at = strchr(at, ' '));)
		if (*++at == *key && !strncmp(at, key, length) && at[length] == '=')
			return at + length + 1;
	return NULL;
}

/* A copy, or NULL. */
char *line_value(const struct line *line, const char *key)
{
	const char *value = line_find(line, key);

	return value ? must(strndup(value, strcspn(value, " "))) : NULL;
}

/* The same, for a value that came from outside: decoded, and safe to print. */
char *line_text(const struct line *line, const char *key)
{
	char *value = line_value(line, key);

	if (value)
		linkmon_text_decode(value);
	return value ? printable(value) : NULL;
}

void line_add_key(struct text *text, const char *key, const char *outside_text)
{
	char bytes[512];
	struct seq_buf out;

	seq_buf_init(&out, bytes, sizeof(bytes));
	linkmon_text_key(&out, key, outside_text);
	text_printf(text, "%s", linkmon_text_finish(&out));
}

u64 line_number(const struct line *line, const char *key, u64 if_absent)
{
	const char *value = line_find(line, key);

	return value ? strtoull(value, NULL, 10) : if_absent;
}

/* Negative if it is absent. */
s64 line_time(const struct line *line, const char *key)
{
	return parse_time(line_find(line, key) ?: "");
}

/* What the port of a "renamed" line was called before. */
char *line_old_port(const struct line *line)
{
	char *was __freed = line_value(line, "was");

	return printed("%s%s", was ?: "", strchrnul(line->port, '/'));
}

bool line_is_the_host_s(const struct line *line)
{
	return line->port[0] == '-' && !line->port[1];
}

/* A drop, of a port or of a bond's member, that nobody ordered. */
bool line_is_a_loss(const struct line *line)
{
	return (line->event == LINKMON_EV_DOWN ||
		(line->event == LINKMON_EV_BOND && line_find(line, "member"))) &&
	       line_number(line, "count", 1) && !line_find(line, "cause");
}

bool line_is_the_survey_s(const struct line *line)
{
	return line->event >= LINE_PEER && line->event <= LINE_PAUSE;
}

static int event_of(const char *rest)
{
	size_t length = strcspn(rest, " ");

	for (int event = 0; event < LINE_OTHER; event++)
		if (*words[event] == *rest && !strncmp(words[event], rest, length) &&
		    !words[event][length])
			return event;
	return LINE_OTHER;
}

static bool parse_uptime(struct line *line)
{
	char *end;
	u64 seconds = strtoull(line_find(line, "uptime") ?: "", &end, 10);

	if (seconds > LONGEST_UPTIME_S || *end != '.' || strspn(end + 1, "0123456789") != 6)
		return false;
	line->at.uptime_us = LINKMON_SEC(seconds) + digits_at(end + 1, 6);
	return true;
}

/* Changes @text. Only plain ASCII passes, so a line is safe to print. */
bool line_parse(struct line *line, char *text)
{
	char *end = text, *space;

	while (*end >= ' ' && *end <= '~')
		end++;
	*line = (struct line){ .at.utc_us = parse_time(text) };
	if (*end || end - text > LONGEST_LINE || line->at.utc_us < 0 || text[TIME_LENGTH] != ' ')
		return false;

	line->port = text + TIME_LENGTH + 1;
	space = strchr(text + TIME_LENGTH + 1, ' ');
	if (!space || space == line->port)
		return false;
	*space = '\0';
	line->rest = space + 1;
	line->event = event_of(line->rest);
	line->seq = line_number(line, "seq", 0);
	return parse_uptime(line);
}

/*
 * Adds the lines of @text, which it changes, and returns how many were damaged. A last line
 * with no newline is left out: it may be cut anywhere, even within a number.
 */
size_t lines_parse(struct lines *lines, struct text *text)
{
	char *at = text->bytes, *newline;
	size_t damaged = 0;
	struct line line;

	if (!text->length)
		return 0;
	at += str_has_prefix(at, LINKMON_BYTE_ORDER_MARK);
	for (; (newline = memchr(at, '\n', text->bytes + text->length - at)); at = newline + 1) {
		char *end = newline;

		while (end > at && isspace((u8)end[-1]))
			end--;
		*end = '\0';
		at += strspn(at, " \t");
		if (at == end || *at == '#')
			continue;
		if (at + strlen(at) == end && line_parse(&line, at))
			*APPEND(lines->each, lines->count) = line;
		else
			damaged++;
	}
	return damaged;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* What is no record sums up those of its instant, and so follows them. */
static int by_uptime(const void *left, const void *right)
{
	const struct line *a = left, *b = right;

	return COMPARE(a->at.uptime_us, b->at.uptime_us) ?: COMPARE(a->seq - 1, b->seq - 1);
}

/* For the lines of one load. By uptime, because the clock may have been stepped. */
void lines_sort(struct lines *lines)
{
	if (lines->count)
		qsort(lines->each, lines->count, sizeof(*lines->each), by_uptime);
}

struct newest {
	const char *port;
	u64 seq;
};

static int by_port(const void *a, const void *b)
{
	return strcmp(((const struct newest *)a)->port, ((const struct newest *)b)->port);
}

static void move_before_later_records(struct line *first, struct line *late)
{
	struct line moved = *late, *place = late;

	for (struct line *at = late; at-- != first;) {
		if (!at->seq || strcmp(at->port, moved.port))
			continue;
		if (at->seq <= moved.seq)
			break;
		place = at;
	}
	memmove(place + 1, place, (late - place) * sizeof(moved));
	*place = moved;
}

/* A drop bears the time of its event, which can be before that of a record written meanwhile. */
void lines_keep_each_port_s_order(struct lines *lines)
{
	void *ports = NULL;

	for_each_line(line, lines) {
		struct newest key = { line->port, line->seq }, *newest, **found;

		if (!line->seq)
			continue;
		found = tfind(&key, &ports, by_port);
		newest = found ? *found : must(malloc(sizeof(key)));
		if (found && line->seq > 1 && line->seq < newest->seq &&
		    newest->seq - line->seq <= MOST_OVERTAKING)
			move_before_later_records(lines->each, line);
		else
			*newest = key;
		if (!found)
			must(tsearch(newest, &ports, by_port));
	}
	tdestroy(ports, free);
}

void lines_clear(struct lines *lines)
{
	free(lines->each);
	*lines = (struct lines){};
}

static void add_word(struct text *text, const char *word, const char *after)
{
	text_add(text, word, strlen(word));
	text_add(text, after, 1);
}

/* With its newline. */
void line_add_to(struct text *text, const struct line *line)
{
	add_word(text, time_in_utc(line->at.utc_us).text, " ");
	add_word(text, line->port, " ");
	add_word(text, line->rest, "\n");
}

/* The start of a line that is no record. */
void line_begin(struct text *text, const char *port, const char *word, struct linkmon_time at)
{
	text_printf(text, "%s %s %s uptime=%lld.%06lld", time_in_utc(at.utc_us).text, port, word,
		    linkmon_to_s(at.uptime_us), at.uptime_us % USEC_PER_SEC);
}
