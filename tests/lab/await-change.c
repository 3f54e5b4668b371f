// SPDX-License-Identifier: GPL-2.0
/* Prints a sysfs file, and again each time that poll() says it has changed. */
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

int main(int count, char **arguments)
{
	struct pollfd file = { .fd = open(arguments[1], O_RDONLY), .events = POLLPRI };
	char text[4096];
	ssize_t length;

	do
		length = pread(file.fd, text, sizeof(text), 0);
	while (length > 0 && write(STDOUT_FILENO, text, length) == length &&
	       poll(&file, 1, -1) > 0);
	return 1;
}
