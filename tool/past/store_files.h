/* SPDX-License-Identifier: GPL-2.0 */
/* Where the store's files are, and what their names say. */
#ifndef TOOL_STORE_FILES_H
#define TOOL_STORE_FILES_H

#include "base/times.h"

#define STORE_FORMAT 1
#define STORE_CURRENT "current.log"
#define STORE_ALIVE "alive"

/* A closed file. Its name has the times that it covers, so a reader opens only those it needs. */
struct store_file {
	char *path;
	struct interval covers;
};

struct store_files {
	struct store_file *each; /* the oldest first */
	size_t count;
};

extern const char *store_dir;

char *store_path(const char *name);
struct store_files store_files_list(void);
void store_files_clear(struct store_files *files);
int store_files_add(const char *path, struct interval covers);
void store_files_trim(s64 most_bytes, s64 oldest_utc_us);

#endif
