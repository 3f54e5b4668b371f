// SPDX-License-Identifier: GPL-2.0
#include "base/programs.h"
#include "past/job.h"

#define SACCT \
	"sacct", "--allocations", "--duplicates", "--noheader", "--parsable2", "--format=Start,End"

/* Lines of "START|END", one for each run. NULL if no source knows the job. */
static char *ask_slurm(const char *job)
{
	/* Without an accounting database, the controller knows recent jobs, and its log older ones. */
	const char *const *sources[] = {
		ARGUMENTS(SACCT, "--jobs", job),
		ARGUMENTS("squeue", "--states=all", "--noheader", "--format=%S|%e", "--jobs", job),
		ARGUMENTS(SACCT, "--completion", "--jobs", job),
	};

	setenv("SLURM_TIME_FORMAT", "%s", true);
	for (int i = 0; i < ARRAY_SIZE(sources); i++) {
		struct text answer = {};
		int code = program_output(sources[i], &answer);

		if (code < 0 && !i)
			die("--job needs Slurm's sacct, which does not start: %s", strerror(-code));
		if (!code && strchr(answer.bytes, '|'))
			return answer.bytes;
		text_clear(&answer);
	}
	return NULL;
}

/* From its first start to its last end, for one that was requeued or is an array. */
struct interval job_interval(const char *typed)
{
	const char *word = typed + strspn(typed, " ");
	char *job __freed = printed("%.*s", (int)strcspn(word, " \r\n"), word);
	struct interval whole = { LINKMON_NEVER, 0 }, run;
	char *answer __freed = NULL, *rest, *end;
	s64 now_us = now().utc_us;

	if (!isdigit((u8)*job) || job[strspn(job, "0123456789_+.")])
		misuse("'%s' is not a job's number", typed);
	answer = ask_slurm(job);
	if (!answer)
		die("Slurm does not know job %s; give its times with --since and --until", job);
	for (rest = answer; (end = strsep(&rest, "\n"));) {
		const char *start = strsep(&end, "|");
		char *fault __freed = end ? interval_parse(&run, start, end, now_us) : NULL;

		/* For a job that waits, squeue gives the start that it expects. */
		if (end && !fault && run.since_us <= now_us)
			whole = (struct interval){ min(whole.since_us, run.since_us),
						   max(whole.until_us, run.until_us) };
	}
	if (!whole.until_us)
		die("job %s has not started", job);
	return whole;
}
