// SPDX-License-Identifier: GPL-2.0
/* The resident service. Its loop reads only files that never wait for an adapter. */
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>

#include "base/module.h"
#include "base/programs.h"
#include "commands/commands.h"
#include "service/hooks.h"
#include "service/import.h"
#include "service/memory.h"
#include "service/publish.h"
#include "service/store.h"
#include "service/surveyor.h"

/* The records of one change come within this time, and hooks must not wait for a large copy. */
#define PUBLISH_DELAY_US LINKMON_MS(100)
#define SYNC_REST_US LINKMON_SEC(1)
#define IMPORT_RETRY_US (5 * LINKMON_MINUTE)
#define PUBLISH_EVERY_US LINKMON_SEC(15)
#define RETRY_US LINKMON_SEC(1)
/* A new load's first verdict knows no past. Hooks wait until memory has corrected it. */
#define LOADING_US LINKMON_SEC(3)
#define CORRECTION_US LINKMON_MS(200)
#define LAST_HOOKS_US LINKMON_SEC(2)

static struct feed feed = { .signal = -1 };
static struct store store;
static struct surveyor surveyor = { .lines = -1 };
static bool recording;

static enum {
	IMPORT_DONE,
	IMPORT_RUNNING,
	IMPORT_FAILED
} import;
static bool import_wanted = true;
static pid_t importer;

/* By uptime. Each is when something is next due, or next allowed. */
static struct {
	s64 publish;
	s64 publish_allowed;
	s64 sync_allowed;
	s64 alive;
	s64 import;
	s64 expire;
	s64 hooks_allowed;
	s64 surveyor_allowed;
} next;

static void hear(void *unused, const struct line *line, const struct standing *before,
		 struct standing *after)
{
	store_append(&store, line);
	hooks_hear(line, before, after);
	/* A clock that is years ahead for a while must not cost the store. */
	if (line->event == LINKMON_EV_CLOCK)
		next.expire = now().uptime_us + LINKMON_DAY;
}

static void stop_recording(void)
{
	if (recording)
		store_mark(&store, "stopped", now());
	/* What came between our last read and the unload is only in the journal. */
	import_wanted |= recording;
	recording = false;
	surveyor_stop(&surveyor);
}

/* Without debugfs there are no records to store, and the store must not claim that there were. */
static void start_recording(void)
{
	const struct line *started = &feed.recorder.started;

	if (recording || feed.signal < 0 || access(DEBUGFS_DIR "/events", R_OK))
		return;
	recording = true;
	next.alive = 0;
	if (store.load != started->at.utc_us) {
		store_begin_load(&store, started->at.utc_us, started->at);
		store_append(&store, started);
	}
	next.surveyor_allowed = 0;
	import_wanted = true;
}

static void attach_and_restore(void)
{
	if (feed_attach(&feed)) {
		memory_begin_load();
		next.hooks_allowed = now().uptime_us + LOADING_US;
	}
	if (memory_is_restored())
		return;
	memory_restore(&feed);
	if (memory_is_restored())
		next.hooks_allowed = now().uptime_us + CORRECTION_US;
}

static void record(void)
{
	struct story nothing = {};
	int error;

	do {
		attach_and_restore();
		start_recording();
		error = feed_read(&feed, recording ? &store.story : &nothing,
				  recording ? &(struct listener){ hear } : NULL);
		if (error == -ENODEV)
			stop_recording();
	} while (error == -ENODEV);

	/* The events file appeared just after we looked for it. */
	feed.in_step &= recording;
	story_clear(&nothing);
	if (surveyor_read(&surveyor, &store.story, &(struct listener){ hear }))
		next.publish = min(next.publish, next.publish_allowed);
}

/* Apart from the loop, because a large journal takes a minute. */
static void start_import(s64 now_us)
{
	store_flush(&store);
	next.import = now_us + IMPORT_RETRY_US;
	import_wanted = false;
	importer = fork();
	if (!importer) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		_exit(!import_journal(recording ? store.load : 0, now_us));
	}
	import = importer < 0 ? IMPORT_FAILED : IMPORT_RUNNING;
}

static void save_and_publish(s64 now_us)
{
	memory_save(&feed);
	memory_hold_verdict(&feed);
	publish(false);
	/* However large the host, a storm leaves most of the time to recording. */
	next.publish_allowed = now_us + 10 * (now().uptime_us - now_us);
	next.publish = now_us + PUBLISH_EVERY_US;
}

/* Returns when there is next something to do. */
static s64 do_chores(struct linkmon_time at)
{
	s64 now_us = at.uptime_us,
	    wake_us = now_us < next.hooks_allowed ? next.hooks_allowed : hooks_run(now_us);
	bool written = store_flush(&store);

	if ((import_wanted && import != IMPORT_RUNNING) ||
	    (import == IMPORT_FAILED && now_us >= next.import))
		start_import(now_us);
	if (recording && surveyor.lines < 0 && now_us >= next.surveyor_allowed) {
		surveyor_start(&surveyor);
		next.surveyor_allowed = now_us + PUBLISH_EVERY_US;
	}
	if (now_us >= next.publish)
		save_and_publish(now_us);
	publish_store_is_complete(written && import == IMPORT_DONE &&
				  (feed.signal < 0 || feed.in_step));
	if (store.unsynced && now_us >= next.sync_allowed) {
		store_sync(&store);
		next.sync_allowed = now_us + SYNC_REST_US;
	}
	if (recording && feed.in_step && now_us >= next.alive) {
		store_say_alive(&store, at);
		next.alive = now_us + LINKMON_MINUTE;
	}
	if (now_us >= next.expire) {
		store_expire(at.utc_us);
		next.expire = now_us + LINKMON_DAY;
	}

	if (store.unsynced)
		wake_us = min(wake_us, next.sync_allowed);
	if (feed.signal < 0 || !written || !memory_is_restored())
		wake_us = min(wake_us, now_us + RETRY_US);
	return min(wake_us, next.publish);
}

static void reap(void)
{
	int status;
	pid_t pid;

	while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
		if (pid == importer && import == IMPORT_RUNNING)
			import = status ? IMPORT_FAILED : IMPORT_DONE;
		hooks_reap(pid, status);
	}
}

/* Returns false when it is time to stop. */
static bool sleep_until(s64 wake_us, int signals)
{
	struct pollfd files[] = { { signals, POLLIN },
				  { feed.signal, POLLPRI },
				  { surveyor.lines, POLLIN } };
	struct signalfd_siginfo signal;
	s64 soon_us;

	poll(files, 1, FEED_REST_MS);
	poll(files, ARRAY_SIZE(files), max(linkmon_to_ms(wake_us - now().uptime_us), 0) + 1);
	soon_us = now().uptime_us + PUBLISH_DELAY_US;
	if (files[1].revents || (feed.signal < 0 && !access(MODULE_DIR, F_OK)))
		next.publish = min(next.publish, max(soon_us, next.publish_allowed));
	while (read(signals, &signal, sizeof(signal)) > 0)
		if (signal.ssi_signo == SIGTERM || signal.ssi_signo == SIGINT)
			return false;
	reap();
	return true;
}

static int catch_signals(void)
{
	static const int caught[] = { SIGTERM, SIGINT, SIGHUP, SIGCHLD, SIGPIPE };
	sigset_t set = signals_block(caught, ARRAY_SIZE(caught));

	return signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* These records are stored, so the next start will not take them for news. */
static void run_last_hooks(void)
{
	s64 deadline_us = now().uptime_us + LAST_HOOKS_US;

	while (hooks_are_busy() && now().uptime_us < deadline_us) {
		hooks_run(now().uptime_us);
		poll(NULL, 0, FEED_REST_MS);
		reap();
	}
	hooks_stop();
}

/* sd_notify(), without the five libraries that every command would then load. */
static void tell_systemd_ready(void)
{
	struct sockaddr_un address = { AF_UNIX };
	ssize_t length =
		strscpy(address.sun_path, getenv("NOTIFY_SOCKET") ?: "", sizeof(address.sun_path));
	int fd __closed = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);

	if (address.sun_path[0] == '@')
		address.sun_path[0] = '\0';
	if (length > 0)
		sendto(fd, "READY=1", strlen("READY=1"), 0, (struct sockaddr *)&address,
		       offsetof(struct sockaddr_un, sun_path) + length);
}

int run_serve(void)
{
	int signals __closed = catch_signals();
	s64 wake_us;
	bool saved;

	if (geteuid())
		die("the service needs root");
	/* They are blocked by now, so nothing but SIGKILL could stop us. */
	if (signals < 0)
		die("cannot wait for signals: %m");
	umask(022);
	publish_claim_service();
	/* By then the clock has been set. */
	next.expire = now().uptime_us + LINKMON_HOUR;
	store_open(&store, STORE_CURRENT);
	record();
	wake_us = do_chores(now());
	tell_systemd_ready();

	while (sleep_until(wake_us, signals)) {
		record();
		wake_us = do_chores(now());
	}

	record();
	saved = memory_save(&feed);
	memory_hold_verdict(&feed);
	stop_recording();
	store_flush(&store);
	store_sync(&store);
	publish(true);
	run_last_hooks();
	/* Failure keeps the module loaded, and with it what could not be written. */
	return saved && !store.pending.length ? EXIT_SUCCESS : EXIT_FAILURE;
}
