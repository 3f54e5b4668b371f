// SPDX-License-Identifier: GPL-2.0
#include "base/json.h"
#include "base/select.h"
#include "commands/commands.h"
#include "core/judge/findings.h"

/* The word after the first space. */
static char *subject_of(const char *finding)
{
	const char *start = finding + strcspn(finding, "\n ");

	start += *start == ' ';
	return must(strndup(start, strcspn(start, "\n ")));
}

static bool is_shown(const struct ports *ports, const char *name)
{
	for_each_port(port, ports)
		if (!strcmp(port->name, name))
			return true;
	return false;
}

/* The verdict is always the whole host's. */
static char *health_of(const struct ports *ports)
{
	char *all = module_file("health"), *rest = all, *line;
	struct text kept = {};

	if (!select_any())
		return all;
	text_printf(&kept, "%s\n", strsep(&rest, "\n"));
	while ((line = strsep(&rest, "\n")) && *line) {
		char *subject __freed = subject_of(line);

		if (is_shown(ports, subject))
			text_printf(&kept, "%s\n", line);
	}
	free(all);
	return kept.bytes;
}

static bool has_colour(void)
{
	return isatty(STDOUT_FILENO) && !*(getenv("NO_COLOR") ?: "") &&
	       strcmp(getenv("TERM") ?: "dumb", "dumb");
}

/* In the colour of the verdict or severity with which @as begins. */
static void paint(const char *line, const char *as)
{
	static int coloured = -1;
	int colour = !strncasecmp(as, "critical", 8) ? 31 :
		     !strncasecmp(as, "warning", 7)  ? 33 :
		     str_has_prefix(as, "OK")	     ? 32 :
						       0;

	coloured = coloured < 0 ? has_colour() : coloured;
	if (colour && coloured)
		printf("\033[%dm%s\033[0m\n", colour, line);
	else
		puts(line);
}

/* The port's first finding, which is its worst, or else "". */
static const char *worst_finding(const char *health, const char *name)
{
	for (const char *line = health; (line = strchr(line, '\n')) && *++line;) {
		char *subject __freed = subject_of(line);

		if (!strcmp(subject, name))
			return line;
	}
	return "";
}

static void print_rows(const struct ports *ports, const char *summary, const char *health,
		       void (*print)(char *row, const char *worst))
{
	char *copy __freed = printed("%s", summary), *rows = copy, *row;
	bool coloured = has_colour();

	strsep(&rows, "\n");
	while ((row = strsep(&rows, "\n")) && *row) {
		char *name __freed = must(strndup(row, strcspn(row, " ")));

		if (!select_any() || is_shown(ports, name))
			print(row, coloured ? worst_finding(health, name) : "");
	}
}

static void print_row(char *row, const char *worst)
{
	paint(row, worst);
}

/* All but the port's name. */
static void print_more_fields(const struct port *block)
{
	for (size_t i = 1; block && i < block->field_count; i++)
		printf("%s: %s\n", block->fields[i].key, block->fields[i].value);
}

/* "-" where there is no value. */
static const char *cell(const struct port *block, const char *key)
{
	const char *value = block ? port_value(block, key) : "none";

	return strcmp(value, "none") && strcmp(value, "unknown") ? value : "-";
}

static char *weakest_lane(const char *powers)
{
	double weakest = strtod(powers, NULL);

	for (const char *at = powers; (at = strchr(at, ',')); at++)
		weakest = min(weakest, strtod(at + 1, NULL));
	return strcmp(powers, "-") ? printed("%.1f", weakest) : printed("-");
}

/* A second table, for the ports of which there is anything to say. */
static void print_evidence_row(char *row, const char *worst)
{
	int width = strcspn(row, " ");
	char *name __freed = printed("%.*s", width, row), *light __freed = NULL;
	const struct port *phy = module_evidence(name), *peer = module_peer(name);
	static bool begun;

	if (!phy && !peer)
		return;
	width += strspn(row + width, " ");
	if (!begun)
		printf("\n%-*sRAW BER  TEMP C  RX DBM  SERIAL            PEER\n", width, "PORT");
	begun = true;
	light = weakest_lane(cell(phy, "rx_power_dbm"));
	printf("%-*s%7s  %6s  %6s  %-16s  ", width, name, cell(phy, "raw_ber"),
	       cell(phy, "temperature_c"), light, cell(phy, "cable_serial"));
	if (peer)
		printf("port %s of \"%s\"\n", port_value(peer, "peer_port"),
		       port_value(peer, "peer"));
	else
		puts("-");
}

static void print_table(const struct ports *ports, char *health)
{
	char *summary __freed = module_file("summary");
	const char *line;

	printf("%.*s\n", (int)strcspn(summary, "\n"), summary);
	print_rows(ports, summary, health, print_row);
	if (!select_any())
		print_rows(ports, summary, "", print_evidence_row);
	for_each_port(port, ports) {
		puts("");
		for (size_t i = 0; i < port->field_count; i++)
			printf("%s: %s\n", port->fields[i].key, port->fields[i].value);
		print_more_fields(module_evidence(port->name));
		print_more_fields(module_peer(port->name));
	}
	if (select_any())
		strsep(&health, "\n");
	if (health && *health)
		puts("");
	while ((line = strsep(&health, "\n")) && *line)
		paint(line, line);
}

/* Two spaces or more part the cells. */
static void print_brief_row(char *row, const char *worst)
{
	enum {
		PORT,
		STATE,
		PHYS,
		RATE,
		FOR,
		DROPS,
		HEALTH
	};

	for (int cell = PORT; cell < HEALTH; cell++) {
		char *end = strstr(row, "  ");

		if (!end)
			break;
		if (cell == PORT || cell == STATE || cell == RATE)
			printf("%.*s ", (int)(end - row), row);
		row = end + strspn(end, " ");
	}
	puts(row);
}

static bool is_about_no_port(const char *code)
{
	return !strcmp(code, linkmon_finding_code(LINKMON_MISSING)) ||
	       !strcmp(code, linkmon_finding_code(LINKMON_UNMONITORED));
}

/* Nothing that differs between two hosts in the same condition. */
static void print_brief(const struct ports *ports, char *health)
{
	char *summary __freed = module_file("summary");
	struct text others __cleared = {};
	char *line = strsep(&health, "\n");
	const char *verdict = strsep(&line, " ");

	paint(verdict, verdict);
	print_rows(ports, summary, "", print_brief_row);
	text_add(&others, "\n", 1);
	for (struct finding finding; finding_next(&health, &finding);) {
		char *entry __freed = printed("\n%s %s\n", finding.severity, finding.code);

		if (is_about_no_port(finding.code) && !strstr(others.bytes, entry))
			text_printf(&others, "%s", entry + 1);
	}
	fputs(others.bytes + 1, stdout);
}

static void print_json(const struct ports *ports, char *health)
{
	struct json_object *report = json_report(), *array;

	health_add_to_json(report, health);
	array = json_add_array(report, "ports");
	for_each_port(port, ports) {
		const struct port *more[] = { module_evidence(port->name),
					      module_peer(port->name) };
		struct json_object *object = json_append_object(array);

		json_add_status(object, port);
		/* Their first key is the port's name again. */
		for (int i = 0; i < ARRAY_SIZE(more); i++)
			if (more[i])
				json_add_status(object,
						&(struct port){ .fields = more[i]->fields + 1,
								.field_count =
									more[i]->field_count - 1 });
	}
	json_print(report);
}

int run_status(void)
{
	struct ports ports = select_any() || options.json ? select_ports() : (struct ports){};
	char *health __freed = NULL;

	select_refuse_unmatched();
	health = health_of(&ports);
	if (options.json)
		print_json(&ports, health);
	else if (options.brief)
		print_brief(&ports, health);
	else
		print_table(&ports, health);
	free(ports.each);
	return 0;
}
