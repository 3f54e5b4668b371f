/* SPDX-License-Identifier: GPL-2.0 */
/* The one parser and matcher for lists of GLOB[/PORT][@GBPS][+COUNT]. */
#ifndef LINKMON_BASE_MATCH_H
#define LINKMON_BASE_MATCH_H

#include "core/base/identity.h"

/* One write to a parameter must fit in a page. */
#define LINKMON_LIST_MAX 4000
#define LINKMON_ENTRY_MAX 100
#define LINKMON_SEPARATORS ", \t\r\n"
#define LINKMON_BYTE_ORDER_MARK "\xef\xbb\xbf"

struct linkmon_entry {
	const char *text; /* as written; not terminated */
	int length;
	char glob[LINKMON_ENTRY_MAX + 1]; /* in lower case */
	u32 port; /* these three are zero where absent */
	u32 mbps;
	u32 count;
};

/* Valid entries, each once, joined by commas. */
struct linkmon_list {
	char text[LINKMON_LIST_MAX + 1];
};

#define linkmon_list_for_each(entry, list) \
	for (linkmon_list_first(list, entry); (entry)->length; linkmon_list_next(entry))

int linkmon_list_parse(struct linkmon_list *list, const char *typed, struct seq_buf *why);
const char *linkmon_entry_parse(struct linkmon_entry *entry, const char *text);
void linkmon_list_first(const struct linkmon_list *list, struct linkmon_entry *entry);
void linkmon_list_next(struct linkmon_entry *entry);
int linkmon_list_append(struct linkmon_list *list, const struct linkmon_entry *entry);

bool linkmon_entry_matches(const struct linkmon_entry *entry, const struct linkmon_identity *id);
bool linkmon_list_matches(const struct linkmon_list *list, const struct linkmon_identity *id);
bool linkmon_list_covers(const struct linkmon_list *list, const struct linkmon_entry *other);

#endif
