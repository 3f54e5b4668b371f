// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/decode/registers.h"
#include "core/format/record.h"
#include "core/judge/findings.h"

struct line {
	struct seq_buf *out;
	const struct linkmon_record *record;
	enum linkmon_layer layer;
	const char *const *keys;
	const union linkmon_note *note; /* NULL if it has none, or no longer */
};

static const char *const witness_names[] = {
	[LINKMON_BY_EVENT] = "event",
	[LINKMON_BY_READING] = "reading",
	[LINKMON_BY_COUNTER] = "counter",
};

/* "TIME PORT WORD", with "-" for no port. */
void linkmon_record_print_start(struct seq_buf *out, const struct linkmon_identity *id, s64 utc_us,
				const char *word)
{
	linkmon_text_utc(out, utc_us);
	if (id)
		seq_buf_printf(out, " %s/%u %s", id->device, id->port, word);
	else
		seq_buf_printf(out, " - %s", word);
}

/* "started" or "stopped", which tell "nothing happened" from "nobody was recording". */
void linkmon_record_print_recorder(struct seq_buf *out, struct linkmon_time at, const char *word,
				   const char *version)
{
	linkmon_record_print_start(out, NULL, at.utc_us, word);
	seq_buf_printf(out, " uptime=");
	linkmon_text_seconds(out, at.uptime_us);
	seq_buf_printf(out, " format=%d version=%s", LINKMON_RECORD_FORMAT, version);
}

static void print_numbers(const struct line *line)
{
	int i;

	for (i = 0; i < LINKMON_RECORD_NUMBERS && line->keys[i]; i++)
		seq_buf_printf(line->out, " %s=%lld", line->keys[i], line->record->numbers[i]);
}

static void print_rates(const struct line *line)
{
	linkmon_rate_print_keys(line->out, "link", "rate_mbps", line->record->link);
	linkmon_rate_print_keys(line->out, "was", "was_mbps", line->record->was);
}

static void print_state_and_rate(const struct line *line)
{
	seq_buf_printf(line->out, " state=%s phys=%s", linkmon_state_name(line->record->state),
		       linkmon_phys_word(line->layer, line->record->phys));
	print_rates(line);
}

static void print_phys(const struct line *line)
{
	seq_buf_printf(line->out, " phys=%s", linkmon_phys_word(line->layer, line->record->phys));
	if (line->record->state != LINKMON_DOWN)
		seq_buf_printf(line->out, " state=%s", linkmon_state_name(line->record->state));
}

static void print_drop(const struct line *line)
{
	const struct linkmon_record *record = line->record;

	seq_buf_printf(line->out, " source=%s", witness_names[record->source]);
	if (record->count != 1)
		seq_buf_printf(line->out, " count=%u", record->count);
	if (record->by_admin)
		seq_buf_printf(line->out, " cause=admin");
	print_rates(line);
	if (record->state == LINKMON_DOWN)
		print_phys(line);
}

static void print_lids(const struct line *line)
{
	const struct linkmon_record *record = line->record;

	if (record->lid)
		seq_buf_printf(line->out, " lid=%u", record->lid);
	if (record->sm_lid)
		seq_buf_printf(line->out, " sm_lid=%u", record->sm_lid);
	if (record->outage_ms >= 0)
		seq_buf_printf(line->out, " outage_ms=%lld", record->outage_ms);
}

static void print_old_name(const struct line *line)
{
	seq_buf_printf(line->out, " was=%s", line->record->old_name);
}

static void print_user(const struct line *line)
{
	if (line->record->has_uid)
		seq_buf_printf(line->out, " uid=%u", line->record->uid);
}

static void print_maintenance(const struct line *line)
{
	if (line->record->until_utc_us) {
		linkmon_text(line->out, " until=");
		linkmon_text_utc(line->out, line->record->until_utc_us);
	} else {
		linkmon_text(line->out, line->record->has_uid ? " ended=early" : " ended=on_time");
	}
	print_user(line);
	if (line->note)
		linkmon_text_key(line->out, "reason", line->note->reason);
}

static void print_members(const struct line *line)
{
	const struct linkmon_record *record = line->record;

	seq_buf_printf(line->out, " members=%u/%u", record->bond_up, record->bond_size);
	if (record->member_drops)
		seq_buf_printf(line->out, " member=%s count=%u", record->member,
			       record->member_drops);
}

static void print_pkey(const struct line *line)
{
	const struct linkmon_record *record = line->record;

	if (record->has_index)
		seq_buf_printf(line->out, " index=%u pkey=0x%04llx was=0x%04llx", record->index,
			       linkmon_register_number(record->address, 2),
			       linkmon_register_number(record->old_address, 2));
}

/* As sysfs spells it. */
static void print_gid_key(struct seq_buf *out, const char *key, const u8 *gid)
{
	bool is_empty = !(linkmon_register_number(gid, 8) | linkmon_register_number(gid + 8, 8));
	int i;

	seq_buf_printf(out, " %s=%s", key, is_empty ? "none" : "");
	for (i = 0; i < 16 && !is_empty; i += 2)
		seq_buf_printf(out, "%s%04llx", i ? ":" : "", linkmon_register_number(gid + i, 2));
}

static void print_gid(const struct line *line)
{
	seq_buf_printf(line->out, " index=%u", line->record->index);
	print_gid_key(line->out, "gid", line->record->address);
	print_gid_key(line->out, "was", line->record->old_address);
}

static void print_cable(const struct line *line)
{
	if (!line->note)
		return;
	linkmon_text_key(line->out, "vendor", line->note->cable.vendor);
	linkmon_text_key(line->out, "part", line->note->cable.part);
	linkmon_text_key(line->out, "serial", line->note->cable.serial);
	linkmon_text_key(line->out, "was_serial", line->note->old_serial);
}

static void print_signal(const struct line *line)
{
	const struct linkmon_signal *signal = &line->record->signal;

	if (signal->raw_ber) {
		linkmon_text(line->out, " raw_ber=");
		linkmon_ber_print(line->out, signal->raw_ber);
	}
	if (signal->temperature != LINKMON_NO_TEMPERATURE) {
		linkmon_text(line->out, " temperature_c=");
		linkmon_tenths_print(line->out, &signal->temperature, 1);
	}
	if (signal->rx.count) {
		linkmon_text(line->out, " rx_dbm=");
		linkmon_tenths_print(line->out, signal->rx.lane, signal->rx.count);
	}
}

static void print_reason(const struct line *line)
{
	const struct linkmon_record *record = line->record;
	const struct linkmon_cause *cause = &record->cause;

	seq_buf_printf(line->out, " of_seq=%llu class=%s", record->of_seq,
		       linkmon_class_name(cause->class));
	if (cause->local)
		seq_buf_printf(line->out, " local=%u", cause->local);
	if (cause->remote)
		seq_buf_printf(line->out, " remote=%u", cause->remote);
	if (cause->blame)
		seq_buf_printf(line->out, " blame=%s",
			       cause->blame == LINKMON_BLAME_LOCAL ? "local" : "remote");
	if (cause->status)
		seq_buf_printf(line->out, " status=%u", cause->status);
	print_signal(line);
	if (record->calm_ber) {
		linkmon_text(line->out, " was_ber=");
		linkmon_ber_print(line->out, record->calm_ber);
		seq_buf_printf(line->out, " risen_min=%u", record->risen_min);
	}
	print_cable(line);
}

static void print_health(const struct line *line)
{
	seq_buf_printf(line->out,
		       " verdict=%s findings=", linkmon_verdict_name(line->record->verdict));
	linkmon_findings_print_codes(line->out, line->record->findings);
}

static void print_errors(const struct line *line)
{
	int i;

	for (i = 0; i < LINKMON_RECORDED_COUNTERS; i++)
		if (line->record->errors[i])
			seq_buf_printf(line->out, " %s=%u", linkmon_counters_name(i),
				       line->record->errors[i]);
	if (line->record->around_drop)
		seq_buf_printf(line->out, " around=drop");
}

#define EVENT_ROW(NAME, word, level, printer, ...) \
	{ word, LOGLEVEL_##level, print_##printer, { __VA_ARGS__ } },

static const struct event_row {
	const char *word;
	int level;
	void (*print_keys)(const struct line *line);
	const char *keys[LINKMON_RECORD_NUMBERS];
} events[] = { LINKMON_EACH_EVENT(EVENT_ROW) };

const char *linkmon_record_word(const struct linkmon_record *record)
{
	return events[record->event].word;
}

/* The row's level, unless the keys say otherwise. LOGLEVEL_DEBUG stays out of the kernel log. */
int linkmon_record_level(const struct linkmon_record *record)
{
	if (record->planned || (record->event == LINKMON_EV_DOWN && record->by_admin))
		return LOGLEVEL_INFO;
	if (record->event == LINKMON_EV_HEALTH && record->findings)
		return record->verdict == LINKMON_VERDICT_CRITICAL ? LOGLEVEL_ERR :
								     LOGLEVEL_WARNING;
	return events[record->event].level;
}

/* One line, without its newline. The host has no @id, and what is no record has no @seq. */
void linkmon_record_print(struct seq_buf *out, const struct linkmon_identity *id, u64 seq,
			  const struct linkmon_record *record, const union linkmon_note *note)
{
	const struct event_row *event = &events[record->event];

	linkmon_record_print_start(out, id, record->at.utc_us, event->word);
	if (seq)
		seq_buf_printf(out, " seq=%llu", seq);
	seq_buf_printf(out, " uptime=");
	linkmon_text_seconds(out, record->at.uptime_us);
	if (record->within_ms)
		seq_buf_printf(out, " within_ms=%u", record->within_ms);
	event->print_keys(&(struct line){ out, record, id ? id->layer : 0, event->keys, note });
	if (record->planned && !(record->event == LINKMON_EV_DOWN && record->by_admin))
		linkmon_text(out, " cause=planned");
}

void linkmon_record_print_all(struct seq_buf *out, const struct linkmon_identity *id,
			      const struct linkmon_history *history)
{
	u64 seq;

	for (seq = linkmon_history_oldest(history); seq <= history->newest_seq; seq++) {
		const struct linkmon_record *record = linkmon_history_get(history, seq);

		linkmon_record_print(out, id, seq, record, linkmon_history_note(history, record));
		seq_buf_printf(out, "\n");
	}
}

void linkmon_record_print_entry(struct seq_buf *out, const struct linkmon_stream_entry *entry)
{
	struct linkmon_identity id = { .port = entry->port, .layer = entry->layer };

	strscpy(id.device, entry->device, sizeof(id.device));
	linkmon_record_print(out, id.port ? &id : NULL, entry->seq, &entry->record,
			     entry->record.note ? &entry->note : NULL);
	seq_buf_printf(out, "\n");
}
