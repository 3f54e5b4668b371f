// SPDX-License-Identifier: GPL-2.0
#include "drops.h"
#include "findings.h"
#include "record.h"
#include "text.h"

static const char *const event_names[] = {
	[LINKMON_EV_ADDED] = "added",	  [LINKMON_EV_REMOVED] = "removed",
	[LINKMON_EV_RENAMED] = "renamed", [LINKMON_EV_DOWN] = "down",
	[LINKMON_EV_PHYS] = "phys",	  [LINKMON_EV_LINK_UP] = "link_up",
	[LINKMON_EV_ARMED] = "armed",	  [LINKMON_EV_ACTIVE] = "active",
	[LINKMON_EV_RATE] = "rate",	  [LINKMON_EV_LID] = "lid",
	[LINKMON_EV_SM] = "sm",		  [LINKMON_EV_PKEY] = "pkey",
	[LINKMON_EV_BOND] = "bond",	  [LINKMON_EV_FATAL] = "fatal",
	[LINKMON_EV_ERRORS] = "errors",	  [LINKMON_EV_HEALTH] = "health",
	[LINKMON_EV_ACK] = "ack",	  [LINKMON_EV_FORGET] = "forget",
	[LINKMON_EV_IGNORED] = "ignored",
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

static void print_states(struct seq_buf *out, const struct linkmon_identity *id,
			 const struct linkmon_record *record)
{
	seq_buf_printf(out, " state=%s phys=%s", linkmon_state_name(record->state),
		       linkmon_phys_word(id->layer, record->phys));
}

static void print_lids(struct seq_buf *out, const struct linkmon_record *record)
{
	if (record->lid)
		seq_buf_printf(out, " lid=%u", record->lid);
	if (record->sm_lid)
		seq_buf_printf(out, " sm_lid=%u", record->sm_lid);
}

static void print_down(struct seq_buf *out, const struct linkmon_identity *id,
		       const struct linkmon_record *record)
{
	seq_buf_printf(out, " source=%s", witness_names[record->source]);
	if (record->count != 1)
		seq_buf_printf(out, " count=%u", record->count);
	if (record->by_admin)
		seq_buf_printf(out, " cause=admin");
	linkmon_rate_print_keys(out, "was", "was_mbps", record->was);
	if (record->state == LINKMON_DOWN)
		seq_buf_printf(out, " phys=%s", linkmon_phys_word(id->layer, record->phys));
}

static void print_health(struct seq_buf *out, const struct linkmon_record *record)
{
	seq_buf_printf(out, " verdict=%s findings=", linkmon_verdict_name(record->verdict));
	linkmon_findings_print_codes(out, record->findings);
}

static void print_errors(struct seq_buf *out, const struct linkmon_record *record)
{
	int i;

	for (i = 0; i < LINKMON_SIGNAL_COUNTERS; i++)
		if (record->errors[i])
			seq_buf_printf(out, " %s=%u", linkmon_counters_name(i), record->errors[i]);
}

/* One line, without its newline. */
void linkmon_record_print(struct seq_buf *out, const struct linkmon_identity *id, u64 seq,
			  const struct linkmon_record *record)
{
	linkmon_record_print_start(out, id, record->at.utc_us, event_names[record->event]);
	seq_buf_printf(out, " seq=%llu uptime=", seq);
	linkmon_text_seconds(out, record->at.uptime_us);
	if (record->within_ms)
		seq_buf_printf(out, " within_ms=%u", record->within_ms);

	switch (record->event) {
	case LINKMON_EV_ADDED:
		print_states(out, id, record);
		fallthrough;
	case LINKMON_EV_LINK_UP:
	case LINKMON_EV_RATE:
		linkmon_rate_print_keys(out, "link", "rate_mbps", record->link);
		linkmon_rate_print_keys(out, "was", "was_mbps", record->was);
		break;
	case LINKMON_EV_RENAMED:
		seq_buf_printf(out, " was=%s", record->old_name);
		break;
	case LINKMON_EV_DOWN:
		print_down(out, id, record);
		break;
	case LINKMON_EV_PHYS:
		seq_buf_printf(out, " phys=%s", linkmon_phys_word(id->layer, record->phys));
		if (record->state != LINKMON_DOWN)
			seq_buf_printf(out, " state=%s", linkmon_state_name(record->state));
		break;
	case LINKMON_EV_ACTIVE:
	case LINKMON_EV_LID:
	case LINKMON_EV_SM:
		print_lids(out, record);
		if (record->outage_ms >= 0)
			seq_buf_printf(out, " outage_ms=%lld", record->outage_ms);
		break;
	case LINKMON_EV_BOND:
		seq_buf_printf(out, " members=%u/%u", record->bond_up, record->bond_size);
		break;
	case LINKMON_EV_ERRORS:
		print_errors(out, record);
		break;
	case LINKMON_EV_HEALTH:
		print_health(out, record);
		break;
	}
}

void linkmon_record_print_all(struct seq_buf *out, const struct linkmon_identity *id,
			      const struct linkmon_history *history)
{
	u64 seq;

	for (seq = linkmon_history_oldest(history); seq <= history->newest_seq; seq++) {
		linkmon_record_print(out, id, seq, linkmon_history_get(history, seq));
		seq_buf_printf(out, "\n");
	}
}
