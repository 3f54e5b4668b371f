/* SPDX-License-Identifier: GPL-2.0 */
/* Messages, memory, text and files. */
#ifndef TOOL_SYSTEM_H
#define TOOL_SYSTEM_H

#include <stdlib.h>
#include <unistd.h>

#include "core/base/clock.h"

#define MODULE_DIR "/sys/module/ib_linkmon"
#define DEBUGFS_DIR "/sys/kernel/debug/ib_linkmon"
#define RUN_DIR "/run/ib-linkmon"
#define STATE_DIR "/var/lib/ib-linkmon"

#define EXIT_MISUSE 2

/* Released when the variable goes out of scope. */
#define __freed __attribute__((__cleanup__(release_pointer)))
#define __closed __attribute__((__cleanup__(release_fd)))
#define __cleared __attribute__((__cleanup__(text_clear)))

/* Lengthens @array by one zeroed element, and gives its address. */
#define APPEND(array, count) ((typeof(array))grow(&(array), &(count), sizeof(*(array))))

/* Grows as needed. Once anything has been added, a NUL follows the bytes. */
struct text {
	char *bytes;
	size_t length;
	size_t room;
};

/* Trouble that is reported when it begins, and not again while it lasts. */
struct trouble {
	bool reported;
};

extern int failure_code, misuse_code;

__printf(1, 2) void note(const char *format, ...);
__printf(1, 2) __noreturn void die(const char *format, ...);
__printf(1, 2) __noreturn void misuse(const char *format, ...);
bool succeeded(struct trouble *trouble, int error, const char *verb, const char *what);

void *must(void *allocation);
void *grow(void *array, size_t *count, size_t size);
__printf(1, 2) char *printed(const char *format, ...);
char *printable(char *outside_text);

void text_add(struct text *text, const char *bytes, size_t length);
__printf(2, 3) void text_printf(struct text *text, const char *format, ...);
void text_take_lines(struct text *from, struct text *into);
void text_clear(struct text *text);

/* These return zero, or a negative errno. */
int read_all(int fd, struct text *into);
int read_file(const char *path, struct text *into);
int write_file(const char *path, const char *bytes);
int replace_file(const char *path, const struct text *text, mode_t mode, bool durably);
int make_directory(const char *path);

__printf(1, 2) char *first_line_of(const char *path_format, ...);
bool setting_is_on(const char *variable);
struct linkmon_time now(void);

static inline void release_pointer(void *pointer)
{
	free(*(void **)pointer);
}

static inline void release_fd(const int *fd)
{
	if (*fd >= 0)
		close(*fd);
}

#endif
