// SPDX-License-Identifier: GPL-2.0
#include <regex.h>

#include "base/programs.h"
#include "base/times.h"
#include "core/base/text.h"

#define LATEST_S 99999999999LL
#define LONGEST_TYPED 200

/* A time as typed stands for a stretch, such as a whole minute, that may come round again. */
struct typed_time {
	s64 us;
	enum {
		INSTANT,
		SECOND,
		MINUTE,
		DAY
	} length;
	enum {
		ONCE,
		DAILY,
		YEARLY
	} recurs;
};

bool times_are_local;

struct time_text time_in_utc(s64 utc_us)
{
	struct time_text time;
	struct seq_buf out;

	seq_buf_init(&out, time.text, sizeof(time.text));
	linkmon_text_utc(&out, utc_us);
	linkmon_text_finish(&out);
	return time;
}

struct tm time_broken_down(s64 utc_us)
{
	time_t seconds = linkmon_to_s(utc_us);
	struct tm tm = {};

	(times_are_local ? localtime_r : gmtime_r)(&seconds, &tm);
	return tm;
}

struct time_text time_to_microsecond(s64 utc_us)
{
	long offset_s = times_are_local ? time_broken_down(utc_us).tm_gmtoff : 0;
	struct time_text time = time_in_utc(utc_us + LINKMON_SEC(offset_s));
	char *zone = strchr(time.text, 'Z');

	if (times_are_local)
		snprintf(zone, time.text + sizeof(time.text) - zone, "%c%02ld:%02ld",
			 offset_s < 0 ? '-' : '+', labs(offset_s) / 3600, labs(offset_s) / 60 % 60);
	return time;
}

struct time_text time_to_second(s64 utc_us)
{
	struct time_text time = time_to_microsecond(utc_us);
	char *fraction = strchr(time.text, '.'), *zone = strpbrk(fraction, "Z+-");

	memmove(fraction, zone, strlen(zone) + 1);
	return time;
}

/* For the name of a file. */
struct time_text time_compact(s64 utc_us)
{
	time_t seconds = linkmon_to_s(max(utc_us, 0));
	struct time_text time;
	struct tm tm;

	strftime(time.text, sizeof(time.text), "%Y%m%dT%H%M%SZ", gmtime_r(&seconds, &tm));
	return time;
}

static bool is_like(const char *text, const char *pattern)
{
	regex_t regex;
	bool matches;

	if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB))
		return false;
	matches = !regexec(&regex, text, 0, NULL, 0);
	regfree(&regex);
	return matches;
}

/* By the calendar, so that a change to summer time does not move the hour. */
static s64 shifted(s64 us, int days, int months)
{
	time_t seconds = linkmon_to_s(us);
	struct tm tm = {};

	localtime_r(&seconds, &tm);
	tm.tm_mday += days;
	tm.tm_mon += months;
	tm.tm_isdst = -1;
	return LINKMON_SEC(mktime(&tm)) + us % USEC_PER_SEC;
}

static bool step_back(s64 *us, double count, const char *unit, size_t length)
{
	static const struct {
		const char *words;
		int seconds;
		int months;
	} units[] = {
		{ " s sec secs second seconds ", 1 }, { " m min mins minute minutes ", 60 },
		{ " h hr hrs hour hours ", 3600 },    { " d day days ", 86400 },
		{ " w week weeks ", 604800 },	      { " month months ", 0, 1 },
		{ " y year years ", 0, 12 },
	};
	char *word __freed = printed(" %.*s ", (int)length, unit);

	for (int i = 0; i < ARRAY_SIZE(units); i++) {
		if (!strstr(units[i].words, word))
			continue;
		if (count * (units[i].seconds + units[i].months * 31 * 86400.0) > LATEST_S ||
		    (units[i].months && count != (int)count))
			return false;
		if (units[i].months)
			*us = shifted(*us, 0, -(int)count * units[i].months);
		*us = max(*us - (s64)(count * LINKMON_SEC(units[i].seconds)), 0);
		return true;
	}
	return false;
}

/* "1.5h", "now-2hours", "1 hour and 5 minutes ago", or the module's own "4m12s". */
static bool parse_span(const char *at, s64 *us)
{
	bool from_now = str_has_prefix(at, "now"), any = false;

	at += str_has_prefix(at, "now");
	at += strspn(at, " ");
	at += *at == '-';
	at += strspn(at, " ");
	while (*at && strcmp(at, "ago")) {
		size_t digits = strspn(at, "0123456789."), letters;
		char *number __freed = must(strndup(at, digits)), *end;
		double count = strtod(number, &end);

		at += digits + strspn(at + digits, " ");
		letters = strspn(at, "abcdefghijklmnopqrstuvwxyz");
		if (!digits || *end)
			return false;
		if (from_now && !any && !*at)
			return step_back(us, count, "s", 1);
		if (!step_back(us, count, at, letters))
			return false;
		any = true;
		at += letters + strspn(at + letters, ", ");
		at += str_has_prefix(at, "and ");
	}
	return any || from_now;
}

/* In lower case, and without white space around it. */
static char *tidied(const char *typed)
{
	char *text = must(strdup(typed + strspn(typed, " \t\r\n")));
	size_t length = strlen(text);

	while (length && isspace((u8)text[length - 1]))
		text[--length] = '\0';
	for (char *at = text; *at; at++)
		*at = tolower((u8)*at);
	return text;
}

static char *refuse_capital_m(const char *typed)
{
	if (!strchr(typed, 'M') || !is_like(typed, "[0-9] ?M($|[^A-Za-z])"))
		return NULL;
	return printed("'%s' could be minutes or months; write min or months", typed);
}

/* Returns NULL, or what is wrong with it. */
char *duration_parse(s64 *us, const char *typed)
{
	char *text __freed = tidied(typed), *fault = refuse_capital_m(typed);
	s64 from_us = LINKMON_SEC(LATEST_S), left_us = from_us;

	if (fault)
		return fault;
	if (is_like(text, "^[0-9.]+$"))
		return printed("'%s' has no unit; write it as 30m, 2h or 1d", typed);
	if (!is_like(text, "^[0-9.]") || strstr(text, "ago") || !parse_span(text, &left_us))
		return printed("'%s' is not a duration; try 30m, 2h or 1h30m", typed);
	*us = from_us - left_us;
	return NULL;
}

bool is_duration(const char *typed)
{
	s64 us;
	char *fault __freed = duration_parse(&us, typed);

	return !fault;
}

/* Seconds since 1970, perhaps with a fraction, or milliseconds. */
static bool parse_epoch(const char *text, s64 *us)
{
	if (is_like(text, "^[0-9]{13}$"))
		*us = LINKMON_MS(strtoll(text, NULL, 10));
	else if (is_like(text, "^@?[0-9]{9,10}(\\.[0-9]*)?$"))
		*us = strtold(text + (*text == '@'), NULL) * USEC_PER_SEC + 0.5;
	else
		return false;
	return true;
}

/* What date(1) would refuse, or take for something else, in its own terms. */
static char *for_date(const char *text)
{
	if (!strcmp(text, "today") || !strcmp(text, "yesterday"))
		return printed("%s 0", text);
	if (!strcmp(text, "midnight") || !strcmp(text, "noon"))
		return printed("%s:00", *text == 'n' ? "12" : "00");
	if (is_like(text, "^[0-9]{8}t?[0-9]{4}([0-9]{2})?$")) {
		const char *clock = text + 8 + (text[8] == 't');

		return printed("%.8s %.2s:%.2s%s%s", text, clock, clock + 2, clock[4] ? ":" : "",
			       clock + 4);
	}
	if (is_like(text, "^(mon|tue|wed|thu|fri|sat|sun)[a-z]*( [0-9]+:[0-9:]+)?$"))
		return printed("last %s", text);
	return printed("%s", text);
}

/* Calendars, zones and the names of months are date(1)'s to know, and the C library has no equal. */
static bool ask_date(const char *text, struct typed_time *time)
{
	char *terms __freed = for_date(text);
	char *option __freed = printed("--date=%s", terms);
	struct text answer __cleared = {};
	s64 seconds;

	if (program_output(ARGUMENTS("date", option, "+%s"), &answer))
		return false;
	seconds = strtoll(answer.bytes, NULL, 10);
	if (seconds < 0 || seconds > LATEST_S)
		return false;

	time->us = LINKMON_SEC(seconds);
	if (is_like(terms, "[0-9]:[0-9]+:[0-9]|@|ago|now"))
		time->length = SECOND;
	else
		time->length = is_like(terms, "[0-9]:[0-9]|[0-9] ?[ap]m") ? MINUTE : DAY;
	if (is_like(terms, "^[0-9]{1,2}(:[0-9:.]+| ?[ap]m) ?([ap]m)? ?(z|utc|[+-][0-9:]+)?$"))
		time->recurs = DAILY;
	else if (is_like(terms, "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec") &&
		 !is_like(terms, "[0-9]{4}"))
		time->recurs = YEARLY;
	return true;
}

static char *parse_time(struct typed_time *time, const char *typed, s64 now_us)
{
	char *text __freed = tidied(typed), *fault = refuse_capital_m(typed);
	size_t length = strlen(text);

	*time = (struct typed_time){ now_us };
	if (fault)
		return fault;
	if (length < LONGEST_TYPED && parse_span(text, &time->us))
		return NULL;
	time->length = SECOND;
	if (parse_epoch(text, &time->us))
		return NULL;
	if (is_like(text, "^[0-9]{1,2}(/|\\.[0-9]+\\.)"))
		return printed("'%s' could be day first or month first; write it as 2027-01-31",
			       typed);
	/* date(1) would take the shortest for midnight, an hour or a time zone. */
	if (length >= LONGEST_TYPED || is_like(text, "^[0-9]{0,3}.?$") || !ask_date(text, time))
		return printed("'%s' is not a time; try 03:12, 2027-01-02T03:12:00 or 2h", typed);
	return NULL;
}

static s64 recurrence(const struct typed_time *time, int turns)
{
	if (time->recurs == ONCE)
		return time->us;
	return time->recurs == DAILY ? shifted(time->us, turns, 0) :
				       shifted(time->us, 0, 12 * turns);
}

static s64 end_of(const struct typed_time *time)
{
	s64 second_us = time->us - time->us % USEC_PER_SEC;

	switch (time->length) {
	case DAY:
		return shifted(time->us, 1, 0) - 1;
	case MINUTE:
		return second_us + LINKMON_MINUTE - 1;
	case SECOND:
		return second_us + USEC_PER_SEC - 1;
	default:
		return time->us;
	}
}

/* Slurm prints "Unknown" for the end of a job that is still running. */
static char *parse_until(struct interval *interval, const char *until, s64 now_us)
{
	struct typed_time time;
	char *fault;

	if (!until || !strcasecmp(until, "Unknown"))
		return NULL;
	fault = parse_time(&time, until, now_us);
	if (fault)
		return fault;
	if (time.us > now_us)
		time.us = recurrence(&time, -1);
	/* At 03:10, "--since 03:00 --until 03:15" does not mean yesterday's. */
	if (end_of(&time) < interval->since_us &&
	    (time.recurs == YEARLY ? recurrence(&time, 1) < interval->since_us + 183 * LINKMON_DAY :
				     recurrence(&time, 1) < interval->since_us + LINKMON_DAY / 2))
		time.us = recurrence(&time, 1);
	interval->until_us = end_of(&time);
	return NULL;
}

/* Either may be NULL, which leaves that end open. Returns NULL, or what is wrong with them. */
char *interval_parse(struct interval *interval, const char *since, const char *until, s64 now_us)
{
	struct typed_time time = {};
	char *fault = since ? parse_time(&time, since, now_us) : NULL;

	if (fault)
		return fault;
	*interval = (struct interval){ time.us > now_us ? recurrence(&time, -1) : time.us,
				       LINKMON_NEVER };
	fault = parse_until(interval, until, now_us);
	if (fault || interval->since_us <= min(interval->until_us, now_us))
		return fault;
	return printed("--since is %s, which is %s", time_to_second(interval->since_us).text,
		       interval->since_us > interval->until_us ? "after --until" : "in the future");
}
