// SPDX-License-Identifier: GPL-2.0
#include "metrics.h"
#include "text.h"
#include "verdict.h"

/* No label needs escaping: names and entries hold neither quotes nor backslashes. */

#define BYTES_PER_MEGABIT 125000ULL
#define ABSENT S64_MIN

static s64 state(const struct linkmon_status *s)
{
	return s->blind ? LINKMON_NO_STATE : s->state;
}

static s64 physical_state(const struct linkmon_status *s)
{
	return s->blind ? ABSENT : s->phys;
}

static s64 bytes_per_second(u32 mbps)
{
	return mbps ? mbps * BYTES_PER_MEGABIT : ABSENT;
}

static s64 rate(const struct linkmon_status *s)
{
	return s->blind ? ABSENT : bytes_per_second(s->rate.mbps);
}

static s64 best_rate(const struct linkmon_status *s)
{
	return bytes_per_second(linkmon_status_best(s).mbps);
}

static s64 drops(const struct linkmon_status *s)
{
	return s->drops;
}

static s64 losses(const struct linkmon_status *s)
{
	return s->losses;
}

static s64 last_drop(const struct linkmon_status *s)
{
	return s->drops ? s->last_drop.utc_us : ABSENT;
}

static s64 port_health(const struct linkmon_status *s)
{
	return s->health.verdict;
}

#define VERDICTS "0 OK, 1 WARNING, 2 CRITICAL, 3 UNKNOWN."

static const struct family {
	const char *name;
	const char *type;
	s64 (*value)(const struct linkmon_status *status);
	bool in_microseconds;
	const char *help;
} families[] = {
	{ "port_health", "gauge", port_health, false, "The port's verdict: " VERDICTS },
	{ "state", "gauge", state, false,
	  "0 unknown, 1 DOWN, 2 INIT, 3 ARMED, 4 ACTIVE, 5 ACTIVE_DEFER." },
	{ "physical_state", "gauge", physical_state, false,
	  "2 Polling, 3 Disabled, 4 Training, 5 LinkUp, and so on." },
	{ "rate_bytes_per_second", "gauge", rate, false,
	  "The link's rate, if it has a valid one." },
	{ "best_rate_bytes_per_second", "gauge", best_rate, false,
	  "The best rate seen or remembered." },
	{ "drops_total", "counter", drops, false, "Falls out of ACTIVE or to DOWN." },
	{ "losses_total", "counter", losses, false, "Falls out of ACTIVE that nobody ordered." },
	{ "last_drop_timestamp_seconds", "gauge", last_drop, true, "When the port last dropped." },
	{ "downtime_seconds_total", "counter", linkmon_status_downtime_us, true,
	  "Time spent out of ACTIVE after a drop." },
};

static void print_header(struct seq_buf *out, const char *name, const char *type, const char *help)
{
	seq_buf_printf(out, "# HELP ib_linkmon_%s %s\n# TYPE ib_linkmon_%s %s\n", name, help, name,
		       type);
}

/* Leaves the labels open for more. */
static void print_series(struct seq_buf *out, const char *name, const struct linkmon_status *s)
{
	seq_buf_printf(out, "ib_linkmon_%s{device=\"%s\",port=\"%u\"", name, s->id.device,
		       s->id.port);
}

static void print_family(struct seq_buf *out, const struct linkmon_host *host,
			 const struct family *family)
{
	const struct linkmon_status *s;

	print_header(out, family->name, family->type, family->help);
	linkmon_host_for_each_port(s, host) {
		s64 value = family->value(s);

		if (value == ABSENT)
			continue;
		print_series(out, family->name, s);
		if (family->in_microseconds) {
			seq_buf_printf(out, "} ");
			linkmon_text_seconds(out, value);
			seq_buf_printf(out, "\n");
		} else {
			seq_buf_printf(out, "} %lld\n", value);
		}
	}
}

static void print_info(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;

	print_header(out, "port_info", "gauge", "Who the port is.");
	linkmon_host_for_each_port(s, host) {
		print_series(out, "port_info", s);
		seq_buf_printf(out, ",link_layer=\"%s\",driver=\"%s\",bus=\"%s\",firmware=\"%s\"",
			       linkmon_layer_name(s->id.layer), s->id.driver, s->id.bus,
			       s->adapter.firmware);
		seq_buf_printf(out, ",netdev=\"%s\",virtual=\"%s\"} 1\n", s->netdev.name,
			       s->id.is_virtual ? "yes" : "no");
	}
}

static void print_errors(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;
	int i;

	print_header(out, "errors_total", "counter", "Error counters, immune to hardware resets.");
	linkmon_host_for_each_port(s, host) {
		for (i = 0; i < LINKMON_COUNTERS; i++) {
			if (!(s->counters.measured & BIT(i)))
				continue;
			print_series(out, "errors_total", s);
			seq_buf_printf(out, ",counter=\"%s\"} %llu\n", linkmon_counters_name(i),
				       s->counters.total[i]);
		}
	}
}

static void print_finding(struct seq_buf *out, const char *code, enum linkmon_severity severity)
{
	seq_buf_printf(out, ",code=\"%s\",severity=\"%s\"} 1\n", code,
		       linkmon_severity_name(severity));
}

static void print_findings(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;
	struct linkmon_missing missing;
	int i;

	print_header(out, "finding", "gauge", "One series for each line of health.");
	linkmon_host_for_each_port(s, host) {
		for (i = 0; i < LINKMON_FINDINGS; i++) {
			if (!s->health.severity[i])
				continue;
			print_series(out, "finding", s);
			print_finding(out, linkmon_finding_code(i), s->health.severity[i]);
		}
	}
	linkmon_host_for_each_missing(&missing, host) {
		seq_buf_printf(out, "ib_linkmon_finding{entry=\"%.*s\",list=\"%s\"",
			       missing.entry.length, missing.entry.text,
			       missing.list == &host->config->expect ? "expect" : "remember");
		print_finding(out, "missing", missing.severity);
	}
	if (host->unmonitored) {
		seq_buf_printf(out, "ib_linkmon_finding{entry=\"-\"");
		print_finding(out, "unmonitored", LINKMON_WARNING);
	}
}

void linkmon_metrics_print(struct seq_buf *out, const struct linkmon_host *host)
{
	int i;

	print_header(out, "health", "gauge", "The host's verdict: " VERDICTS);
	seq_buf_printf(out, "ib_linkmon_health %u\n", linkmon_verdict_of_host(host));
	print_info(out, host);
	for (i = 0; i < ARRAY_SIZE(families); i++)
		print_family(out, host, &families[i]);
	print_errors(out, host);
	print_findings(out, host);
}
