/* SPDX-License-Identifier: GPL-2.0 */
/* As much of KUnit, and of the kernel's helpers, as the suites need to run as a plain program. */
#ifndef NATIVE_KUNIT_TEST_H
#define NATIVE_KUNIT_TEST_H

#include <stdlib.h>

#include "userspace.h"

#define KUNIT_PARAM_DESC_SIZE 128

struct kunit {
	const void *param_value;
};

struct kunit_case {
	const char *name;
	void (*run)(struct kunit *test);
	const void *(*next_row)(const void *row, char *name);
};

struct kunit_suite {
	const char *name;
	struct kunit_case *test_cases;
};

void kunit_add_suite(const struct kunit_suite *suite);
void *kunit_kzalloc(struct kunit *test, size_t size, int flags);
__printf(4, 5) void kunit_fail(const char *file, int line, bool stop, const char *format, ...);

#define KUNIT_CASE(function)        \
	{                           \
#function, function \
	}
#define KUNIT_CASE_PARAM(function, next_row)  \
	{                                     \
#function, function, next_row \
	}

#define KUNIT_ARRAY_PARAM(name, rows, describe)                                   \
	static const void *name##_gen_params(const void *last, char *to)          \
	{                                                                         \
		const typeof(rows[0]) *row = last ? (typeof(row))last + 1 : rows; \
		if (row < rows + ARRAY_SIZE(rows))                                \
			describe(row, to);                                        \
		return row < rows + ARRAY_SIZE(rows) ? row : NULL;                \
	}

#define kunit_test_suite(suite)                                        \
	static __attribute__((__constructor__)) void add_##suite(void) \
	{                                                              \
		kunit_add_suite(&suite);                               \
	}                                                              \
	static_assert(true)

#define kunit_info(test, ...) ((void)(test), printf("# " __VA_ARGS__))
#define KUNIT_FAIL(test, ...) ((void)(test), kunit_fail(__FILE__, __LINE__, false, __VA_ARGS__))

#define NATIVE_COMPARE(test, stop, left, op, right, format, ...)                                   \
	do {                                                                                       \
		s64 l_ = (s64)(left), r_ = (s64)(right);                                           \
		(void)(test);                                                                      \
		if (!(l_ op r_))                                                                   \
			kunit_fail(__FILE__, __LINE__, stop,                                       \
				   "not %s %s %s, with %lld and %lld " format, #left, #op, #right, \
				   l_, r_, ##__VA_ARGS__);                                         \
	} while (0)

#define NATIVE_SAME_TEXT(test, stop, left, right, format, ...)                                   \
	do {                                                                                     \
		const char *l_ = (left), *r_ = (right);                                          \
		(void)(test);                                                                    \
		if (strcmp(l_, r_))                                                              \
			kunit_fail(__FILE__, __LINE__, stop, "\"%s\" is not \"%s\" " format, l_, \
				   r_, ##__VA_ARGS__);                                           \
	} while (0)

#define KUNIT_EXPECT_EQ(t, a, b) NATIVE_COMPARE(t, false, a, ==, b, "")
#define KUNIT_EXPECT_EQ_MSG(t, a, b, ...) NATIVE_COMPARE(t, false, a, ==, b, __VA_ARGS__)
#define KUNIT_EXPECT_GE(t, a, b) NATIVE_COMPARE(t, false, a, >=, b, "")
#define KUNIT_EXPECT_GE_MSG(t, a, b, ...) NATIVE_COMPARE(t, false, a, >=, b, __VA_ARGS__)
#define KUNIT_EXPECT_GT(t, a, b) NATIVE_COMPARE(t, false, a, >, b, "")
#define KUNIT_EXPECT_LE(t, a, b) NATIVE_COMPARE(t, false, a, <=, b, "")
#define KUNIT_EXPECT_LE_MSG(t, a, b, ...) NATIVE_COMPARE(t, false, a, <=, b, __VA_ARGS__)
#define KUNIT_EXPECT_TRUE(t, a) NATIVE_COMPARE(t, false, !!(a), ==, 1, "")
#define KUNIT_EXPECT_FALSE(t, a) NATIVE_COMPARE(t, false, !!(a), ==, 0, "")
#define KUNIT_EXPECT_NOT_NULL_MSG(t, a, ...) NATIVE_COMPARE(t, false, !!(a), ==, 1, __VA_ARGS__)
#define KUNIT_EXPECT_STREQ(t, a, b) NATIVE_SAME_TEXT(t, false, a, b, "")
#define KUNIT_EXPECT_STREQ_MSG(t, a, b, ...) NATIVE_SAME_TEXT(t, false, a, b, __VA_ARGS__)
#define KUNIT_ASSERT_EQ(t, a, b) NATIVE_COMPARE(t, true, a, ==, b, "")
#define KUNIT_ASSERT_EQ_MSG(t, a, b, ...) NATIVE_COMPARE(t, true, a, ==, b, __VA_ARGS__)
#define KUNIT_ASSERT_GE(t, a, b) NATIVE_COMPARE(t, true, a, >=, b, "")
#define KUNIT_ASSERT_GE_MSG(t, a, b, ...) NATIVE_COMPARE(t, true, a, >=, b, __VA_ARGS__)
#define KUNIT_ASSERT_LE(t, a, b) NATIVE_COMPARE(t, true, a, <=, b, "")
#define KUNIT_ASSERT_LE_MSG(t, a, b, ...) NATIVE_COMPARE(t, true, a, <=, b, __VA_ARGS__)
#define KUNIT_ASSERT_LT(t, a, b) NATIVE_COMPARE(t, true, a, <, b, "")
#define KUNIT_ASSERT_FALSE(t, a) NATIVE_COMPARE(t, true, !!(a), ==, 0, "")
#define KUNIT_ASSERT_TRUE_MSG(t, a, ...) NATIVE_COMPARE(t, true, !!(a), ==, 1, __VA_ARGS__)
#define KUNIT_ASSERT_NOT_NULL(t, a) NATIVE_COMPARE(t, true, !!(a), ==, 1, "")
#define KUNIT_ASSERT_NOT_NULL_MSG(t, a, ...) NATIVE_COMPARE(t, true, !!(a), ==, 1, __VA_ARGS__)
#define KUNIT_ASSERT_STREQ(t, a, b) NATIVE_SAME_TEXT(t, true, a, b, "")

#define GFP_KERNEL 0
#define kzalloc(size, flags) ((void)(flags), calloc(1, size))
#define kfree free
#define cond_resched() ((void)0)
#define struct_size(pointer, member, count) \
	(sizeof(*(pointer)) + (count) * sizeof(*(pointer)->member))
#define MODULE_DESCRIPTION(text) static_assert(sizeof(text))
#define MODULE_LICENSE(text) static_assert(sizeof(text))

/* The environment stands in for insmod's arguments. */
#define module_param_named(name, variable, ...)                                       \
	static __attribute__((__constructor__)) void set_##name(void) \
	{                                                             \
		if (getenv(#name))                                    \
			variable = atoi(getenv(#name));                   \
	}                                                             \
	static_assert(true)

struct rnd_state {
	unsigned short words[3];
};

void prandom_seed_state(struct rnd_state *state, u64 seed);
u32 prandom_u32_state(struct rnd_state *state);
void prandom_bytes_state(struct rnd_state *state, void *bytes, size_t count);
int kstrtou32(const char *text, unsigned int base, u32 *value);
int hex2bin(u8 *to, const char *hex, size_t count);

#endif
