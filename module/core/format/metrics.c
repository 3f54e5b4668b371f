// SPDX-License-Identifier: GPL-2.0
/* The host in Prometheus's text format. */
#include "core/base/text.h"
#include "core/format/host_text.h"
#include "core/judge/findings.h"
#include "core/judge/host.h"

/* No label needs escaping: names, cables' names and entries hold neither quotes nor backslashes. */

#define BYTES_PER_MEGABIT 125000ULL
#define ABSENT S64_MIN

static s64 state(const struct linkmon_status *s)
{
	return s->contact.unknown ? LINKMON_NO_STATE : s->link.state;
}

static s64 physical_state(const struct linkmon_status *s)
{
	return s->contact.unknown ? ABSENT : s->link.phys;
}

static s64 bytes_per_second(u32 mbps)
{
	return mbps ? mbps * BYTES_PER_MEGABIT : ABSENT;
}

static s64 rate(const struct linkmon_status *s)
{
	return s->contact.unknown ? ABSENT : bytes_per_second(s->link.rate.mbps);
}

static s64 mtu(const struct linkmon_status *s)
{
	return s->contact.unknown || !s->link.mtu ? ABSENT : s->link.mtu;
}

static s64 best_rate(const struct linkmon_status *s)
{
	return bytes_per_second(linkmon_status_best(s).mbps);
}

static s64 drops(const struct linkmon_status *s)
{
	return s->past.drops;
}

static s64 losses(const struct linkmon_status *s)
{
	return s->past.losses;
}

static s64 resets(const struct linkmon_status *s)
{
	return s->past.resets;
}

static s64 last_drop(const struct linkmon_status *s)
{
	return s->past.drops ? s->past.last_drop.utc_us : ABSENT;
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
	{ "mtu_bytes", "gauge", mtu, false, "The MTU of a link that is up." },
	{ "best_rate_bytes_per_second", "gauge", best_rate, false,
	  "The best rate seen or remembered." },
	{ "drops_total", "counter", drops, false, "Falls out of ACTIVE or to DOWN." },
	{ "losses_total", "counter", losses, false, "Falls out of ACTIVE that nobody ordered." },
	{ "resets_total", "counter", resets, false,
	  "Times that the adapter crashed and came back." },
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
	linkmon_text(out, "ib_linkmon_");
	linkmon_text(out, name);
	linkmon_text(out, "{device=\"");
	linkmon_text(out, s->id.device);
	linkmon_text(out, "\",port=\"");
	linkmon_text_number(out, s->id.port, 1, "\"");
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
			       s->attachment.adapter.firmware);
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

static bool begin_sample(struct seq_buf *out, const char *name, const struct linkmon_status *s,
			 bool is_known)
{
	if (!is_known || s->contact.unknown)
		return false;
	print_series(out, name, s);
	linkmon_text(out, "} ");
	return true;
}

static void print_bers(struct seq_buf *out, const struct linkmon_host *host, const char *name,
		       const char *help, bool raw)
{
	const struct linkmon_status *s;

	print_header(out, name, "gauge", help);
	linkmon_host_for_each_port(s, host) {
		if (begin_sample(out, name, s, s->phy.raw_ber)) {
			linkmon_ber_print(out, raw ? s->phy.raw_ber : s->phy.residual_ber);
			linkmon_text(out, "\n");
		}
	}
}

/* Of the lanes only the weakest, because a fleet has many. Another driver's module is read too rarely for a gauge. */
static void print_modules(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;
	int lane;

	print_header(out, "cable_info", "gauge", "Which cable is plugged in.");
	linkmon_host_for_each_port(s, host) {
		const struct linkmon_cable *cable = &s->phy.module.cable;

		if (!cable->vendor[0] && !cable->serial[0])
			continue;
		print_series(out, "cable_info", s);
		seq_buf_printf(out, ",vendor=\"%s\",part=\"%s\",serial=\"%s\"} 1\n", cable->vendor,
			       cable->part, cable->serial);
	}
	print_header(out, "module_temperature_celsius", "gauge",
		     "The temperature of the cable's module.");
	linkmon_host_for_each_port(s, host) {
		if (begin_sample(out, "module_temperature_celsius", s,
				 s->id.is_mlx5 && s->phy.module.has_temperature)) {
			linkmon_tenths_print(out, &s->phy.module.temperature, 1);
			linkmon_text(out, "\n");
		}
	}
	print_header(out, "rx_power_dbm", "gauge", "The light on the weakest lane.");
	linkmon_host_for_each_port(s, host) {
		const struct linkmon_powers *rx = &s->phy.module.rx;
		s16 weakest = rx->lane[0];

		for (lane = 1; lane < rx->count; lane++)
			weakest = min(weakest, rx->lane[lane]);
		if (begin_sample(out, "rx_power_dbm", s,
				 s->id.is_mlx5 && rx->count &&
					 !linkmon_status_light_is_outdated(s))) {
			linkmon_tenths_print(out, &weakest, 1);
			linkmon_text(out, "\n");
		}
	}
}

static void print_maintenance(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;

	print_header(out, "maintenance", "gauge",
		     "1 during planned work: of the whole host, or with labels of a port.");
	seq_buf_printf(out, "ib_linkmon_maintenance %d\n",
		       linkmon_maintenance_holds(&host->config->maintenance, host->now.uptime_us));
	linkmon_host_for_each_port(s, host) {
		if (linkmon_status_in_maintenance(s)) {
			print_series(out, "maintenance", s);
			linkmon_text(out, "} 1\n");
		}
	}
}

static void print_finding(struct seq_buf *out, const struct linkmon_subject *subject,
			  enum linkmon_finding finding)
{
	if (subject->port)
		print_series(out, "finding", subject->port);
	else if (subject->list)
		seq_buf_printf(out, "ib_linkmon_finding{entry=\"%.*s\",list=\"%s\"",
			       subject->entry.length, subject->entry.text,
			       subject->list == &subject->host->config->expect ? "expect" :
										 "remember");
	else
		seq_buf_printf(out, "ib_linkmon_finding{entry=\"-\"");
	seq_buf_printf(out, ",code=\"%s\",severity=\"%s\"} 1\n", linkmon_finding_code(finding),
		       linkmon_severity_name(subject->health.severity[finding]));
}

static void print_findings(struct seq_buf *out, const struct linkmon_host *host)
{
	struct linkmon_subject subject;
	int i;

	print_header(out, "finding", "gauge", "One series for each line of health.");
	linkmon_host_for_each_subject(&subject, host)
		for (i = 0; i < LINKMON_FINDINGS; i++)
			if (subject.health.severity[i])
				print_finding(out, &subject, i);
}

void linkmon_metrics_print(struct seq_buf *out, const struct linkmon_host *host)
{
	int i;

	print_header(out, "health", "gauge", "The host's verdict: " VERDICTS);
	seq_buf_printf(out, "ib_linkmon_health %u\n", linkmon_host_census(host).verdict);
	print_info(out, host);
	for (i = 0; i < ARRAY_SIZE(families); i++)
		print_family(out, host, &families[i]);
	print_errors(out, host);
	print_bers(out, host, "raw_ber", "Wrong bits per bit received, over the last minutes.",
		   true);
	print_bers(out, host, "residual_ber", "The same, after all correction.", false);
	print_modules(out, host);
	print_maintenance(out, host);
	print_findings(out, host);
}
