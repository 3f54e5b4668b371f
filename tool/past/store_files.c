// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <sys/stat.h>

#include "past/store_files.h"

const char *store_dir = "/var/log/ib-linkmon";

char *store_path(const char *name)
{
	return printed("%s/%s", store_dir, name);
}

/* A large store has 2,000 names, and strptime() with timegm() would take longer than the query. */
static const char *parse_stamp(const char *at, s64 *us)
{
	static struct tm date;
	static s64 date_s, known_day = -1;
	char *end;
	s64 day = strtoll(at, &end, 10), clock;

	if (end != at + 8 || *end != 'T')
		return NULL;
	clock = strtoll(end + 1, &end, 10);
	if (end != at + 15 || !str_has_prefix(end, "Z_"))
		return NULL;
	if (day != known_day) {
		date = (struct tm){ .tm_year = day / 10000 - 1900,
				    .tm_mon = day / 100 % 100 - 1,
				    .tm_mday = day % 100 };
		date_s = timegm(&date);
		known_day = day;
	}
	*us = LINKMON_SEC(date_s + clock / 10000 * 3600 + clock / 100 % 100 * 60 + clock % 100);
	return end + strlen("Z_");
}

/* FROM_UNTIL_N.log, and nothing that an editor or a compressor has made of it. */
static bool parse_name(const char *at, struct interval *covers)
{
	at = parse_stamp(at, &covers->since_us);
	at = at ? parse_stamp(at, &covers->until_us) : NULL;
	if (!at)
		return false;
	covers->until_us += USEC_PER_SEC - 1;
	return !strcmp(at + strspn(at, "0123456789"), ".log");
}

static int by_age(const void *left, const void *right)
{
	const struct store_file *a = left, *b = right;

	if (a->covers.until_us != b->covers.until_us)
		return a->covers.until_us < b->covers.until_us ? -1 : 1;
	return strverscmp(a->path, b->path);
}

struct store_files store_files_list(void)
{
	DIR *directory = opendir(store_dir);
	struct store_files files = {};
	const struct dirent *entry;
	struct interval covers;

	if (!directory)
		return files;
	while ((entry = readdir(directory)))
		if (parse_name(entry->d_name, &covers))
			*APPEND(files.each, files.count) =
				(struct store_file){ store_path(entry->d_name), covers };
	closedir(directory);
	if (files.count)
		qsort(files.each, files.count, sizeof(*files.each), by_age);
	return files;
}

void store_files_clear(struct store_files *files)
{
	for (size_t i = 0; i < files->count; i++)
		free(files->each[i].path);
	free(files->each);
}

/* Closes the file at @path. Unlike rename(), link() never replaces another. */
int store_files_add(const char *path, struct interval covers)
{
	for (unsigned int number = 1;; number++) {
		char *closed __freed = printed("%s/%s_%s_%u.log", store_dir,
					       time_compact(covers.since_us).text,
					       time_compact(covers.until_us).text, number);

		if (!link(path, closed))
			return unlink(path) ? -errno : 0;
		if (errno != EEXIST)
			return -errno;
	}
}

/* The oldest go first. */
void store_files_trim(s64 most_bytes, s64 oldest_utc_us)
{
	struct store_files files = store_files_list();
	struct stat status;

	for (size_t i = files.count; i--;) {
		if (!stat(files.each[i].path, &status))
			most_bytes -= status.st_size;
		if (most_bytes < 0 || files.each[i].covers.until_us < oldest_utc_us)
			unlink(files.each[i].path);
	}
	store_files_clear(&files);
}
