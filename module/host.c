// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/module.h>

#include "announce.h"
#include "core/base/text.h"
#include "core/format/host_text.h"
#include "core/track/host_tracker.h"
#include "host.h"
#include "hw/compat.h"
#include "registry.h"
#include "signal_file.h"
#include "views.h"

/* Ports that fall together are judged together, and a storm costs a bounded time. */
#define JUDGE_DELAY_MS 10

/* Room for the three names that the first line of health has at most. */
#define VERDICT_SIZE 512

static void judge(struct work_struct *work);
static DECLARE_DELAYED_WORK(judge_work, judge);

/* Only a running host is judged: from the first readings until unloading begins. */
static enum {
	LOADING,
	RUNNING,
	UNLOADING
} phase;

/* Guards the tracker. The work is its only writer. */
static DEFINE_SPINLOCK(host_lock);
static struct linkmon_record ring[16];
static struct linkmon_host_tracker tracker = { .history = { ring, ARRAY_SIZE(ring) } };
static struct linkmon_announcer announcer;

/* The work's own. */
static char last_verdict[VERDICT_SIZE];

/* Unloading waits for a hung adapter, and all that time the gate must stay shut. */
static ssize_t health_show(linkmon_module_attribute *attribute, struct module_kobject *owner,
			   char *buffer)
{
	/* Read first: a view that is taken while loading has not seen every device. */
	bool was_loading = READ_ONCE(phase) == LOADING;
	struct seq_buf out;
	int error;

	seq_buf_init(&out, buffer, PAGE_SIZE);
	if (!was_loading) {
		error = linkmon_view_through(&out, linkmon_verdict_print);
		if (error || READ_ONCE(phase) == RUNNING || str_has_prefix(buffer, "CRITICAL"))
			return error ?: seq_buf_used(&out);
	}
	return sysfs_emit(buffer, "UNKNOWN the module is loading or unloading\n");
}

static ssize_t findings_show(linkmon_module_attribute *attribute, struct module_kobject *owner,
			     char *buffer)
{
	struct seq_buf out;

	seq_buf_init(&out, buffer, PAGE_SIZE);
	return linkmon_view_through(&out, linkmon_codes_print) ?: seq_buf_used(&out);
}

/* debugfs is root's alone, and a scheduler's prolog may not be root. */
static struct linkmon_signal_file health_file = { __ATTR_RO(health) };
static struct linkmon_signal_file findings_file = { __ATTR_RO(findings) };

static void track(const struct linkmon_host *host)
{
	struct linkmon_census census = linkmon_host_census(host);

	spin_lock(&host_lock);
	linkmon_host_tracker_feed(&tracker, &census, linkmon_now());
	linkmon_announcer_publish(&announcer);
	spin_unlock(&host_lock);
}

static void judge(struct work_struct *work)
{
	char verdict[VERDICT_SIZE];
	struct linkmon_host *host;
	struct seq_buf out;

	seq_buf_init(&out, verdict, sizeof(verdict));
	down_read(&linkmon_registry.list_lock);
	host = READ_ONCE(phase) == RUNNING ? linkmon_registry_snapshot() : NULL;
	if (host) {
		linkmon_registry_relate(host, false);
		track(host);
		linkmon_verdict_print(&out, host);
	}
	up_read(&linkmon_registry.list_lock);
	/* Without memory for a snapshot, the next tick tries again. */
	if (!host)
		return;
	kvfree(host);

	if (strcmp(linkmon_text_finish(&out), last_verdict)) {
		strscpy(last_verdict, verdict, sizeof(last_verdict));
		linkmon_signal_file_wake(&health_file);
	}
	linkmon_announcer_log_later(&announcer);
}

void linkmon_host_judge_soon(void)
{
	queue_delayed_work(system_long_wq, &judge_work, msecs_to_jiffies(JUDGE_DELAY_MS));
}

int linkmon_host_init(void)
{
	int error;

	linkmon_announcer_init(&announcer, &host_lock, &tracker.history, NULL);
	error = linkmon_signal_file_add(&findings_file);
	if (error)
		return error;
	error = linkmon_signal_file_add(&health_file);
	if (error)
		linkmon_signal_file_remove(&findings_file);
	return error;
}

/* The host's first record is written by the time that this returns. */
void linkmon_host_start(void)
{
	WRITE_ONCE(phase, RUNNING);
	linkmon_host_judge_soon();
	flush_delayed_work(&judge_work);
}

/* The devices that unloading takes away have not gone, so nothing more is judged. */
void linkmon_host_stop(void)
{
	WRITE_ONCE(phase, UNLOADING);
	flush_delayed_work(&judge_work);
}

/* Once nothing is judged, and so nothing wakes them. */
void linkmon_host_remove_files(void)
{
	linkmon_signal_file_remove(&health_file);
	linkmon_signal_file_remove(&findings_file);
}

/* Once no port and no tick is left to queue the work. */
void linkmon_host_exit(void)
{
	cancel_delayed_work_sync(&judge_work);
	linkmon_announcer_exit(&announcer);
}
