// SPDX-License-Identifier: GPL-2.0
#include "base/select.h"
#include "base/times.h"
#include "core/base/match.h"
#include "service/memory.h"

#define MEMORY_FILE STATE_DIR "/remember"
#define MACHINE_FILE STATE_DIR "/machine"
#define RESTORED_FILE RUN_DIR "/restored"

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

static void set_aside(const struct text *saved, const char *kind, const char *why)
{
	char *aside __freed =
		printed(MEMORY_FILE ".%s-%s", kind, time_to_second(now().utc_us).text);

	replace_file(aside, saved, 0644, true);
	note("%s %s; a copy is in %s", MEMORY_FILE, why, aside);
}

/* Passes on the good entries, in lists that fit in one write. Returns how many were bad. */
size_t memory_split(struct text *saved, void (*restore)(const char *list))
{
	struct text list __cleared = {};
	char *lines, *line, *entry;
	size_t bad = 0;

	/* An entry that a crash has cut with NULs must not pass for a shorter one. */
	for (size_t i = 0; i < saved->length; i++)
		saved->bytes[i] = saved->bytes[i] ?: '\1';
	lines = saved->bytes + str_has_prefix(saved->bytes, LINKMON_BYTE_ORDER_MARK);
	while ((line = strsep(&lines, "\n"))) {
		line = strsep(&line, "#");
		while ((entry = strsep(&line, LINKMON_SEPARATORS))) {
			if (select_fault(entry)) {
				bad++;
			} else if (*entry) {
				if (list.length + strlen(entry) >= LINKMON_LIST_MAX) {
					restore(list.bytes);
					list.length = 0;
				}
				text_printf(&list, "%s,", entry);
			}
		}
	}
	if (list.length)
		restore(list.bytes);
	return bad;
}

static void restore_list(const char *list)
{
	restored &= succeeded(&trouble, write_file(MODULE_DIR "/parameters/remember_more", list),
			      "restore", MEMORY_FILE);
}

static void restore_saved(const struct text *saved)
{
	struct text machine __cleared = this_machine(), theirs __cleared = {}, copy __cleared = {};

	/* 1.0.0 kept no such file, and its memory is believed. */
	if (!read_file(MACHINE_FILE, &theirs) && str_has_prefix(theirs.bytes, "format 1 ") &&
	    strcmp(machine.bytes, theirs.bytes)) {
		set_aside(saved, "cloned", "is from another machine, and is not used");
		unlink(MEMORY_FILE);
		return;
	}
	text_add(&copy, saved->bytes, saved->length);
	if (memory_split(&copy, restore_list))
		set_aside(saved, "damaged", "is damaged; its good entries are restored");
}

/* Once for each load: a second time could undo a "forget". */
void memory_restore(const struct feed *feed)
{
	struct text load __cleared = {}, done __cleared = {}, saved __cleared = {};
	int error = read_file(MEMORY_FILE, &saved);

	line_add_to(&load, &feed->recorder.started);
	restored = true;
	if (!read_file(RESTORED_FILE, &done) && !strcmp(done.bytes, load.bytes))
		return;
	if (!error)
		restore_saved(&saved);
	else if (error != -ENOENT)
		restored = succeeded(&trouble, error, "read", MEMORY_FILE);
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

void memory_save(const struct feed *feed)
{
	static struct text last_saved;
	struct text memory __cleared = {}, machine __cleared = {};

	if (feed->signal >= 0 && !restored)
		memory_restore(feed);
	/* The parameter holds less, but needs no debugfs. */
	if (!restored || (read_file(DEBUGFS_DIR "/remember", &memory) &&
			  read_file(MODULE_DIR "/parameters/remember", &memory)))
		return;
	if ((last_saved.length && !strcmp(memory.bytes, last_saved.bytes) &&
	     !access(MEMORY_FILE, F_OK)) ||
	    !feed_still_loaded(feed))
		return;

	machine = this_machine();
	last_saved.length = 0;
	if (succeeded(&trouble,
		      keep(MEMORY_FILE, &memory, 0644) ?: keep(MACHINE_FILE, &machine, 0600),
		      "write", MEMORY_FILE))
		text_add(&last_saved, memory.bytes, memory.length);
}
