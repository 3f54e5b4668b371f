// SPDX-License-Identifier: GPL-2.0
#include "base/select.h"
#include "base/times.h"
#include "core/base/match.h"
#include "core/judge/memory.h"
#include "service/memory.h"

#define MEMORY_FILE STATE_DIR "/memory"
/* What 1.0.0 saved. It goes once its entries are in the other. */
#define REMEMBER_FILE STATE_DIR "/remember"
#define MACHINE_FILE STATE_DIR "/machine"
#define RESTORED_FILE RUN_DIR "/restored"

#define DAMAGE '\1'

static struct trouble trouble;

/* Saving must wait for this, or a module that knows nothing yet would wipe the file. */
static bool restored;

/* An image that is cloned carries machine-id along more often than not, so the board goes first. */
static struct text this_machine(void)
{
	char *id __freed = first_line_of("/sys/class/dmi/id/product_uuid") ?:
				   first_line_of("/etc/machine-id");
	struct text text = {};

	text_printf(&text, "format 1 %s\n", id ?: "unknown");
	return text;
}

static void set_aside(const char *path, const char *kind, const char *why)
{
	char *aside __freed = printed("%s.%s-%s", path, kind, time_to_second(now().utc_us).text);

	if (!link(path, aside))
		note("%s %s; a copy is in %s", path, why, aside);
}

/* A line that a crash has cut with NULs must not pass for a shorter one, so they become DAMAGE. */
static char *first_of_lines(struct text *text)
{
	for (size_t i = 0; i < text->length; i++)
		text->bytes[i] = text->bytes[i] ?: DAMAGE;
	return text->length ? text->bytes + str_has_prefix(text->bytes, LINKMON_BYTE_ORDER_MARK) :
			      NULL;
}

/* Without its comment. NULL after the last. */
static char *next_line(char **rest)
{
	char *line = strsep(rest, "\n");

	return strsep(&line, "#");
}

/* Passes on the good lines, as many at a time as fit in one write. Returns how many were bad. */
size_t memory_split(struct text *saved, void (*restore)(const char *lines))
{
	static struct linkmon_memory parsed;
	struct text part __cleared = {};
	char *rest = first_of_lines(saved), *line;
	size_t bad = 0;

	while ((line = next_line(&rest))) {
		char *copy __freed = printed("%s", line);

		if (!line[strspn(line, " \t\r")])
			continue;
		if (strlen(line) >= LINKMON_LIST_MAX || strchr(line, DAMAGE) ||
		    linkmon_memory_parse(&parsed, copy, now())) {
			bad++;
			continue;
		}
		if (part.length + strlen(line) >= LINKMON_LIST_MAX) {
			restore(part.bytes);
			part.length = 0;
		}
		text_printf(&part, "%s\n", line);
	}
	if (part.length)
		restore(part.bytes);
	return bad;
}

/* Adds a line to @memory for each good entry. Returns how many were bad. */
size_t memory_convert_remember(struct text *remember, struct text *memory)
{
	char *rest = first_of_lines(remember), *line, *entry;
	size_t bad = 0;

	while ((line = next_line(&rest))) {
		while ((entry = strsep(&line, LINKMON_SEPARATORS))) {
			if (select_fault(entry))
				bad++;
			/* 1.0.0 could store a name that it had made up, which no device will ever have. */
			else if (*entry && !strchr(entry, '~'))
				text_printf(memory, "\nentry format=1 boot=0 remember=%s\n", entry);
		}
	}
	return bad;
}

static void restore_part(const char *lines)
{
	int error = write_file(MODULE_DIR "/parameters/memory", lines);

	if (error == -E2BIG)
		set_aside(
			access(REMEMBER_FILE, F_OK) ? MEMORY_FILE : REMEMBER_FILE, "damaged",
			"names more absent ports than the module holds, and is restored without some");
	else
		restored &= succeeded(&trouble, error, "restore", MEMORY_FILE);
}

/* 1.0.0 kept no such file, and its memory is believed. */
static bool is_cloned(void)
{
	struct text ours __cleared = this_machine(), theirs __cleared = {};

	return !read_file(MACHINE_FILE, &theirs) && str_has_prefix(theirs.bytes, "format 1 ") &&
	       strcmp(ours.bytes, theirs.bytes);
}

/* Returns false if it is there and cannot be read. */
static bool read_saved(const char *path, struct text *into)
{
	int error;

	if (is_cloned()) {
		set_aside(path, "cloned", "is from another machine, and is not used");
		unlink(path);
	}
	error = read_file(path, into);
	return error == -ENOENT || succeeded(&trouble, error, "read", path);
}

void memory_begin_load(void)
{
	restored = false;
}

bool memory_is_restored(void)
{
	return restored;
}

/* Once for each load: a second time could undo a "forget". */
void memory_restore(const struct feed *feed)
{
	struct text load __cleared = {}, done __cleared = {}, saved __cleared = {},
			 old __cleared = {};
	char *state __freed = NULL;

	if (restored || feed->signal < 0)
		return;
	state = first_line_of(MODULE_DIR "/initstate");
	line_add_to(&load, &feed->recorder.started);
	restored = !read_file(RESTORED_FILE, &done) && !strcmp(done.bytes, load.bytes);
	/* Until its first readings are in, the module takes no memory. It wakes us then. */
	if (restored || (access(DEBUGFS_DIR "/memory", F_OK) && strcmp(state ?: "", "live")) ||
	    !read_saved(MEMORY_FILE, &saved) || !read_saved(REMEMBER_FILE, &old))
		return;
	restored = true;
	if (memory_convert_remember(&old, &saved))
		set_aside(REMEMBER_FILE, "damaged", "is damaged; its good entries are restored");
	if (memory_split(&saved, restore_part))
		set_aside(MEMORY_FILE, "damaged", "is damaged; its good lines are restored");
	if (restored)
		replace_file(RESTORED_FILE, &load, 0644, false);
}

static int keep(const char *path, const struct text *text, mode_t mode)
{
	struct text kept __cleared = {};

	if (!read_file(path, &kept) && kept.length == text->length &&
	    !strcmp(kept.bytes, text->bytes))
		return 0;
	return make_directory(STATE_DIR) ?: replace_file(path, text, mode, true);
}

/* Returns false if the module knows something that the disk does not. */
bool memory_save(const struct feed *feed)
{
	struct text memory __cleared = {};
	static struct text machine;

	/* The parameter holds less, but needs no debugfs. */
	if (!restored || !feed_still_loaded(feed) ||
	    (read_file(DEBUGFS_DIR "/memory", &memory) &&
	     !succeeded(&trouble, read_file(MODULE_DIR "/parameters/memory", &memory),
			"read without debugfs", "the module's memory")) ||
	    !feed_still_loaded(feed))
		return true;
	if (!machine.length)
		machine = this_machine();
	if (!succeeded(&trouble,
		       keep(MEMORY_FILE, &memory, 0644) ?: keep(MACHINE_FILE, &machine, 0600),
		       "write", MEMORY_FILE))
		return false;
	unlink(REMEMBER_FILE);
	return true;
}

/* Between two loads there is no verdict, and then one without memory. The gate reads this instead. */
void memory_hold_verdict(const struct feed *feed)
{
	char *verdict __freed = first_line_of(MODULE_DIR "/health");
	char *load __freed = first_line_of(MODULE_DIR "/recorder");
	struct text held __cleared = {};

	if (verdict && str_has_prefix(verdict, "CRITICAL")) {
		text_printf(&held, "%s\n%s\n", load ?: "unloading", verdict);
		replace_file(HELD_FILE, &held, 0644, false);
	} else if (restored && feed_still_loaded(feed)) {
		unlink(HELD_FILE);
	}
}
