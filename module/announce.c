// SPDX-License-Identifier: GPL-2.0
#include <linux/printk.h>

#include "announce.h"
#include "core/record.h"
#include "core/text.h"
#include "port.h"

#define CREATE_TRACE_POINTS
#include "trace.h"

/* Formats the oldest record not yet announced, and returns its event; or -ENOENT. */
static int next_record(struct linkmon_port *port, struct seq_buf *line)
{
	const struct linkmon_history *history = &port->tracker.history;
	const struct linkmon_record *record;
	int event = -ENOENT;

	spin_lock(&port->lock);
	if (port->announced_seq < history->newest_seq) {
		port->announced_seq = max(port->announced_seq + 1, linkmon_history_oldest(history));
		record = linkmon_history_get(history, port->announced_seq);
		event = record->event;
		seq_buf_clear(line);
		linkmon_record_print(line, &port->tracker.status.id, port->announced_seq, record);
	}
	spin_unlock(&port->lock);
	return event;
}

static void announce(struct linkmon_port *port, bool last)
{
	s64 now_us = linkmon_now().uptime_us;
	char buffer[LINKMON_RECORD_SIZE];
	struct seq_buf line;
	int event;

	seq_buf_init(&line, buffer, sizeof(buffer));
	mutex_lock(&port->announce_lock);

	while ((event = next_record(port, &line)) >= 0) {
		trace_ib_linkmon_record(linkmon_text_finish(&line));
		if (event != LINKMON_EV_PHYS &&
		    linkmon_throttle_admit(&port->throttle, port->announced_seq, now_us))
			pr_info("%s\n", buffer);
	}

	if (last ? port->throttle.skipped : linkmon_throttle_summary_due(&port->throttle, now_us)) {
		seq_buf_clear(&line);
		spin_lock(&port->lock);
		linkmon_throttle_summarise(&port->throttle, &line, &port->tracker.status);
		spin_unlock(&port->lock);
		pr_info("%s\n", linkmon_text_finish(&line));
	}

	mutex_unlock(&port->announce_lock);
}

bool linkmon_announce_due(struct linkmon_port *port)
{
	bool unannounced;

	spin_lock(&port->lock);
	unannounced = port->announced_seq < port->tracker.history.newest_seq;
	spin_unlock(&port->lock);
	/* If this misses a summary that has just become due, the next tick will not. */
	return unannounced || data_race(port->throttle.skipped);
}

void linkmon_announce(struct linkmon_port *port)
{
	announce(port, false);
}

/* The port is about to be freed, so a summary that is owed cannot wait. */
void linkmon_announce_last(struct linkmon_port *port)
{
	announce(port, true);
}

/* Lets a reader of the journal tell "nothing happened" from "nobody was recording". */
void linkmon_announce_recorder(const char *event)
{
	struct linkmon_time now = linkmon_now();
	char buffer[LINKMON_RECORD_SIZE];
	struct seq_buf line;

	seq_buf_init(&line, buffer, sizeof(buffer));
	linkmon_record_print_start(&line, NULL, now.utc_us, event);
	seq_buf_printf(&line, " uptime=");
	linkmon_text_seconds(&line, now.uptime_us);
	pr_info("%s format=%d version=%s\n", linkmon_text_finish(&line), LINKMON_RECORD_FORMAT,
		LINKMON_VERSION);
}
