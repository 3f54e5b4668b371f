// SPDX-License-Identifier: GPL-2.0
#include <linux/string.h>

#include "summary.h"
#include "text.h"

#define ROW "%-*s  %-7s  %-8s  %-22s  %6s  %5s  %s\n"

/* Two names are shortened, to keep the table within 100 columns. */
static const char *phys_cell(const struct linkmon_status *s)
{
	if (s->blind)
		return "unknown";
	if (s->phys == LINKMON_PHYS_TRAINING)
		return "Training";
	if (s->phys == LINKMON_PHYS_RECOVERY)
		return "Recovery";
	return linkmon_phys_word(s->id.layer, s->phys);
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

static void print_row(struct seq_buf *out, const struct linkmon_status *s, int width)
{
	char name[LINKMON_NAME_SIZE + 12], drops[24], rate[40] = "unknown", age[16] = "-";
	struct seq_buf cell;

	snprintf(name, sizeof(name), "%s/%u", s->id.device, s->id.port);
	snprintf(drops, sizeof(drops), "%llu", s->drops);
	if (!s->blind && (s->rate.mbps || s->state == LINKMON_DOWN)) {
		seq_buf_init(&cell, rate, sizeof(rate));
		linkmon_rate_print(&cell, s->rate);
	}
	if (!s->blind || linkmon_status_gone(s)) {
		seq_buf_init(&cell, age, sizeof(age));
		linkmon_text_duration(&cell, s->now.uptime_us - s->since.uptime_us);
	}
	seq_buf_printf(out, ROW, width, name, linkmon_status_state_word(s), phys_cell(s), rate, age,
		       drops, health_cell(s));
}

void linkmon_summary_print(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;
	int width = strlen("PORT");

	linkmon_host_for_each_port(s, host)
		width = max(width, name_width(s));

	seq_buf_printf(out, ROW, width, "PORT", "STATE", "PHYS", "RATE", "FOR", "DROPS", "HEALTH");
	linkmon_host_for_each_port(s, host)
		print_row(out, s, width);
}
