/* SPDX-License-Identifier: GPL-2.0 */
/* What every suite shares: named rows, and text to compare. */
#ifndef LINKMON_KUNIT_TABLE_H
#define LINKMON_KUNIT_TABLE_H

#include <kunit/test.h>
#ifdef __KERNEL__
#include <linux/module.h>
#include <linux/prandom.h>
#endif

#include "core/base/text.h"

/* Makes each row of @rows, by its .name, a case of the test that has the same name. */
#define NAMED_ROWS(test_name, rows)                                            \
	static void test_name##_describe(const typeof(rows[0]) *row, char *to) \
	{                                                                      \
		strscpy(to, row->name, KUNIT_PARAM_DESC_SIZE);                 \
	}                                                                      \
	KUNIT_ARRAY_PARAM(test_name, rows, test_name##_describe)

#define ROWS_CASE(test_name) KUNIT_CASE_PARAM(test_name, test_name##_gen_params)

#define LINKMON_SUITE(unit, ...)                                       \
	static struct kunit_case unit##_cases[] = { __VA_ARGS__, {} }; \
	static struct kunit_suite unit##_suite = {                     \
		.name = "ib_linkmon_" #unit,                           \
		.test_cases = unit##_cases,                            \
	};                                                             \
	kunit_test_suite(unit##_suite)

static inline void *test_alloc(struct kunit *test, size_t size)
{
	void *memory = kunit_kzalloc(test, size, GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, memory);
	return memory;
}

static inline struct seq_buf *test_text(struct kunit *test, size_t size)
{
	struct seq_buf *out = test_alloc(test, sizeof(*out) + size);

	seq_buf_init(out, (char *)(out + 1), size);
	return out;
}

/* What print(out, ...) writes. */
#define PRINTED(test, print, ...)                              \
	({                                                     \
		struct seq_buf *_out = test_text(test, 16000); \
		print(_out, __VA_ARGS__);                      \
		linkmon_text_finish(_out);                     \
	})

#endif
