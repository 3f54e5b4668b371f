// SPDX-License-Identifier: GPL-2.0
/* The table with a row for each port. */
#include "core/base/text.h"
#include "core/format/host_text.h"
#include "core/judge/findings.h"

/* The widths of the columns after the first, and the two spaces between any two. */
enum {
	STATE_WIDTH = 7,
	PHYS_WIDTH = 8,
	RATE_WIDTH = 22,
	AGE_WIDTH = 6,
	DROPS_WIDTH = 5,
	GAP = 2,
};

/* Most of a host's ports have the same rate, so its text is kept from row to row. */
struct rate_cell {
	struct linkmon_rate rate;
	char text[40];
};

/* Two names are shortened, to keep the table within 100 columns. */
static const char *phys_cell(const struct linkmon_status *s)
{
	if (s->contact.unknown)
		return "unknown";
	if (s->link.phys == LINKMON_PHYS_TRAINING)
		return "Training";
	if (s->link.phys == LINKMON_PHYS_RECOVERY)
		return "Recovery";
	return linkmon_phys_word(s->id.layer, s->link.phys);
}

static const char *health_cell(const struct linkmon_status *s)
{
	if (linkmon_health_severity(&s->health))
		return linkmon_finding_code(s->health.worst);
	return s->policy.ignored ? "ignored" : linkmon_verdict_name(s->health.verdict);
}

static int name_width(const struct linkmon_status *s)
{
	int width = strlen(s->id.device) + 1;
	u32 number;

	for (number = s->id.port; number; number /= 10)
		width++;
	return width;
}

static void pad(struct seq_buf *out, int count)
{
	static const char spaces[] = { [0 ... LINKMON_NAME_SIZE + 16] = ' ' };

	linkmon_text_bytes(out, spaces, clamp_t(int, count, 0, sizeof(spaces)));
}

static void left(struct seq_buf *out, const char *text, int width)
{
	int length = strlen(text);

	linkmon_text_bytes(out, text, length);
	pad(out, max(width - length, 0) + GAP);
}

static void right(struct seq_buf *out, struct seq_buf *cell, int width)
{
	pad(out, width - (int)cell->len);
	linkmon_text_bytes(out, cell->buffer, cell->len);
	linkmon_text(out, "  ");
	cell->len = 0;
}

static const char *rate_text(struct rate_cell *cell, const struct linkmon_status *s)
{
	struct seq_buf text;

	if (s->contact.unknown || (!s->link.rate.mbps && s->link.state != LINKMON_DOWN))
		return "unknown";
	if (!cell->text[0] || !linkmon_rate_equal(cell->rate, s->link.rate)) {
		cell->rate = s->link.rate;
		seq_buf_init(&text, cell->text, sizeof(cell->text));
		linkmon_rate_print(&text, cell->rate);
		linkmon_text_finish(&text);
	}
	return cell->text;
}

static void print_row(struct seq_buf *out, const struct linkmon_status *s, int width,
		      struct rate_cell *rate)
{
	size_t start = out->len;
	struct seq_buf cell;
	char text[24];

	linkmon_text(out, s->id.device);
	linkmon_text(out, "/");
	linkmon_text_number(out, s->id.port, 1, "");
	pad(out, width - (int)(out->len - start) + GAP);
	left(out, linkmon_status_state_word(s), STATE_WIDTH);
	left(out, phys_cell(s), PHYS_WIDTH);
	left(out, rate_text(rate, s), RATE_WIDTH);

	seq_buf_init(&cell, text, sizeof(text));
	if (!s->contact.unknown || linkmon_status_gone(s))
		linkmon_text_duration(&cell, s->now.uptime_us - s->link.since.uptime_us);
	else
		linkmon_text(&cell, "-");
	right(out, &cell, AGE_WIDTH);
	linkmon_text_number(&cell, s->past.drops, 1, "");
	right(out, &cell, DROPS_WIDTH);
	linkmon_text(out, health_cell(s));
	linkmon_text(out, "\n");
}

void linkmon_summary_print(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;
	struct rate_cell rate = {};
	int width = strlen("PORT");

	linkmon_host_for_each_port(s, host)
		width = max(width, name_width(s));

	seq_buf_printf(out, "%-*s  %-*s  %-*s  %-*s  %*s  %*s  HEALTH\n", width, "PORT",
		       STATE_WIDTH, "STATE", PHYS_WIDTH, "PHYS", RATE_WIDTH, "RATE", AGE_WIDTH,
		       "FOR", DROPS_WIDTH, "DROPS");
	linkmon_host_for_each_port(s, host)
		print_row(out, s, width, &rate);
}
