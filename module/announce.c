// SPDX-License-Identifier: GPL-2.0
#include "announce.h"
#include "core/base/text.h"
#include "core/format/record.h"
#include "event_file.h"
#include "hw/hw.h"

#define CREATE_TRACE_POINTS
#include "trace.h"

static const struct linkmon_identity *id_of(const struct linkmon_announcer *announcer)
{
	return announcer->status ? &announcer->status->id : NULL;
}

static noinline_for_stack void trace(const struct linkmon_identity *id, u64 seq,
				     const struct linkmon_record *record,
				     const union linkmon_note *note)
{
	char buffer[LINKMON_RECORD_SIZE];
	struct seq_buf line;

	seq_buf_init(&line, buffer, sizeof(buffer));
	linkmon_record_print(&line, id, seq, record, note);
	if (id)
		trace_ib_linkmon_record(id->device, id->port, seq, record,
					linkmon_text_finish(&line));
	else
		trace_ib_linkmon_host("-", 0, seq, record, linkmon_text_finish(&line));
}

/* Call after each input, before the ring can overwrite anything. Returns whether there was news. */
bool linkmon_announcer_publish(struct linkmon_announcer *announcer)
{
	const struct linkmon_history *history = announcer->history;
	u64 seq = max(announcer->published_seq + 1, linkmon_history_oldest(history));
	bool any = seq <= history->newest_seq;

	lockdep_assert_held(announcer->lock);
	for (; seq <= history->newest_seq; seq++) {
		const struct linkmon_record *record = linkmon_history_get(history, seq);
		const union linkmon_note *note = linkmon_history_note(history, record);

		linkmon_event_file_write(id_of(announcer), seq, record, note);
		if (trace_ib_linkmon_record_enabled() || trace_ib_linkmon_host_enabled())
			trace(id_of(announcer), seq, record, note);
	}
	announcer->published_seq = history->newest_seq;
	return any;
}

/* Formats the next line that the throttle lets through, and returns its level; or -ENOENT. */
static int next_line(struct linkmon_announcer *announcer, struct seq_buf *line, bool last)
{
	const struct linkmon_history *history = announcer->history;
	struct linkmon_throttle *throttle = &announcer->throttle;
	struct linkmon_time now = linkmon_now();
	const struct linkmon_record *record;
	u64 seq;

	if (announcer->logged_seq + 1 < linkmon_history_oldest(history)) {
		linkmon_throttle_skip(throttle, announcer->logged_seq + 1,
				      linkmon_history_oldest(history) - 1, now.uptime_us);
		announcer->logged_seq = linkmon_history_oldest(history) - 1;
	}
	while (announcer->logged_seq < history->newest_seq) {
		record = linkmon_history_get(history, ++announcer->logged_seq);
		if (linkmon_throttle_offer(throttle, announcer->logged_seq, record,
					   now.uptime_us)) {
			linkmon_record_print(line, id_of(announcer), announcer->logged_seq, record,
					     linkmon_history_note(history, record));
			return linkmon_record_level(record);
		}
	}

	seq = linkmon_throttle_lasting_down(throttle, now.uptime_us);
	if (seq) {
		linkmon_record_print(line, id_of(announcer), seq, &throttle->down, NULL);
		return linkmon_record_level(&throttle->down);
	}
	if (!(last ? throttle->skipped : linkmon_throttle_summary_due(throttle, now.uptime_us)))
		return -ENOENT;
	linkmon_throttle_summarise(throttle, line, announcer->status, now);
	return LOGLEVEL_NOTICE;
}

static void print(int level, const char *line)
{
	if (level == LOGLEVEL_ERR)
		pr_err("%s\n", line);
	else if (level == LOGLEVEL_WARNING)
		pr_warn("%s\n", line);
	else if (level == LOGLEVEL_NOTICE)
		pr_notice("%s\n", line);
	else
		pr_info("%s\n", line);
}

static void log_lines(struct linkmon_announcer *announcer, bool last)
{
	char buffer[LINKMON_RECORD_SIZE];
	struct seq_buf line;
	int level;

	mutex_lock(&announcer->log_lock);
	do {
		seq_buf_init(&line, buffer, sizeof(buffer));
		spin_lock(announcer->lock);
		level = next_line(announcer, &line, last);
		spin_unlock(announcer->lock);
		if (level >= 0)
			print(level, linkmon_text_finish(&line));
	} while (level >= 0);
	mutex_unlock(&announcer->log_lock);
}

void linkmon_announcer_log(struct linkmon_announcer *announcer)
{
	log_lines(announcer, false);
}

static void log_work(struct work_struct *work)
{
	log_lines(container_of(work, struct linkmon_announcer, log_work), false);
}

/* For callers that hold a lock which readers wait for: a console can take seconds to print. */
void linkmon_announcer_log_later(struct linkmon_announcer *announcer)
{
	bool due;

	spin_lock(announcer->lock);
	due = announcer->logged_seq < announcer->history->newest_seq ||
	      announcer->throttle.skipped || announcer->throttle.down_seq;
	spin_unlock(announcer->lock);
	if (due)
		queue_work(system_long_wq, &announcer->log_work);
}

void linkmon_announcer_init(struct linkmon_announcer *announcer, spinlock_t *lock,
			    const struct linkmon_history *history,
			    const struct linkmon_status *status)
{
	*announcer =
		(struct linkmon_announcer){ .lock = lock, .history = history, .status = status };
	mutex_init(&announcer->log_lock);
	INIT_WORK(&announcer->log_work, log_work);
}

/* Logs what is left, and a summary that would otherwise have waited. */
void linkmon_announcer_exit(struct linkmon_announcer *announcer)
{
	cancel_work_sync(&announcer->log_work);
	log_lines(announcer, true);
	mutex_destroy(&announcer->log_lock);
}

void linkmon_announce_recorder(const char *event, struct linkmon_time now)
{
	char buffer[LINKMON_RECORD_SIZE];
	struct seq_buf line;

	seq_buf_init(&line, buffer, sizeof(buffer));
	linkmon_record_print_recorder(&line, now, event, LINKMON_VERSION);
	pr_info("%s\n", linkmon_text_finish(&line));
}
