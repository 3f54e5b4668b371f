// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/format/summary.h"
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

void linkmon_summary_make_room(struct linkmon_summary *summary, const char *device, u32 port)
{
	int width = strlen(device) + 1;

	for (; port; port /= 10)
		width++;
	summary->name_width = max(summary->name_width, width);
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

static const char *rate_text(struct linkmon_summary *summary, const struct linkmon_status *s)
{
	struct seq_buf text;

	if (s->contact.unknown || (!s->link.rate.mbps && s->link.state != LINKMON_DOWN))
		return "unknown";
	if (!summary->rate_text[0] || !linkmon_rate_equal(summary->rate, s->link.rate)) {
		summary->rate = s->link.rate;
		seq_buf_init(&text, summary->rate_text, sizeof(summary->rate_text));
		linkmon_rate_print(&text, summary->rate);
		linkmon_text_finish(&text);
	}
	return summary->rate_text;
}

void linkmon_summary_print_row(struct seq_buf *out, struct linkmon_summary *summary,
			       const struct linkmon_status *s, s64 now_us)
{
	size_t start = out->len;
	struct seq_buf cell;
	char text[24];

	linkmon_text(out, s->id.device);
	linkmon_text(out, "/");
	linkmon_text_number(out, s->id.port, 1, "");
	pad(out, summary->name_width - (int)(out->len - start) + GAP);
	left(out, linkmon_status_state_word(s), STATE_WIDTH);
	left(out, phys_cell(s), PHYS_WIDTH);
	left(out, rate_text(summary, s), RATE_WIDTH);

	seq_buf_init(&cell, text, sizeof(text));
	if (!s->contact.unknown || linkmon_status_gone(s))
		linkmon_text_duration(&cell, now_us - s->link.since.uptime_us);
	else
		linkmon_text(&cell, "-");
	right(out, &cell, AGE_WIDTH);
	linkmon_text_number(&cell, s->past.drops, 1, "");
	right(out, &cell, DROPS_WIDTH);
	linkmon_text(out, health_cell(s));
	linkmon_text(out, "\n");
}

void linkmon_summary_print_header(struct seq_buf *out, struct linkmon_summary *summary)
{
	summary->name_width = max_t(int, summary->name_width, strlen("PORT"));
	seq_buf_printf(out, "%-*s  %-*s  %-*s  %-*s  %*s  %*s  HEALTH\n", summary->name_width,
		       "PORT", STATE_WIDTH, "STATE", PHYS_WIDTH, "PHYS", RATE_WIDTH, "RATE",
		       AGE_WIDTH, "FOR", DROPS_WIDTH, "DROPS");
}
