// SPDX-License-Identifier: GPL-2.0
#include "core/base/identity.h"
#include "table.h"

static const struct outside_text {
	const char *name, *given, *kept;
} outside_texts[] = {
	{ "ordinary", "mlx5_bond-0.a:B", "mlx5_bond-0.a:B" },
	{ "shell_and_json", "a b\"c\\$(d)'", "a_b_c___d__" },
	{ "path_and_suffix", "../x~1", ".._x_1" },
	{ "dot", ".", "_" },
	{ "dot_dot", "..", "__" },
	{ "control_and_latin_1", "a\n\x1b\xe9", "a___" },
	{ "too_long", "0123456789abcdefghij", "0123456789abcde" },
};

NAMED_ROWS(cleaning, outside_texts);

static void cleaning(struct kunit *test)
{
	const struct outside_text *row = test->param_value;
	char name[16];

	linkmon_name_copy(name, sizeof(name), row->given);
	KUNIT_EXPECT_STREQ(test, name, row->kept);
}

static void names_sort_as_people_count(struct kunit *test)
{
	static const char *const sorted[] = { "efa",	 "mlx5_2",  "mlx5_2~1", "mlx5_9",
					      "mlx5_10", "mlx5_19", "mlx5_100", "rxe0" };
	int i, j;

	for (i = 0; i < ARRAY_SIZE(sorted); i++)
		for (j = 0; j < ARRAY_SIZE(sorted); j++)
			KUNIT_EXPECT_EQ_MSG(test, linkmon_name_compare(sorted[i], sorted[j]) < 0,
					    i < j, "%s and %s", sorted[i], sorted[j]);
}

LINKMON_SUITE(identity, ROWS_CASE(cleaning), KUNIT_CASE(names_sort_as_people_count));
