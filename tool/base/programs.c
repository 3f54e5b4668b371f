// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "base/programs.h"

/* A worker that has been this long at one item gets a colleague for the rest. */
#define SLOW_ITEM_MS 200

static void redirect(posix_spawn_file_actions_t *actions, int from, int to)
{
	if (from < 0)
		posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
	else if (from)
		posix_spawn_file_actions_adddup2(actions, from, to);
}

/* Returns a negative errno if it does not start. No shell is involved. */
pid_t program_start(const struct program *program)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none, all;
	pid_t pid;
	int error;

	posix_spawn_file_actions_init(&actions);
	redirect(&actions, -1, STDIN_FILENO);
	redirect(&actions, program->output, STDOUT_FILENO);
	redirect(&actions, program->errors, STDERR_FILENO);

	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes,
				 POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
					 (program->own_session ? POSIX_SPAWN_SETSID : 0));

	error = posix_spawnp(&pid, program->arguments[0], &actions, &attributes,
			     (char *const *)program->arguments, program->environment ?: environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return error ? -error : pid;
}

/* As a shell gives it. */
int program_exit_code(int wait_status)
{
	return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

/* So that they can be waited for. */
sigset_t signals_block(const int *signals, size_t count)
{
	sigset_t set;

	sigemptyset(&set);
	while (count--)
		sigaddset(&set, signals[count]);
	sigprocmask(SIG_BLOCK, &set, NULL);
	return set;
}

/* Its exit code, or a negative errno. */
int program_wait(pid_t pid)
{
	int status;

	if (pid < 0)
		return pid;
	if (waitpid(pid, &status, 0) < 0)
		return -errno;
	return program_exit_code(status);
}

int program_output(const char *const *arguments, struct text *into)
{
	int ends[2];
	pid_t pid;

	if (pipe2(ends, O_CLOEXEC))
		return -errno;
	pid = program_start(&(struct program){ arguments, .output = ends[1], .errors = -1 });
	close(ends[1]);
	read_all(ends[0], into);
	close(ends[0]);
	return program_wait(pid);
}

/* Zeroed, and where run_apart()'s work leaves its results. */
void *shared_memory(size_t count, size_t size)
{
	void *memory = mmap(NULL, count * size + 1, PROT_READ | PROT_WRITE,
			    MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	return must(memory == MAP_FAILED ? NULL : memory);
}

struct crew {
	size_t count;
	size_t taken;
	size_t done;
	void (*work)(size_t index, void *context);
	void *context;
};

static __noreturn void work_through(struct crew *crew, int finish)
{
	int nowhere = open("/dev/null", O_WRONLY);
	size_t index;

	/* A worker that hangs must not hold open a pipe that someone reads to its end. */
	dup2(nowhere, STDOUT_FILENO);
	dup2(nowhere, STDERR_FILENO);
	while ((index = __atomic_fetch_add(&crew->taken, 1, __ATOMIC_SEQ_CST)) < crew->count) {
		crew->work(index, crew->context);
		if (__atomic_add_fetch(&crew->done, 1, __ATOMIC_SEQ_CST) == crew->count)
			exit(write(finish, "", 1) < 0);
	}
	exit(0);
}

/*
 * Calls @work for each index, in other processes, because a call into hung firmware cannot be
 * interrupted. Returns when all are done, or PATIENCE_S after the last was begun.
 */
void run_apart(size_t count, void (*work)(size_t index, void *context), void *context)
{
	struct crew *crew = shared_memory(1, sizeof(*crew));
	size_t worker_count = 0, taken = 0;
	pid_t *workers __freed = NULL;
	int ends[2], idle_ms = 0;

	*crew = (struct crew){ .count = count, .work = work, .context = context };
	if (pipe2(ends, O_CLOEXEC))
		die("cannot make a pipe: %m");
	fflush(stdout);

	while (count && idle_ms < PATIENCE_S * 1000) {
		size_t before = taken;

		taken = __atomic_load_n(&crew->taken, __ATOMIC_SEQ_CST);
		idle_ms = taken == before ? idle_ms + SLOW_ITEM_MS : 0;
		if (taken == before && taken < count) {
			pid_t pid = fork();

			if (pid < 0)
				die("cannot start a process: %m");
			if (!pid)
				work_through(crew, ends[1]);
			*APPEND(workers, worker_count) = pid;
		}
		if (poll(&(struct pollfd){ ends[0], POLLIN }, 1, SLOW_ITEM_MS) > 0)
			break;
	}
	while (worker_count && __atomic_load_n(&crew->done, __ATOMIC_SEQ_CST) < count)
		kill(workers[--worker_count], SIGKILL);
	close(ends[0]);
	close(ends[1]);
}
