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

static void print_rows(const struct ports *ports, const char *health,
		       void (*print)(char *row, const char *worst))
{
	char *summary __freed = module_file("summary"), *rows = summary, *row;
	const char *header = strsep(&rows, "\n");
	bool coloured = has_colour();

	if (!options.brief)
		puts(header);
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

static void print_table(const struct ports *ports, char *health)
{
	const char *line;

	print_rows(ports, health, print_row);
	for_each_port(port, ports) {
		puts("");
		for (size_t i = 0; i < port->field_count; i++)
			printf("%s: %s\n", port->fields[i].key, port->fields[i].value);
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
	struct text others __cleared = {};
	char *line = strsep(&health, "\n");
	const char *verdict = strsep(&line, " ");

	paint(verdict, verdict);
	print_rows(ports, "", print_brief_row);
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
	for_each_port(port, ports)
		json_add_status(json_append_object(array), port);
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
