// SPDX-License-Identifier: GPL-2.0
#include "base/module.h"
#include "past/renames.h"

static void add_as_named_then(struct text *into, struct text *history)
{
	struct lines lines = {};
	char **old_ports __freed = NULL;
	size_t count = 0;

	lines_parse(&lines, history);
	for (size_t i = lines.count; i--;) {
		if (count)
			lines.each[i].port = old_ports[count - 1];
		if (lines.each[i].event == LINKMON_EV_RENAMED) {
			char *old_port = line_old_port(&lines.each[i]);

			*APPEND(old_ports, count) = old_port;
		}
	}
	for_each_line(line, &lines)
		line_add_to(into, line);
	while (count)
		free(old_ports[--count]);
	lines_clear(&lines);
}

/*
 * The module shows a port's whole history under its present name. This gives each line the name
 * of its time, as every other source does. A port that goes meanwhile is left out.
 */
int renames_read_histories(struct text *into, bool (*wanted)(const char *port))
{
	struct text summary __cleared = {}, history __cleared = {};
	int error = read_file(DEBUGFS_DIR "/summary", &summary);
	char *rows = summary.bytes, *row;

	if (error)
		return error;
	strsep(&rows, "\n");
	while ((row = strsep(&rows, "\n")) && *row) {
		const char *name = strsep(&row, " ");
		struct linkmon_identity id = port_identity(name);
		char *path __freed =
			printed(DEBUGFS_DIR "/devices/%s/ports/%u/history", id.device, id.port);

		history.length = 0;
		if ((wanted && !wanted(name)) || read_file(path, &history))
			continue;
		if (strstr(history.bytes, " renamed "))
			add_as_named_then(into, &history);
		else
			text_add(into, history.bytes, history.length);
	}
	return 0;
}

/* A long old name is cut, and ends in a star. */
static bool was_called(const char *old_port, const char *port)
{
	return strchr(old_port, '*') ? !fnmatch(old_port, port, 0) : !strcmp(old_port, port);
}

/* Gives sorted lines the names that their ports had at that uptime. */
void renames_resolve(struct lines *lines, s64 until_uptime_us)
{
	struct alias {
		char *old_port;
		const char *port;
	} *aliases __freed = NULL;
	size_t count = 0;

	for (size_t i = lines->count; i--;) {
		struct line *line = &lines->each[i];
		size_t known = count;

		while (known && !was_called(aliases[known - 1].old_port, line->port))
			known--;
		if (known)
			line->port = aliases[known - 1].port;
		if (line->event == LINKMON_EV_RENAMED && line->at.uptime_us <= until_uptime_us) {
			struct alias alias = { line_old_port(line), line->port };

			*APPEND(aliases, count) = alias;
		}
	}
	while (count)
		free(aliases[--count].old_port);
}
