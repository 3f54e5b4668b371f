// SPDX-License-Identifier: GPL-2.0
#include "base/json.h"
#include "commands/commands.h"
#include "core/base/match.h"
#include "core/base/text.h"
#include "core/decode/state.h"

static bool is_physical(const struct port *port)
{
	return port_has(port, "virtual", "no") && !strstr(port_value(port, "state"), "gone)");
}

/* Names shift when one adapter fails to appear; addresses do not. */
static const char *name_of(const struct ports *ports, const struct port *port)
{
	for_each_port(other, ports)
		if (!strcmp(other->id.bus, port->id.bus) &&
		    strcmp(other->id.device, port->id.device) && is_physical(other))
			return port->id.device;
	return port->id.bus;
}

static void add_entry(struct seq_buf *out, const struct ports *ports, const struct port *port)
{
	u32 mbps = strtoul(port_value(port, "rate_mbps"), NULL, 10);

	seq_buf_printf(out, "%s%s/%u", out->len ? "," : "",
		       port->id.bus[0] ? name_of(ports, port) : port->id.device, port->id.port);
	/* Early in each boot, a bond's address is that of its lone member. */
	if (mbps && !strstr(port_value(port, "rate"), "nominal") &&
	    !port_has(port, "whole_bond", "yes")) {
		linkmon_text(out, "@");
		linkmon_text_thousandths(out, mbps);
	}
}

int run_baseline(void)
{
	struct ports *ports = module_ports();
	char *verdict __freed = first_line_of(MODULE_DIR "/health");
	char list[LINKMON_LIST_MAX + 1];
	struct json_object *report;
	unsigned int count = 0;
	struct seq_buf out;

	if (!verdict || !str_has_prefix(verdict, "OK"))
		die("a baseline would make this host's faults the norm: %s", verdict ?: "UNKNOWN");
	seq_buf_init(&out, list, sizeof(list));
	for_each_port(port, ports) {
		if (is_physical(port) && linkmon_state_active(port_state(port))) {
			add_entry(&out, ports, port);
			count++;
		}
	}
	if (!count)
		die("no physical port is ACTIVE");
	if (seq_buf_has_overflowed(&out))
		die("%u ports do not fit in expect's %d bytes; use a count, as in 'mlx5_*@400+%u'",
		    count, LINKMON_LIST_MAX, count);

	if (options.json) {
		report = json_report();
		json_add_text(report, "expect", linkmon_text_finish(&out));
		json_print(report);
	} else {
		puts(linkmon_text_finish(&out));
	}
	return 0;
}
