// SPDX-License-Identifier: GPL-2.0
#include "core/base/match.h"
#include "core/base/text.h"

#define MAX_NUMBER 1000000

static void copy_lower(char *to, const char *from, size_t size)
{
	for (; size > 1 && *from; size--)
		*to++ = tolower(*from++);
	*to = '\0';
}

/* Reads a number from 0 to MAX_NUMBER and steps over it. */
static bool take_number(const char **at, u32 *value)
{
	const char *start = *at;

	for (*value = 0; isdigit(**at) && *value <= MAX_NUMBER; (*at)++)
		*value = *value * 10 + **at - '0';
	return *at != start && *value <= MAX_NUMBER;
}

static bool take_gbps(const char **at, u32 *mbps)
{
	static const char *const units[] = { "gb/sec", "gb/s", "gbps", "gb", "g" };
	unsigned int i, weight = 100;

	if (!take_number(at, mbps))
		return false;
	*mbps *= 1000;
	if (**at == '.' && isdigit((*at)[1]))
		for ((*at)++; isdigit(**at) && weight; (*at)++, weight /= 10)
			*mbps += (**at - '0') * weight;

	for (i = 0; i < ARRAY_SIZE(units); i++) {
		if (str_has_prefix(*at, units[i])) {
			*at += strlen(units[i]);
			break;
		}
	}
	return *mbps && (!**at || **at == '+');
}

static const char *glob_fault(const char *glob, size_t length)
{
	bool in_class = false;
	size_t i;

	if (!length)
		return "it has no device name or bus address";
	for (i = 0; i < length; i++) {
		if (!isascii(glob[i]) || !(isalnum(glob[i]) || strchr("_.:-~*?[]!", glob[i])))
			return "names hold only letters, digits and _.:-~, and globs *?[]!";
		if (glob[i] == '[' || glob[i] == ']')
			in_class = glob[i] == '[';
	}
	return in_class ? "its [ is not closed" : NULL;
}

/* Parses the entry that starts at @text. Returns NULL, or what is wrong with it. */
const char *linkmon_entry_parse(struct linkmon_entry *entry, const char *text)
{
	const char *at, *fault;
	size_t glob_length;

	entry->text = text;
	entry->length = strcspn(text, LINKMON_SEPARATORS);
	entry->port = 0;
	entry->mbps = 0;
	entry->count = 0;
	if (entry->length > LINKMON_ENTRY_MAX)
		return "it is longer than " __stringify(LINKMON_ENTRY_MAX) " bytes";

	copy_lower(entry->glob, text, entry->length + 1);
	glob_length = strcspn(entry->glob, "/@+");
	fault = glob_fault(entry->glob, glob_length);
	if (fault)
		return fault;
	/* What is left of "mlx5_0@2,5" or "mlx5_0 200". */
	if (strspn(entry->glob, "0123456789") == entry->length)
		return "a bare number is no device; write NAME/1 or NAME@2.5";

	at = entry->glob + glob_length;
	if (*at == '/' && (at++, !take_number(&at, &entry->port) || !entry->port))
		return "PORT must be a number from 1 to " __stringify(MAX_NUMBER);
	if (*at == '@' && (at++, !take_gbps(&at, &entry->mbps)))
		return "GBPS must be a number from 0.001 to " __stringify(MAX_NUMBER);
	if (*at == '+' && (at++, !take_number(&at, &entry->count) || !entry->count))
		return "COUNT must be a number from 1 to " __stringify(MAX_NUMBER);
	if (*at)
		return "it does not have the form GLOB[/PORT][@GBPS][+COUNT]";

	entry->glob[glob_length] = '\0';
	return NULL;
}

static const char *skip_separators(const char *text)
{
	return text + strspn(text, LINKMON_SEPARATORS);
}

void linkmon_list_first(const struct linkmon_list *list, struct linkmon_entry *entry)
{
	linkmon_entry_parse(entry, list->text);
}

void linkmon_list_next(struct linkmon_entry *entry)
{
	linkmon_entry_parse(entry, skip_separators(entry->text + entry->length));
}

int linkmon_list_append(struct linkmon_list *list, const struct linkmon_entry *entry)
{
	char *at = list->text;

	while (*at) {
		size_t length = strcspn(at, ",");

		if (length == entry->length && !memcmp(at, entry->text, length))
			return 0;
		at += length + (at[length] == ',');
	}
	if (at - list->text + (at != list->text) + entry->length > LINKMON_LIST_MAX)
		return -E2BIG;
	snprintf(at, list->text + sizeof(list->text) - at, "%s%.*s", at == list->text ? "" : ",",
		 entry->length, entry->text);
	return 0;
}

/* On failure @list is meaningless, and @why names the entry and the cause. */
int linkmon_list_parse(struct linkmon_list *list, const char *typed, struct seq_buf *why)
{
	struct linkmon_entry entry;
	size_t length;

	typed = skip_separators(typed + str_has_prefix(typed, LINKMON_BYTE_ORDER_MARK));
	length = strlen(typed);
	while (length && strchr(LINKMON_SEPARATORS, typed[length - 1]))
		length--;
	if (length > LINKMON_LIST_MAX) {
		seq_buf_printf(why, "the list has %zu bytes, and the limit is %d", length,
			       LINKMON_LIST_MAX);
		return -EINVAL;
	}

	for (list->text[0] = '\0'; *typed; typed = skip_separators(typed + entry.length)) {
		const char *fault = linkmon_entry_parse(&entry, typed);

		if (fault) {
			seq_buf_printf(why, "entry \"");
			linkmon_text_escaped(why, typed, min(entry.length, 48));
			seq_buf_printf(why, "\": %s", fault);
			return -EINVAL;
		}
		linkmon_list_append(list, &entry);
	}
	return 0;
}

/* glob_match() backtracks to one star only, so it takes quadratic time at worst. */
static bool glob_matches(const struct linkmon_entry *entry, const char *name)
{
	char lower[LINKMON_NAME_SIZE];

	copy_lower(lower, name, sizeof(lower));
	return glob_match(entry->glob, lower);
}

bool linkmon_entry_matches(const struct linkmon_entry *entry, const struct linkmon_identity *id)
{
	size_t default_domain;

	if (entry->port && entry->port != id->port)
		return false;
	if (glob_matches(entry, id->device))
		return true;
	if (id->bus_use == LINKMON_BUS_UNUSED)
		return false;

	/* lspci leaves the first PCI domain out. */
	default_domain = str_has_prefix(id->bus, "0000:");
	return glob_matches(entry, id->bus) ||
	       (default_domain && glob_matches(entry, id->bus + default_domain));
}

bool linkmon_list_matches(const struct linkmon_list *list, const struct linkmon_identity *id)
{
	struct linkmon_entry entry;

	linkmon_list_for_each(&entry, list)
		if (linkmon_entry_matches(&entry, id))
			return true;
	return false;
}

/* Whether @list names the ports of @other, an entry for which no port is at hand. */
bool linkmon_list_covers(const struct linkmon_list *list, const struct linkmon_entry *other)
{
	struct linkmon_identity absent = { .port = other->port, .bus_use = LINKMON_BUS_MATCHES };
	struct linkmon_entry entry;

	strscpy(absent.device, other->glob, sizeof(absent.device));
	strscpy(absent.bus, other->glob, sizeof(absent.bus));
	linkmon_list_for_each(&entry, list)
		if (linkmon_entry_matches(&entry, &absent) ||
		    (entry.port == other->port && !strcmp(entry.glob, other->glob)))
			return true;
	return false;
}
