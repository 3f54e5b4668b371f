// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/stat.h>

#include "base/system.h"

#define READ_SIZE 65536

/* A Nagios check says 3 for its own misuse or failure. */
int failure_code = EXIT_FAILURE;
int misuse_code = EXIT_MISUSE;

__printf(1, 0) static char *printed_list(const char *format, va_list arguments)
{
	char *text;

	return must(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

#define FORMATTED(format)                               \
	({                                              \
		va_list arguments;                      \
		char *text;                             \
		va_start(arguments, format);            \
		text = printed_list(format, arguments); \
		va_end(arguments);                      \
		text;                                   \
	})

void note(const char *format, ...)
{
	char *message __freed = FORMATTED(format);

	fflush(stdout);
	fprintf(stderr, "ib-linkmon: %s\n", printable(message));
}

void die(const char *format, ...)
{
	note("%s", FORMATTED(format));
	exit(failure_code);
}

void misuse(const char *format, ...)
{
	note("%s; see ib-linkmon --help", FORMATTED(format));
	exit(misuse_code);
}

bool succeeded(struct trouble *trouble, int error, const char *verb, const char *what)
{
	if (error && !trouble->reported)
		note("cannot %s %s: %s; will keep trying", verb, what, strerror(-error));
	trouble->reported = error;
	return !error;
}

void *must(void *allocation)
{
	if (allocation)
		return allocation;
	fputs("ib-linkmon: out of memory\n", stderr);
	exit(EXIT_FAILURE);
}

/* The room is always the next power of two, so it need not be kept. */
void *grow(void *array, size_t *count, size_t size)
{
	char **elements = array;

	if (!(*count & (*count - 1)))
		*elements = must(reallocarray(*elements, *count ? 2 * *count : 1, size));
	return memset(*elements + (*count)++ * size, 0, size);
}

char *printed(const char *format, ...)
{
	return FORMATTED(format);
}

/* In place. What is left cannot drive a terminal, end a line or break JSON's encoding. */
char *printable(char *outside_text)
{
	for (char *at = outside_text; *at; at++)
		if (*at < ' ' || *at > '~')
			*at = '?';
	return outside_text;
}

static char *make_room(struct text *text, size_t more)
{
	if (text->length + more >= text->room) {
		text->room = max(2 * text->room, text->length + more + 1);
		text->bytes = must(realloc(text->bytes, text->room));
	}
	return text->bytes + text->length;
}

void text_add(struct text *text, const char *bytes, size_t length)
{
	memcpy(make_room(text, length), bytes ?: "", length);
	text->length += length;
	text->bytes[text->length] = '\0';
}

void text_printf(struct text *text, const char *format, ...)
{
	char *more __freed = FORMATTED(format);

	text_add(text, more, strlen(more));
}

/* Moves the whole lines, and leaves the rest. */
void text_take_lines(struct text *from, struct text *into)
{
	const char *newline = from->length ? memrchr(from->bytes, '\n', from->length) : NULL;
	size_t length = newline ? newline + 1 - from->bytes : 0;

	if (!length)
		return;
	text_add(into, from->bytes, length);
	from->length -= length;
	memmove(from->bytes, from->bytes + length, from->length);
}

void text_clear(struct text *text)
{
	free(text->bytes);
	*text = (struct text){};
}

int read_all(int fd, struct text *into)
{
	ssize_t got;

	do {
		char *end = make_room(into, READ_SIZE / 2);

		got = read(fd, end, into->room - into->length - 1);
		into->length += max(got, 0);
		into->bytes[into->length] = '\0';
	} while (got > 0);
	return got < 0 ? -errno : 0;
}

/* Adds to @into. It does not wait for a FIFO that stands where a file should. */
int read_file(const char *path, struct text *into)
{
	int fd __closed = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	return fd < 0 ? -errno : read_all(fd, into);
}

/* In one write, as a parameter needs it. */
int write_file(const char *path, const char *bytes)
{
	int fd __closed = open(path, O_WRONLY | O_CLOEXEC);

	return fd < 0 || write(fd, bytes, strlen(bytes)) < 0 ? -errno : 0;
}

static int fill(int fd, const struct text *text, mode_t mode, bool durably)
{
	ssize_t written = write(fd, text->bytes, text->length);

	if (written >= 0 && written < text->length)
		return -ENOSPC;
	return written < 0 || fchmod(fd, mode) || (durably && fsync(fd)) ? -errno : 0;
}

static int sync_directory_of(char *path)
{
	int fd __closed = open(dirname(path), O_RDONLY | O_CLOEXEC);

	return fd < 0 || fsync(fd) ? -errno : 0;
}

/* A reader sees all of it or none, and so does a crash if it is done @durably. */
int replace_file(const char *path, const struct text *text, mode_t mode, bool durably)
{
	char *draft __freed = printed("%s.XXXXXX", path);
	sigset_t all, before;
	int fd __closed = -1;
	int error;

	/* A signal now would leave the draft behind. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	fd = mkostemp(draft, O_CLOEXEC);
	error = fd < 0 ? -errno : fill(fd, text, mode, durably);
	if (!error && rename(draft, path))
		error = -errno;
	if (error && fd >= 0)
		unlink(draft);
	sigprocmask(SIG_SETMASK, &before, NULL);
	return error ?: durably ? sync_directory_of(draft) : 0;
}

int make_directory(const char *path)
{
	return mkdir(path, 0755) && errno != EEXIST ? -errno : 0;
}

/* Of a short file, as sysfs has them. NULL if it cannot be read. */
char *first_line_of(const char *path_format, ...)
{
	char *path __freed = FORMATTED(path_format);
	int fd __closed = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	char bytes[4097];
	ssize_t got = fd < 0 ? -1 : read(fd, bytes, sizeof(bytes) - 1);

	if (got < 0)
		return NULL;
	bytes[got] = '\0';
	return must(strndup(bytes, strcspn(bytes, "\r\n")));
}

/* They let the service do more, so any value that is not a plain yes turns one off. */
bool setting_is_on(const char *variable)
{
	char *word __freed = printed(" %s ", getenv(variable) ?: "yes");

	return strcasestr(" yes y true on 1 ", word);
}

static s64 clock_us(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return LINKMON_SEC(time.tv_sec) + time.tv_nsec / 1000;
}

/* By the module's two clocks. */
struct linkmon_time now(void)
{
	return (struct linkmon_time){ clock_us(CLOCK_BOOTTIME), clock_us(CLOCK_REALTIME) };
}
