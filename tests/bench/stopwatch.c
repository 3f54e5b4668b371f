// SPDX-License-Identifier: GPL-2.0
/*
 * Prints a command's median time in microseconds, from fork to exit, with its
 * output discarded. It runs up to 31 times, and no more once 3 seconds have gone.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MOST_RUNS 31
#define ENOUGH_US 3000000

static long now_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static int by_value(const void *a, const void *b)
{
	return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

int main(int argc, char **argv)
{
	int null = open("/dev/null", O_WRONLY), runs, status;
	long us[MOST_RUNS], began = now_us();

	for (runs = 0; runs < MOST_RUNS && (!runs || now_us() - began < ENOUGH_US); runs++) {
		us[runs] = now_us();
		if (!fork()) {
			dup2(null, STDOUT_FILENO);
			dup2(null, STDERR_FILENO);
			execvp(argv[1], argv + 1);
			_exit(127);
		}
		if (wait(&status) < 0 || status) {
			fprintf(stderr, "stopwatch: %s failed with status %#x\n", argv[1], status);
			return 1;
		}
		us[runs] = now_us() - us[runs];
	}
	qsort(us, runs, sizeof(*us), by_value);
	printf("%ld\n", us[runs / 2]);
	return 0;
}
