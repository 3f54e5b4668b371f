// SPDX-License-Identifier: GPL-2.0
/* Follows the events file with poll(), and prints each line after the uptime at which it came. */
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <time.h>

int main(int count, char **arguments)
{
	struct pollfd events = { .fd = open(arguments[1], O_RDONLY), .events = POLLIN };
	FILE *lines = fdopen(events.fd, "r");
	struct timespec now;
	char line[1024];

	while (lines && poll(&events, 1, -1) > 0) {
		clearerr(lines);
		while (fgets(line, sizeof(line), lines)) {
			clock_gettime(CLOCK_BOOTTIME, &now);
			printf("%ld.%06ld %s", now.tv_sec, now.tv_nsec / 1000, line);
		}
		fflush(stdout);
	}
	return 1;
}
