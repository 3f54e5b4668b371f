// SPDX-License-Identifier: GPL-2.0
/* A strip for each port. A cell shows the worst that happened in it. */
#include <search.h>
#include <sys/ioctl.h>

#include "base/json.h"
#include "commands/commands.h"
#include "past/past.h"

/* From nothing to the worst. */
#define MARKS " =es?i_X"
#define TREND_MARKS " .987654321"
#define LEGEND                                                        \
	"= active   s slow   e errors   X a drop or crash   _ down\n" \
	"i waiting for a subnet manager   ? records lost\n"           \
	"(blank) not known\n"

#define SLOW                                                                              \
	(BIT(LINKMON_BELOW_EXPECTED) | BIT(LINKMON_NARROW_LINK) | BIT(LINKMON_DEGRADED) | \
	 BIT(LINKMON_BOND_DEGRADED) | BIT(LINKMON_PCIE_DEGRADED))

#define LEAST_COLUMNS 50
#define MOST_COLUMNS 1000
#define TICK_CELLS 12

struct strip {
	const char *port;
	char marks[MOST_COLUMNS + 1];
	char trend[MOST_COLUMNS + 1]; /* empty if no error rate is known */
	char exponent; /* its mark while it has a link, since: */
	struct linkmon_time exponent_at;
};

struct chart {
	struct interval interval;
	int cells;
	int name_width;
	void *by_port; /* of tsearch() */
	struct strip **strips;
	size_t count;
	const struct load *load;
};

static int by_port(const void *a, const void *b)
{
	return linkmon_name_compare(*(const char *const *)a, *(const char *const *)b);
}

static int by_strip(const void *a, const void *b)
{
	return by_port(*(const struct strip *const *)a, *(const struct strip *const *)b);
}

static struct strip *strip_of(struct chart *chart, const char *port)
{
	struct strip **found = tfind(&port, &chart->by_port, by_port), *strip;

	if (found)
		return *found;
	strip = must(calloc(1, sizeof(*strip)));
	strip->port = must(strdup(port));
	memset(strip->marks, ' ', chart->cells);
	must(tsearch(strip, &chart->by_port, by_port));
	*APPEND(chart->strips, chart->count) = strip;
	return strip;
}

static double cell_us(const struct chart *chart)
{
	return (chart->interval.until_us - chart->interval.since_us + 1.0) / chart->cells;
}

static int cell_of(const struct chart *chart, s64 us)
{
	return min((int)((us - chart->interval.since_us) / cell_us(chart)), chart->cells - 1);
}

static void draw(const struct chart *chart, struct strip *strip, struct linkmon_time from,
		 struct linkmon_time to, char mark)
{
	s64 from_us = max(load_time(chart->load, from), chart->interval.since_us);
	s64 to_us = min(load_time(chart->load, to), chart->interval.until_us);

	if (from_us > to_us)
		return;
	for (int cell = cell_of(chart, from_us); cell <= cell_of(chart, to_us); cell++)
		if (strchr(MARKS, mark) > strchr(MARKS, strip->marks[cell]))
			strip->marks[cell] = mark;
}

/* One character for the raw error rate: 9 for 1e-9, and so down to 3. The worst in a cell counts. */
static void draw_trend(const struct chart *chart, struct strip *strip, struct linkmon_time to)
{
	s64 from_us = max(load_time(chart->load, strip->exponent_at), chart->interval.since_us);
	s64 to_us = min(load_time(chart->load, to), chart->interval.until_us);

	if (!strip->exponent || from_us > to_us)
		return;
	if (!strip->trend[0])
		memset(strip->trend, ' ', chart->cells);
	for (int cell = cell_of(chart, from_us); cell <= cell_of(chart, to_us); cell++)
		if (strchr(TREND_MARKS, strip->exponent) > strchr(TREND_MARKS, strip->trend[cell]))
			strip->trend[cell] = strip->exponent;
}

static void follow_trend(const struct chart *chart, struct strip *strip, const struct line *line,
			 const struct standing *after)
{
	const char *power = strstr(after->raw_ber, "e-");
	int exponent = power ? atoi(power + strlen("e-")) : 10;

	draw_trend(chart, strip, line->at);
	strip->exponent_at = line->at;
	strip->exponent = exponent > 9 ? '.' : '0' + max(exponent, 1);
	if (!after->raw_ber[0] || after->state <= LINKMON_DOWN)
		strip->exponent = '\0';
}

static char mark_of(const struct standing *standing)
{
	if (!standing->state || standing->findings & BIT(LINKMON_UNRESPONSIVE))
		return ' ';
	if (standing->state != LINKMON_ACTIVE)
		return standing->state == LINKMON_DOWN ? '_' : 'i';
	if (standing->findings & SLOW)
		return 's';
	return standing->findings & (BIT(LINKMON_LINK_ERRORS) | BIT(LINKMON_HIGH_BER)) ? 'e' : '=';
}

/* The totals on both sides of a gap can show that it held drops, or none. */
static char mark_of_gap(const struct standing *before, const struct standing *after)
{
	if (!before->drops_known || !after->drops_known)
		return '?';
	return after->drops > before->drops ? 'X' : mark_of(before);
}

static void hear(void *context, const struct line *line, const struct standing *before,
		 struct standing *after)
{
	struct chart *chart = context;
	struct linkmon_time from = before->last_seq ? before->last : chart->load->first;
	struct strip *strip;

	if (line_is_the_host_s(line))
		return;
	strip = after->listener_s ?: strip_of(chart, line->port);
	after->listener_s = strip;
	if (line->event >= LINE_PEER)
		return;
	follow_trend(chart, strip, line, after);
	if (line->event == LINKMON_EV_SKIPPED)
		draw(chart, strip, from, line->at, mark_of_gap(before, after));
	/* The kernel log leaves out "phys", so a gap on a link that is down need not be more. */
	if (line->event != LINKMON_EV_SKIPPED || before->state != LINKMON_ACTIVE)
		draw(chart, strip, from, line->at, mark_of(before));
	if (line->event == LINKMON_EV_DOWN || line->event == LINKMON_EV_FATAL)
		draw(chart, strip, line->at, line->at, 'X');
	if (line->event == LINKMON_EV_ERRORS)
		draw(chart, strip, line->at, line->at, 'e');
}

static void draw_load(struct chart *chart, const struct past *past, const struct load *load)
{
	struct story story = {};

	chart->load = load;
	past_tell(past, load, &story, &(struct listener){ hear, chart });
	for (size_t i = 0; i < story.count; i++) {
		struct strip *strip = story.each[i]->listener_s;

		if (!strip)
			continue;
		draw(chart, strip, story.each[i]->last, load->last, mark_of(story.each[i]));
		draw_trend(chart, strip, load->last);
		strip->exponent = '\0';
	}
	story_clear(&story);
}

static int columns(void)
{
	int wanted = atoi(getenv("COLUMNS") ?: "0");
	struct winsize terminal;

	if (wanted <= 0 && !ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal))
		wanted = terminal.ws_col;
	return clamp(wanted > 0 ? wanted : 80, LEAST_COLUMNS, MOST_COLUMNS);
}

static void lay_out(struct chart *chart, const struct past *past)
{
	s64 first_us = past->now.utc_us;

	for_each_load(load, &past->loads) {
		if (load_time(load, load->last) >= past->interval.since_us)
			first_us = min(first_us, load_time(load, load->first));
		for_each_line(line, &load->lines)
			chart->name_width = max_t(int, chart->name_width, strlen(line->port));
	}
	chart->interval = past->interval;
	chart->interval.until_us = min(past->interval.until_us, past->now.utc_us);
	if (!options.since)
		chart->interval.since_us =
			clamp(first_us, past->interval.since_us, chart->interval.until_us);
	chart->name_width = min(chart->name_width, columns() / 2);
	chart->cells = columns() - chart->name_width - strlen(" ||");
}

static void print_ticks(const struct chart *chart)
{
	static const int steps_s[] = { 1,   2,	  5,	10,   30,    60,    120,  300,
				       600, 1800, 3600, 7200, 10800, 21600, 43200 };
	s64 offset_us = LINKMON_SEC(time_broken_down(chart->interval.until_us).tm_gmtoff);
	s64 least_us = TICK_CELLS * cell_us(chart);
	s64 step_us = (least_us / LINKMON_DAY + 1) * LINKMON_DAY, us;
	int column = 0;

	for (int i = ARRAY_SIZE(steps_s); i-- && LINKMON_SEC(steps_s[i]) >= least_us;)
		step_us = LINKMON_SEC(steps_s[i]);
	printf("%*s", chart->name_width + (int)strlen(" |"), "");
	for (us = (chart->interval.since_us + offset_us + step_us - 1) / step_us * step_us -
		  offset_us;
	     us <= chart->interval.until_us; us += step_us) {
		struct tm tm = time_broken_down(us);
		char label[TICK_CELLS];
		int length;

		if (step_us >= LINKMON_DAY || !(tm.tm_hour || tm.tm_min || tm.tm_sec))
			length = strftime(label, sizeof(label), "|%b %d", &tm);
		else if (step_us >= LINKMON_MINUTE)
			length = strftime(label, sizeof(label), "|%H:%M", &tm);
		else
			length = strftime(label, sizeof(label), "|%H:%M:%S", &tm);
		if (cell_of(chart, us) >= column && cell_of(chart, us) + length <= chart->cells + 1)
			column += printf("%*s%s", cell_of(chart, us) - column, "", label);
	}
	puts("");
}

static bool is_blank(const struct strip *strip)
{
	return !strip->marks[strspn(strip->marks, " ")];
}

static void print_chart(const struct chart *chart)
{
	bool any_trend = false;

	printf("%s to %s\n", time_to_second(chart->interval.since_us).text,
	       time_to_second(chart->interval.until_us).text);
	print_ticks(chart);
	for (size_t i = 0; i < chart->count; i++) {
		const struct strip *strip = chart->strips[i];
		/* Long names differ at their ends. */
		int excess = max_t(int, strlen(strip->port) - chart->name_width, 0);

		if (!is_blank(strip))
			printf("%s%-*s |%s|\n", excess ? "*" : "", chart->name_width - !!excess,
			       strip->port + excess + !!excess, strip->marks);
		if (strip->trend[0])
			printf("%*s |%s|\n", chart->name_width, "BER", strip->trend);
		any_trend |= strip->trend[0];
	}
	fputs(LEGEND, stdout);
	if (any_trend)
		puts("BER: 9 is about 1e-9, 5 is 1e-5 and too high; . is less");
}

static void print_json(const struct chart *chart)
{
	struct json_object *report = json_report(), *ports;

	json_add_text(report, "since", time_to_microsecond(chart->interval.since_us).text);
	json_add_text(report, "until", time_to_microsecond(chart->interval.until_us).text);
	ports = json_add_array(report, "ports");
	for (size_t i = 0; i < chart->count; i++) {
		struct json_object *port = is_blank(chart->strips[i]) ? NULL :
									json_append_object(ports);

		if (port) {
			json_add_text(port, "port", chart->strips[i]->port);
			json_add_text(port, "strip", chart->strips[i]->marks);
			json_add_text(port, "ber",
				      chart->strips[i]->trend[0] ? chart->strips[i]->trend : NULL);
		}
	}
	json_print(report);
}

int run_timeline(void)
{
	struct interval interval = options_interval_or_a_day();
	static struct chart chart;
	static struct past past;

	past_read(&past, interval);
	lay_out(&chart, &past);
	past.interval = chart.interval;
	past_note_coverage(&past);
	for_each_load(load, &past.loads)
		draw_load(&chart, &past, load);
	if (chart.count)
		qsort(chart.strips, chart.count, sizeof(*chart.strips), by_strip);

	if (options.json)
		print_json(&chart);
	else if (chart.count)
		print_chart(&chart);
	return 0;
}
