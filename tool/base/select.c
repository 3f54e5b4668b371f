// SPDX-License-Identifier: GPL-2.0
#include <glob.h>
#include <net/if_arp.h>

#include "base/select.h"
#include "base/times.h"
#include "core/base/match.h"
#include "core/base/text.h"

/* A word stands for itself, for NAME/N if it reads NAME:N, and for the port of an IPoIB netdev. */
struct word {
	char *typed;
	struct linkmon_entry *meanings;
	size_t meaning_count;
	bool matched;
};

static struct word *words;
static size_t word_count;

/* The ports of select_ports(), sorted, so that records can be matched by name alone. */
static const char **names;
static size_t name_count;

static struct linkmon_list parsed;

/* Why the module would refuse @word, or NULL. */
const char *select_fault(const char *word)
{
	static char text[320];
	struct seq_buf why;

	seq_buf_init(&why, text, sizeof(text));
	return linkmon_list_parse(&parsed, word, &why) ? linkmon_text_finish(&why) : NULL;
}

static void add_meaning(struct word *word, const char *text)
{
	struct linkmon_entry entry;

	if (select_fault(text))
		return;
	linkmon_list_first(&parsed, &entry);
	if (entry.length && !entry.mbps && !entry.count)
		*APPEND(word->meanings, word->meaning_count) = entry;
}

static void add_colon_form(struct word *word)
{
	char *text __freed = must(strdup(word->typed));
	char *colon = strrchr(text, ':');

	if (colon) {
		*colon = '/';
		add_meaning(word, text);
	}
}

static void add_ipoib_port(struct word *word)
{
	char *type __freed = first_line_of("/sys/class/net/%s/type", word->typed);
	char *index __freed = first_line_of("/sys/class/net/%s/dev_port", word->typed);
	char *pattern __freed = printed("/sys/class/net/%s/device/infiniband/*", word->typed);
	glob_t found;

	if (!type || !index || atoi(type) != ARPHRD_INFINIBAND || glob(pattern, 0, NULL, &found))
		return;
	for (size_t i = 0; i < found.gl_pathc; i++) {
		char device[LINKMON_NAME_SIZE], *text __freed = NULL;

		linkmon_name_copy(device, sizeof(device), basename(found.gl_pathv[i]));
		text = printed("%s/%d", device, atoi(index) + 1);
		add_meaning(word, text);
	}
	globfree(&found);
}

/* One argument may hold several words, separated as in any list. */
void select_add(const char *typed)
{
	char *copy __freed = must(strdup(typed + str_has_prefix(typed, LINKMON_BYTE_ORDER_MARK)));
	char *rest = copy, *text;

	while ((text = strsep(&rest, LINKMON_SEPARATORS))) {
		struct word *word;

		if (!*text)
			continue;
		word = APPEND(words, word_count);
		word->typed = must(strdup(text));
		add_meaning(word, text);
		add_colon_form(word);
		add_ipoib_port(word);
	}
}

bool select_any(void)
{
	return word_count;
}

/* NULL past the last. */
const char *select_word(size_t index)
{
	return index < word_count ? words[index].typed : NULL;
}

bool select_word_matches(size_t index, const struct port *port)
{
	const struct word *word = &words[index];

	for (size_t i = 0; i < word->meaning_count; i++)
		if (linkmon_entry_matches(&word->meanings[i], &port->id))
			return true;
	return port->netdev && !strcasecmp(word->typed, port->netdev);
}

/* With no words, every port is selected. */
bool select_port(const struct port *port)
{
	bool selected = !word_count;

	for (size_t i = 0; i < word_count; i++)
		if (select_word_matches(i, port))
			selected = words[i].matched = true;
	return selected;
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* For a port of which only the name is known. The host, "-", is selected only with all. */
bool select_name(const char *name)
{
	if (!word_count || !strcmp(name, "-"))
		return !word_count;
	return select_port(&(struct port){ .id = port_identity(name) }) ||
	       (name_count && bsearch(&name, names, name_count, sizeof(*names), by_text));
}

void select_refuse_unmatched(void)
{
	bool refused = false;

	for (size_t i = 0; i < word_count; i++) {
		if (!words[i].matched && is_duration(words[i].typed))
			note("no port is called '%s'; for a time, write --since %s", words[i].typed,
			     words[i].typed);
		else if (!words[i].matched)
			note("no port is called '%s'; 'ib-linkmon status' lists them",
			     words[i].typed);
		refused |= !words[i].matched;
	}
	if (refused)
		exit(EXIT_MISUSE);
}

/* Those of the module's ports that are selected. */
struct ports select_ports(void)
{
	struct ports selected = {}, *all = module_ports();

	for_each_port(port, all) {
		if (select_port(port)) {
			*APPEND(selected.each, selected.count) = *port;
			*APPEND(names, name_count) = port->name;
		}
	}
	if (name_count)
		qsort(names, name_count, sizeof(*names), by_text);
	return selected;
}
