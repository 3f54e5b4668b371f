// SPDX-License-Identifier: GPL-2.0
/*
 * Each program runs once at a time, so that it sees verdicts in order. While it is busy, a port's
 * newer record takes the place of the one that waits. So a storm is bounded, and the last counts.
 */
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/programs.h"
#include "core/base/budget.h"
#include "service/hooks.h"

#define HOOKS "/etc/ib-linkmon/hooks.d/*"
#define RUN_COST_US LINKMON_SEC(2)
#define RUN_BURST 30
#define LONGEST_RUN_US LINKMON_MINUTE

/* What the service finds when it starts is history, and no news. */
#define OLDEST_NEWS_US LINKMON_MINUTE

struct call {
	char *port;
	int event;
	struct text record;
	unsigned int merged;
};

struct hook {
	char *path;
	bool usable;
	bool complained;
	struct call *calls;
	size_t call_count;
	struct linkmon_budget budget;
	pid_t pid;
	s64 deadline_us;
};

static struct hook *hooks;
static size_t hook_count;
static bool scanned;

#define for_each_hook(hook) for (typeof(hooks) hook = hooks; hook != hooks + hook_count; hook++)

static bool is_leftover(const char *path)
{
	return !fnmatch("*~", path, 0) || !fnmatch("*.dpkg-*", path, 0) ||
	       !fnmatch("*.rpm*", path, 0);
}

static void complain(struct hook *hook, const char *what)
{
	if (!hook->complained)
		note("the hook %s %s", hook->path, what);
	hook->complained = true;
}

static void consider(const char *path)
{
	struct hook *found = NULL;
	struct stat file;

	if (is_leftover(path) || stat(path, &file) || !S_ISREG(file.st_mode) ||
	    !(file.st_mode & 0100))
		return;
	for_each_hook(hook)
		if (!strcmp(hook->path, path))
			found = hook;
	if (!found) {
		found = APPEND(hooks, hook_count);
		found->path = must(strdup(path));
	}
	found->usable = !file.st_uid && !(file.st_mode & 0022);
	if (!found->usable)
		complain(found, "is not run, because someone other than root can change it");
}

static void scan(void)
{
	glob_t found;

	for_each_hook(hook)
		hook->usable = false;
	if (glob(HOOKS, 0, NULL, &found))
		return;
	for (size_t i = 0; i < found.gl_pathc; i++)
		consider(found.gl_pathv[i]);
	globfree(&found);
}

static struct call take_call(struct hook *hook, size_t index)
{
	struct call call = hook->calls[index];

	memmove(hook->calls + index, hook->calls + index + 1,
		(--hook->call_count - index) * sizeof(call));
	return call;
}

static void queue(struct hook *hook, const struct line *line)
{
	struct call call = { .event = line->event };
	size_t i = 0;

	while (i < hook->call_count &&
	       (hook->calls[i].event != line->event || strcmp(hook->calls[i].port, line->port)))
		i++;
	if (i < hook->call_count) {
		call = take_call(hook, i);
		call.record.length = 0;
		call.merged++;
	} else {
		call.port = must(strdup(line->port));
	}
	line_add_to(&call.record, line);
	*APPEND(hook->calls, hook->call_count) = call;
}

void hooks_hear(const struct line *line, const struct standing *before,
		const struct standing *after)
{
	bool is_drop = line->event == LINKMON_EV_DOWN && line_number(line, "count", 1);
	bool is_verdict = line->event == LINKMON_EV_HEALTH &&
			  (after->verdict != before->verdict || !before->last_seq);

	if (!(is_drop || is_verdict) || now().uptime_us - line->at.uptime_us > OLDEST_NEWS_US)
		return;
	if (!scanned)
		scan();
	scanned = true;
	for_each_hook(hook)
		if (hook->usable)
			queue(hook, line);
}

/* Each part of the record is a variable of its own, and none passes through a shell. */
static char **environment_of(struct call *call)
{
	char **variables = NULL, *rest = call->record.bytes, *word;
	size_t count = 0;

	rest[call->record.length - 1] = '\0';
	*APPEND(variables, count) =
		printed("PATH=%s", getenv("PATH") ?: "/usr/sbin:/usr/bin:/sbin:/bin");
	*APPEND(variables, count) = printed("IB_LINKMON_RECORD=%s", rest);
	*APPEND(variables, count) = printed("IB_LINKMON_MERGED=%u", call->merged);
	*APPEND(variables, count) = printed("IB_LINKMON_TIME=%s", strsep(&rest, " "));
	*APPEND(variables, count) = printed("IB_LINKMON_PORT=%s", strsep(&rest, " "));
	*APPEND(variables, count) = printed("IB_LINKMON_EVENT=%s", strsep(&rest, " "));
	while ((word = strsep(&rest, " "))) {
		for (char *at = word; *at && *at != '='; at++)
			*at = toupper(*at);
		*APPEND(variables, count) = printed("IB_LINKMON_%s", word);
	}
	*APPEND(variables, count) = NULL;
	return variables;
}

static void release_call(struct call *call)
{
	free(call->port);
	text_clear(&call->record);
}

static void start_next(struct hook *hook, s64 now_us)
{
	struct call call = take_call(hook, 0);
	char **environment __freed = environment_of(&call);
	pid_t pid = program_start(
		&(struct program){ ARGUMENTS(hook->path), environment, .own_session = true });

	if (pid < 0) {
		char *what __freed = printed("does not start: %s", strerror(-pid));

		complain(hook, what);
	}
	hook->pid = max(pid, 0);
	hook->deadline_us = now_us + LONGEST_RUN_US;
	for (char **variable = environment; *variable; variable++)
		free(*variable);
	release_call(&call);
}

/* Returns when to call it again, unless a record or the end of a program comes first. */
s64 hooks_run(s64 now_us)
{
	s64 next_us = LINKMON_NEVER;

	scanned = false;
	for_each_hook(hook) {
		if (hook->pid && now_us >= hook->deadline_us) {
			complain(hook, "ran for a minute, and was killed");
			kill(-hook->pid, SIGKILL);
			hook->pid = 0;
		}
		if (!hook->pid && hook->call_count &&
		    linkmon_budget_take(&hook->budget, RUN_COST_US, RUN_BURST, now_us))
			start_next(hook, now_us);
		if (hook->pid)
			next_us = min(next_us, hook->deadline_us);
		else if (hook->call_count)
			next_us = min(next_us, now_us + RUN_COST_US);
	}
	return next_us;
}

void hooks_reap(pid_t pid, int status)
{
	for_each_hook(hook) {
		if (hook->pid != pid)
			continue;
		hook->pid = 0;
		if (status)
			complain(hook, "failed");
		else
			hook->complained = false;
	}
}

bool hooks_are_busy(void)
{
	for_each_hook(hook)
		if (hook->pid || hook->call_count)
			return true;
	return false;
}

void hooks_stop(void)
{
	for_each_hook(hook)
		if (hook->pid)
			kill(-hook->pid, SIGTERM);
}
