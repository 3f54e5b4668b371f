// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>

#include "past/feed.h"
#include "past/renames.h"

#define RECORDER_FILE MODULE_DIR "/recorder"

/* Reading it is also what makes poll() wait for the next record. */
static bool read_recorder_from(int fd, struct recorder *recorder)
{
	ssize_t got = pread(fd, recorder->text, sizeof(recorder->text), 0);

	if (got <= 0)
		return false;
	recorder->text[got - 1] = '\0';
	return line_parse(&recorder->started, recorder->text);
}

/* Returns false if the module is not loaded. */
bool recorder_read(struct recorder *recorder)
{
	int fd __closed = open(RECORDER_FILE, O_RDONLY | O_CLOEXEC);

	return fd >= 0 && read_recorder_from(fd, recorder);
}

/* Returns whether it has found a load to follow, having had none. */
bool feed_attach(struct feed *feed)
{
	int fd = feed->signal < 0 ? open(RECORDER_FILE, O_RDONLY | O_CLOEXEC) : -1;

	if (fd < 0 || !read_recorder_from(fd, &feed->recorder)) {
		release_fd(&fd);
		return false;
	}
	feed->signal = fd;
	feed->in_step = false;
	feed->place = 0;
	return true;
}

bool feed_still_loaded(const struct feed *feed)
{
	struct recorder present;

	return feed->signal >= 0 && recorder_read(&present) &&
	       present.started.at.utc_us == feed->recorder.started.at.utc_us;
}

static int read_events(struct feed *feed, struct text *into)
{
	int fd __closed = open(DEBUGFS_DIR "/events", O_RDONLY | O_CLOEXEC);
	int error = fd < 0 ? -errno : 0;
	struct recorder unused;

	/* After the open, which then is known to be of the same load. */
	if (!read_recorder_from(feed->signal, &unused))
		return -ENODEV;
	return error ?: lseek(fd, feed->place, SEEK_SET) < 0 ? -errno : read_all(fd, into);
}

/* A port's own history may reach further back than the stream that all of them share, or less far. */
static int catch_up(struct feed *feed, struct lines *events, struct story *story,
		    const struct listener *listener)
{
	struct lines lines __attribute__((__cleanup__(lines_clear))) = {};
	struct text histories __cleared = {};
	s64 told_us = 0;
	int error = renames_read_histories(&histories, NULL);

	if (!feed_still_loaded(feed))
		return -ENODEV;
	if (error)
		return error;

	lines_parse(&lines, &histories);
	for_each_line(line, events)
		*APPEND(lines.each, lines.count) = *line;
	lines_sort(&lines);
	/* So that the story knows again the lines that it has had under an older name. */
	for (size_t i = 0; i < story->count; i++)
		told_us = max(told_us, story->each[i]->last.uptime_us);
	renames_resolve(&lines, told_us);
	lines_keep_each_port_s_order(&lines);
	for_each_line(line, &lines)
		story_take_in_order(story, line, listener);
	return 0;
}

/* Takes what is new into @story. Returns -ENODEV, once, when the load has ended. */
int feed_read(struct feed *feed, struct story *story, const struct listener *listener)
{
	struct lines lines __attribute__((__cleanup__(lines_clear))) = {};
	struct text events __cleared = {};
	u64 place = feed->place;
	int error;

	if (feed->signal < 0)
		return -ENOENT;
	error = read_events(feed, &events);
	place += lines_parse(&lines, &events);
	for_each_line(line, &lines) {
		place += line->seq ? 1 : line_number(line, "records", 0);
		feed->in_step &= !!line->seq;
	}

	if (!error && !feed->in_step)
		error = catch_up(feed, &lines, story, listener);
	else if (!error)
		for_each_line(line, &lines)
			story_take_in_order(story, line, listener);

	if (!error) {
		feed->place = place;
		feed->in_step = true;
	} else if (error == -ENODEV) {
		close(feed->signal);
		feed->signal = -1;
	}
	return error;
}
