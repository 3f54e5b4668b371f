// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/judge/host.h"
#include "core/judge/remember.h"

static bool worth_remembering(const struct linkmon_status *s)
{
	/* A name with "~" is one that we made up. */
	bool has_a_name = s->id.bus_use == LINKMON_BUS_IDENTIFIES || !strchr(s->id.device, '~');

	return linkmon_status_in_use(s) && !linkmon_status_excused(s) && !s->id.is_virtual &&
	       has_a_name;
}

/* Version 1 of the stored text: a list, by PCI address where that identifies the device. */
void linkmon_remember_print(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;
	struct linkmon_subject subject;
	unsigned int count = 0;

	linkmon_host_for_each_port(s, host) {
		/* At the next boot, a bond's address is its member's until the bond has formed. */
		u32 mbps = s->netdev.whole_bond ? 0 : linkmon_status_best(s).mbps;

		if (!worth_remembering(s))
			continue;
		/* Names shift when one adapter fails to appear; addresses do not. */
		seq_buf_printf(out, "%s%s/%u%s", count++ ? "," : "",
			       s->id.bus_use == LINKMON_BUS_IDENTIFIES ? s->id.bus : s->id.device,
			       s->id.port, mbps ? "@" : "");
		if (mbps)
			linkmon_text_thousandths(out, mbps);
	}
	linkmon_host_for_each_subject(&subject, host)
		if (linkmon_remember_is_unmatched(&subject))
			seq_buf_printf(out, "%s%.*s", count++ ? "," : "", subject.entry.length,
				       subject.entry.text);
	seq_buf_printf(out, "\n");
}

static bool is_forgotten(const struct linkmon_host *host, const struct linkmon_list *forgotten,
			 const struct linkmon_entry *entry)
{
	const struct linkmon_status *s;

	linkmon_host_for_each_port(s, host)
		if (linkmon_entry_matches(entry, &s->id) && linkmon_list_matches(forgotten, &s->id))
			return true;
	return linkmon_list_covers(forgotten, entry);
}

/* Fills @kept with what is left of remember. Returns whether anything went. */
bool linkmon_remember_forget(const struct linkmon_host *host, const struct linkmon_list *forgotten,
			     struct linkmon_list *kept)
{
	struct linkmon_entry entry;
	bool any = false;

	kept->text[0] = '\0';
	linkmon_list_for_each(&entry, &host->config->remember) {
		if (is_forgotten(host, forgotten, &entry))
			any = true;
		else
			linkmon_list_append(kept, &entry);
	}
	return any;
}
