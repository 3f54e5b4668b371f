// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <poll.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#include "past/feed.h"
#include "past/follow.h"
#include "past/store_files.h"

#define AWAIT_MODULE_MS 100

/*
 * Root takes the module's records from the module, so that they come with or without the service.
 * Other users take them from the store, which is where the service's own lines are for everyone.
 */
struct follower {
	struct story *story;
	const struct listener *listener;
	s64 load;
	bool reads_the_module;
	struct feed feed;
	int changes; /* of the store's directory */
	int stored; /* its current file */
	s64 stored_load;
	struct text unread;
};

static void enter_load(struct follower *follower, s64 load)
{
	if (load != follower->load)
		story_clear(follower->story);
	follower->load = load;
}

static void take_from_module(struct follower *follower)
{
	if (feed_attach(&follower->feed))
		enter_load(follower, follower->feed.recorder.started.at.utc_us);
	feed_read(&follower->feed, follower->story, follower->listener);
}

static void take_stored_line(struct follower *follower, const struct line *line)
{
	if (line->event == LINE_STORE)
		follower->stored_load = line_time(line, "load");
	if (!follower->reads_the_module)
		enter_load(follower, follower->stored_load);
	else if (!line_is_the_survey_s(line) || follower->stored_load != follower->load)
		return;
	story_take_in_order(follower->story, line, follower->listener);
}

static void take_from_file(struct follower *follower)
{
	struct text whole __cleared = {};
	struct lines lines = {};

	if (follower->stored < 0 || read_all(follower->stored, &follower->unread) ||
	    !follower->unread.length)
		return;
	text_take_lines(&follower->unread, &whole);
	lines_parse(&lines, &whole);
	for_each_line(line, &lines)
		take_stored_line(follower, line);
	lines_clear(&lines);
}

static void take_from_store(struct follower *follower)
{
	char *path __freed = store_path(STORE_CURRENT);
	struct text events __cleared = {};
	struct stat open_file, named;
	bool replaced;

	/* Each time, because the service may not have made the directory before. */
	if (inotify_add_watch(follower->changes, store_dir, IN_MODIFY | IN_CREATE) < 0 &&
	    !follower->reads_the_module)
		die("cannot watch %s: %m", store_dir);
	read_all(follower->changes, &events);
	replaced = follower->stored < 0 ||
		   (!stat(path, &named) && !fstat(follower->stored, &open_file) &&
		    named.st_ino != open_file.st_ino);
	take_from_file(follower);
	if (replaced) {
		release_fd(&follower->stored);
		follower->stored = open(path, O_RDONLY | O_CLOEXEC);
		follower->unread.length = 0;
		take_from_file(follower);
	}
}

static void await_news(const struct follower *follower)
{
	struct pollfd files[] = { { STDOUT_FILENO },
				  { follower->feed.signal, POLLPRI },
				  { follower->changes, POLLIN } };
	bool awaits_a_load = follower->reads_the_module && follower->feed.signal < 0;

	if (fflush(stdout))
		die("cannot write the output: %m");
	poll(files, 1, FEED_REST_MS);
	poll(files, ARRAY_SIZE(files), awaits_a_load ? AWAIT_MODULE_MS : -1);
	/* Whoever read our output has gone. */
	if (files[0].revents)
		exit(EXIT_SUCCESS);
}

/* @story is that of @load so far. What the listener prints is flushed before each wait. */
void follow_news(struct story *story, s64 load, const struct listener *listener)
{
	struct follower follower = {
		.story = story,
		.listener = listener,
		.load = load,
		.reads_the_module = !access(DEBUGFS_DIR, X_OK) || errno != EACCES,
		.feed.signal = -1,
		.changes = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
		.stored = -1,
		.stored_load = load,
	};

	for (;;) {
		if (follower.reads_the_module)
			take_from_module(&follower);
		take_from_store(&follower);
		await_news(&follower);
	}
}
