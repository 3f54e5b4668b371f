// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>

#include "userspace.h"

int seq_buf_printf(struct seq_buf *out, const char *format, ...)
{
	va_list arguments;

	if (out->len < out->size) {
		va_start(arguments, format);
		out->len +=
			vsnprintf(out->buffer + out->len, out->size - out->len, format, arguments);
		va_end(arguments);
	}
	if (out->len < out->size)
		return 0;
	out->len = out->size + 1;
	return -1;
}

ssize_t strscpy(char *to, const char *from, size_t size)
{
	size_t length = strnlen(from, size - 1);

	memcpy(to, from, length);
	to[length] = '\0';
	return from[length] ? -E2BIG : (ssize_t)length;
}

void time64_to_tm(s64 seconds, int offset, struct tm *result)
{
	time_t time = seconds + offset;

	gmtime_r(&time, result);
}

int kstrtoll(const char *text, unsigned int base, s64 *value)
{
	char *end;

	errno = 0;
	*value = strtoll(text, &end, base);
	return end == text || *end ? -EINVAL : -errno;
}

int kstrtoull(const char *text, unsigned int base, u64 *value)
{
	char *end;

	errno = 0;
	*value = strtoull(text, &end, base);
	return end == text || *end || *text == '-' ? -EINVAL : -errno;
}
