// SPDX-License-Identifier: GPL-2.0
/* Through journalctl, because libsystemd would make every command start twice as slowly. */
#include "base/programs.h"
#include "past/journal.h"
#include "past/store_files.h"

/* Beside the store, so that the two are deleted together. Three lines: format, load and cursor. */
#define BOOKMARK "journal-bookmark"
#define BOOKMARK_HEADER "# ib-linkmon journal bookmark, format 1"

#define RECORD_PREFIX "ib_linkmon: "
#define CURSOR_PREFIX "-- cursor: "

/* What the kernel logged, and what 1.0.0's service added. No user can forge either. */
static int ask(const char *option, struct text *into)
{
	return program_output(ARGUMENTS("journalctl", "--quiet", "--no-pager", "--output=cat",
					"--show-cursor", option, "_TRANSPORT=kernel", "+",
					"SYSLOG_IDENTIFIER=ib-linkmon", "_UID=0"),
			      into);
}

static bool ask_after_bookmark(struct loads *loads, struct text *into)
{
	char *path __freed = store_path(BOOKMARK), *option __freed = NULL, *rest;
	struct text kept __cleared = {};
	s64 load;

	read_file(path, &kept);
	rest = kept.bytes;
	if (!rest || strcmp(strsep(&rest, "\r\n"), BOOKMARK_HEADER) || !rest)
		return false;
	load = strtoll(rest, &rest, 10);
	rest += strspn(rest, "\r\n");
	option = printed("--after-cursor=%s", strsep(&rest, "\r\n"));
	if (ask(option, into)) {
		into->length = 0;
		return false;
	}
	if (load > 0)
		loads_enter(loads, (struct linkmon_time){ .utc_us = load });
	return true;
}

/* Returns -ENOENT if the host has none. @bookmark gets what to keep once all of this is stored. */
int journal_read(struct loads *loads, struct text *bookmark)
{
	struct text said __cleared = {}, records = {};
	const char *cursor = NULL;
	char *rest, *line;
	int result;

	loads->present = 0;
	result = ask_after_bookmark(loads, &said) ? 0 : ask("--no-tail", &said);
	if (result)
		return result < 0 ? result : -EIO;

	for (rest = said.bytes; (line = strsep(&rest, "\n"));) {
		size_t prefix = str_has_prefix(line, RECORD_PREFIX);

		if (prefix && isdigit((u8)line[prefix]))
			text_printf(&records, "%s\n", line + prefix);
		else if (str_has_prefix(line, CURSOR_PREFIX))
			cursor = line + strlen(CURSOR_PREFIX);
	}
	loads_add_text(loads, &records);
	if (cursor && bookmark)
		text_printf(bookmark, "%s\n%lld\n%s\n", BOOKMARK_HEADER,
			    loads->present ? loads->each[loads->present - 1].started.utc_us : 0,
			    cursor);
	return 0;
}

int journal_keep_bookmark(const struct text *bookmark)
{
	char *path __freed = store_path(BOOKMARK);

	return bookmark->length ? replace_file(path, bookmark, 0644, true) : 0;
}
