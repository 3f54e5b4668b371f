// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <sys/stat.h>

#include "base/module.h"
#include "service/publish.h"

static int service_fd;

/* Debian's and Ubuntu's node_exporter, and then its own documentation's. */
static const char *textfile_directory(void)
{
	static const char *const usual[] = { "/var/lib/prometheus/node-exporter",
					     "/var/lib/node_exporter/textfile_collector" };
	const char *named = getenv("TEXTFILE_DIR");

	if (named)
		return *named ? named : NULL;
	for (int i = 0; i < ARRAY_SIZE(usual); i++)
		if (!access(usual[i], F_OK))
			return usual[i];
	return NULL;
}

static void publish_metrics(bool stopping)
{
	const char *directory = textfile_directory();
	struct text metrics __cleared = {};
	static struct trouble trouble;
	char *path __freed = NULL;

	if (!directory)
		return;
	path = printed("%s/ib_linkmon.prom", directory);
	module_metrics(&metrics, stopping);
	succeeded(&trouble, replace_file(path, &metrics, 0644, false), "write", path);
}

/* No copy is better than an old one. */
static int publish_copy(const char *name, bool stopping)
{
	char *own __freed = printed(DEBUGFS_DIR "/%s", name);
	char *copy __freed = printed(RUN_DIR "/%s", name);
	struct text text __cleared = {};
	bool has_text = !stopping && !read_file(own, &text);
	int error = has_text ? replace_file(copy, &text, 0644, false) : 0;

	if (error || !has_text)
		unlink(copy);
	return error;
}

void publish(bool stopping)
{
	static const char *const names[] = { "summary", "health", "status", "phy" };
	static struct trouble trouble;
	int error = 0;

	if (stopping)
		unlink(PEERS_FILE);
	publish_metrics(stopping);
	for (int i = 0; i < ARRAY_SIZE(names); i++)
		error = publish_copy(names[i], stopping) ?: error;
	succeeded(&trouble, error, "write to", RUN_DIR);
}

/* The descriptor stays open for as long as we run. Only root can open the file meanwhile. */
static int lock_new_file(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);

	if (fd < 0)
		die("cannot write %s: %m", path);
	if (lockf(fd, F_TLOCK, 0))
		die("the service is already running");
	return fd;
}

/* Whoever can read a file can lock it. So users get to see ours only once it is locked. */
void publish_claim_service(void)
{
	make_directory(RUN_DIR);
	lock_new_file(RUN_DIR "/lock");
	unlink(SERVICE_FILE ".new");
	service_fd = lock_new_file(SERVICE_FILE ".new");
	if (rename(SERVICE_FILE ".new", SERVICE_FILE) || fchmod(service_fd, 0644))
		die("cannot write %s: %m", SERVICE_FILE);
}

void publish_store_is_complete(bool complete)
{
	static bool said;

	if (complete != said && !ftruncate(service_fd, complete))
		said = complete;
}
