// SPDX-License-Identifier: GPL-2.0
/*
 * Follows a file with poll(), and prints each line after the uptime at which it came.
 * With no file it is a hook, and does the same with its record.
 */
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void stamp(const char *line, const char *end)
{
	struct timespec now;

	clock_gettime(CLOCK_BOOTTIME, &now);
	printf("%ld.%06ld %s%s", now.tv_sec, now.tv_nsec / 1000, line, end);
}

int main(int count, char **arguments)
{
	struct pollfd events = { .events = POLLIN };
	char line[1024];
	FILE *lines;

	if (count == 1) {
		stamp(getenv("IB_LINKMON_RECORD"), "\n");
		return 0;
	}
	events.fd = open(arguments[1], O_RDONLY | O_NONBLOCK);
	lines = fdopen(events.fd, "r");
	while (lines && poll(&events, 1, -1) > 0 && events.revents & POLLIN) {
		clearerr(lines);
		while (fgets(line, sizeof(line), lines))
			stamp(line, "");
		fflush(stdout);
	}
	return 1;
}
