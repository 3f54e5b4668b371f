// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include "base/module.h"
#include "base/programs.h"
#include "commands/commands.h"

#define OPEN_DIRECTORIES 16

static char *folder;

/* On a sick host many of these hang, and side by side they hang only once. */
struct helper {
	const char *name;
	pid_t pid;
	int output;
	bool never_signalled;
};

static struct helper *helpers;
static size_t helper_count;

static int create(const char *name)
{
	char *path __freed = printed("%s/%s", folder, name);

	return open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
}

/* Keeps whatever it prints, if it is installed. */
static void gather(const char *name, const char *const *arguments, bool never_signalled)
{
	char *path __freed = printed("%s/%s", folder, name);
	int output = create(name);
	pid_t pid = program_start(
		&(struct program){ arguments, NULL, output, output, never_signalled });

	if (pid > 0) {
		*APPEND(helpers, helper_count) =
			(struct helper){ arguments[0], pid, output, never_signalled };
	} else {
		release_fd(&output);
		unlink(path);
	}
}

static void gather_helpers(void)
{
	gather("history.txt", ARGUMENTS("/proc/self/exe", "history", "--since", "30d"), false);
	gather("why.txt", ARGUMENTS("/proc/self/exe", "why", "--since", "7d"), false);
	gather("status.txt", ARGUMENTS("/proc/self/exe", "status", "*"), false);
	gather("dmesg.txt", ARGUMENTS("dmesg"), false);
	gather("dkms.txt", ARGUMENTS("dkms", "status"), false);
	gather("ofed.txt", ARGUMENTS("ofed_info", "-s"), false);
	gather("rdma-link.txt", ARGUMENTS("rdma", "link"), false);
	gather("ibstat.txt", ARGUMENTS("ibstat"), false);
	if (access(DEBUGFS_DIR "/status", R_OK))
		return;

	/*
	 * mlxlink holds the adapter's hardware semaphore, and a signal would leave that locked. It gets
	 * no -m, and nor is ethtool -m run: reading a cable's module wipes its latched alarms.
	 */
	for_each_port(port, module_ports()) {
		char *name __freed = printed("mlxlink-%s-%u.txt", port->id.device, port->id.port);

		if (port_has(port, "virtual", "no") && port_has(port, "driver", "mlx5_core") &&
		    port_state(port))
			gather(name, ARGUMENTS("mlxlink", "-d", port->id.bus, "-c", "-e"), true);
	}
}

static size_t reap_helpers(void)
{
	size_t running = 0;
	int status;

	for (struct helper *helper = helpers; helper != helpers + helper_count; helper++) {
		if (helper->pid && waitpid(helper->pid, &status, WNOHANG) > 0) {
			helper->pid = 0;
			if (status)
				dprintf(helper->output, "[%s ended with status %d]\n", helper->name,
					program_exit_code(status));
		}
		running += !!helper->pid;
	}
	return running;
}

/* Returns false if someone wants us to stop. */
static bool await_helpers(const sigset_t *signals)
{
	int signal = SIGCHLD;

	alarm(PATIENCE_S);
	while (signal == SIGCHLD && reap_helpers())
		signal = sigwaitinfo(signals, NULL);
	alarm(0);
	for (struct helper *helper = helpers; helper != helpers + helper_count; helper++) {
		if (helper->pid && !helper->never_signalled)
			kill(helper->pid, SIGKILL);
		if (helper->pid)
			dprintf(helper->output, "[%s did not end within %d s, and was %s]\n",
				helper->name, PATIENCE_S,
				helper->never_signalled ? "left to run" : "killed");
	}
	return signal == SIGCHLD || signal == SIGALRM;
}

static void copy_to(int fd, const char *label, const char *path)
{
	static struct text text;

	text.length = 0;
	if (!read_file(path, &text))
		dprintf(fd, "%s%s%s", label, *label ? ":" : "", text.bytes);
}

/* tar would take the size of these files, which is zero, at its word. */
static int copy_debugfs(const char *path, const struct stat *status, int type, struct FTW *place)
{
	char *name __freed = printed("debugfs%s", path + strlen(DEBUGFS_DIR));
	char *directory __freed = printed("%s/%s", folder, name);
	int fd __closed = type == FTW_F ? create(name) : -1;

	if (type == FTW_D)
		mkdir(directory, 0700);
	else if (fd >= 0)
		copy_to(fd, "", path);
	return 0;
}

static int copy_setting(const char *path, const struct stat *status, int type, struct FTW *place)
{
	bool wanted = type == FTW_F && (strstr(path, "/parameters/") || strstr(path, "version"));
	int fd __closed = wanted ? create("module.txt") : -1;

	if (fd >= 0)
		copy_to(fd, path, path);
	return 0;
}

static void gather_files(const struct utsname *host)
{
	int versions __closed = create("versions.txt");

	dprintf(versions, "ib-linkmon %s\n%s %s %s %s %s\n%s", LINKMON_VERSION, host->sysname,
		host->nodename, host->release, host->version, host->machine,
		module_is_loaded() ? "" : "The module is not loaded.\n");
	copy_to(versions, "", "/etc/os-release");
	nftw(MODULE_DIR, copy_setting, OPEN_DIRECTORIES, FTW_PHYS);
	nftw(DEBUGFS_DIR, copy_debugfs, OPEN_DIRECTORIES, FTW_PHYS);
}

static bool pack(const char *scratch, const char *name, const char *archive)
{
	int fd __closed = open(archive, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	int code = fd < 0 ? -errno :
			    program_wait(program_start(&(struct program){
				    ARGUMENTS("tar", "-C", scratch, "-cz", "--", name),
				    .output = fd }));

	/* 1 says that a file grew meanwhile, as that of an mlxlink that is still running may. */
	if (code < 0 || code > 1)
		note("cannot write %s: %s", archive, code < 0 ? strerror(-code) : "tar failed");
	return code == 0 || code == 1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
	remove(path);
	return 0;
}

static char *name_of_report(struct utsname *host)
{
	char node[sizeof(host->nodename)];

	uname(host);
	linkmon_name_copy(node, sizeof(node), host->nodename);
	return printed("ib-linkmon-%s-%s", node, time_compact(now().utc_us).text);
}

int run_report(void)
{
	static const int awaited[] = { SIGCHLD, SIGALRM, SIGINT, SIGTERM, SIGHUP };
	struct utsname host;
	char *name __freed = name_of_report(&host);
	char *archive __freed = options.file ? printed("%s", options.file) :
					       printed("%s.tar.gz", name);
	char *scratch __freed = printed("%s/ib-linkmon.XXXXXX", getenv("TMPDIR") ?: "/tmp");
	char *path __freed = printed("%s:/usr/sbin:/sbin", getenv("PATH") ?: "/usr/bin:/bin");
	struct stat file;
	sigset_t signals;
	bool packed;

	if (!stat(archive, &file) && S_ISDIR(file.st_mode))
		misuse("%s is a directory; name a file in it", archive);
	if (geteuid())
		die("report needs root; use sudo");
	signals = signals_block(awaited, ARRAY_SIZE(awaited));
	setenv("PATH", path, true);
	if (!mkdtemp(scratch))
		die("cannot make %s: %m; set TMPDIR to a directory with room", scratch);
	folder = printed("%s/%s", scratch, name);
	mkdir(folder, 0700);

	gather_files(&host);
	gather_helpers();
	packed = await_helpers(&signals) && pack(scratch, name, archive);
	nftw(scratch, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
	if (packed)
		puts(archive);
	return !packed;
}
