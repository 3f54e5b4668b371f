/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's names that module/core uses, on the C library. */
#ifndef LINKMON_USERSPACE_H
#define LINKMON_USERSPACE_H

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <net/if.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef int16_t s16;
typedef int32_t s32;
typedef unsigned long long u64;
typedef long long s64;

#define U8_MAX UINT8_MAX
#define U16_MAX UINT16_MAX
#define S16_MIN INT16_MIN
#define U32_MAX UINT32_MAX
#define U64_MAX ULLONG_MAX
#define S64_MAX LLONG_MAX
#define S64_MIN LLONG_MIN
#define USEC_PER_MSEC 1000L
#define USEC_PER_SEC 1000000L

enum {
	LOGLEVEL_ERR = 3,
	LOGLEVEL_WARNING,
	LOGLEVEL_NOTICE,
	LOGLEVEL_INFO,
	LOGLEVEL_DEBUG,
};

#undef static_assert
#define static_assert(condition) _Static_assert(condition, #condition)
#define __used __attribute__((__used__))
#define __noreturn __attribute__((__noreturn__))
#define __printf(format, first) __attribute__((__format__(__printf__, format, first)))
#define __stringify_1(text) #text
#define __stringify(text) __stringify_1(text)

#define ARRAY_SIZE(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define sizeof_field(type, field) sizeof(((type *)0)->field)
#define BIT(n) (1UL << (n))
#define __ffs(bits) __builtin_ctzl(bits)

/* As in the kernel, each argument is evaluated once: one may be a reading of the clock. */
#define choose(a, comparison, b)                                 \
	({                                                       \
		typeof(0 ? (a) : (b)) left_ = (a), right_ = (b); \
		left_ comparison right_ ? left_ : right_;        \
	})
#define min(a, b) choose(a, <, b)
#define max(a, b) choose(a, >, b)
#define max3(a, b, c) max(max(a, b), c)
#define min_t(type, a, b) min((type)(a), (type)(b))
#define max_t(type, a, b) max((type)(a), (type)(b))
#define min_not_zero(a, b) (!(a) ? (b) : !(b) ? (a) : min(a, b))
#define clamp(value, low, high) min(max(value, low), high)
#define clamp_t(type, value, low, high) clamp((type)(value), (type)(low), (type)(high))

static inline s64 div_s64(s64 dividend, s32 divisor)
{
	return dividend / divisor;
}

static inline s64 div_s64_rem(s64 dividend, s32 divisor, s32 *remainder)
{
	*remainder = dividend % divisor;
	return dividend / divisor;
}

static inline u64 div64_u64(u64 dividend, u64 divisor)
{
	return dividend / divisor;
}

static inline u64 div_u64_rem(u64 dividend, u32 divisor, u32 *remainder)
{
	*remainder = dividend % divisor;
	return dividend / divisor;
}

static inline size_t str_has_prefix(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) ? 0 : strlen(prefix);
}

static inline bool glob_match(const char *pattern, const char *text)
{
	return !fnmatch(pattern, text, 0);
}

struct seq_buf {
	char *buffer;
	size_t size;
	size_t len; /* more than the size, once something has not fitted */
};

static inline void seq_buf_clear(struct seq_buf *out)
{
	out->len = 0;
}

static inline void seq_buf_init(struct seq_buf *out, char *buffer, size_t size)
{
	*out = (struct seq_buf){ .buffer = buffer, .size = size };
}

static inline bool seq_buf_has_overflowed(const struct seq_buf *out)
{
	return out->len > out->size;
}

__printf(2, 3) int seq_buf_printf(struct seq_buf *out, const char *format, ...);
int kstrtoll(const char *text, unsigned int base, s64 *value);
int kstrtoull(const char *text, unsigned int base, u64 *value);
ssize_t strscpy(char *to, const char *from, size_t size);
void time64_to_tm(s64 seconds, int offset, struct tm *result);

#endif
