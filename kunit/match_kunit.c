// SPDX-License-Identifier: GPL-2.0
#include "core/base/match.h"
#include "table.h"

static const struct linkmon_identity port = {
	.device = "mlx5_10",
	.bus = "0000:3b:00.1",
	.port = 2,
	.bus_use = LINKMON_BUS_MATCHES,
};

static const struct good_list {
	const char *name, *typed, *kept;
	bool matches;
	u32 mbps, count; /* of the first entry */
} good_lists[] = {
	{ "empty", " \r\n", "" },
	{ "name", "mlx5_10", "mlx5_10", true },
	{ "a_prefix_is_no_match", "mlx5_1", "mlx5_1" },
	{ "port", "mlx5_10/2", "mlx5_10/2", true },
	{ "other_port", "mlx5_10/1", "mlx5_10/1" },
	{ "everything", "mlx5_*/2@2.5+8\n", "mlx5_*/2@2.5+8", true, 2500, 8 },
	{ "class", "mlx5_1[0-3]", "mlx5_1[0-3]", true },
	{ "negated_class", "mlx5_1[!0]", "mlx5_1[!0]" },
	{ "bus", "0000:3b:00.?@0.001", "0000:3b:00.?@0.001", true, 1 },
	{ "bus_as_lspci_prints_it", "3B:00.1", "3B:00.1", true },
	{ "upper_case_and_unit", "MLX5_10@200Gb/s", "MLX5_10@200Gb/s", true, 200000 },
	{ "spaces_crlf_and_commas", " a , b\r\n\tmlx5_10,\r\n", "a,b,mlx5_10", true },
	{ "byte_order_mark", "\xef\xbb\xbfmlx5_10", "mlx5_10", true },
	{ "repeats", "ab,a,ab,a", "ab,a" },
};

NAMED_ROWS(accepted, good_lists);

static void accepted(struct kunit *test)
{
	struct linkmon_list *list = test_alloc(test, sizeof(*list));
	const struct good_list *row = test->param_value;
	struct linkmon_entry entry;

	KUNIT_ASSERT_EQ(test, linkmon_list_parse(list, row->typed, test_text(test, 320)), 0);
	KUNIT_EXPECT_STREQ(test, list->text, row->kept);
	KUNIT_EXPECT_EQ(test, linkmon_list_matches(list, &port), row->matches);
	linkmon_list_first(list, &entry);
	KUNIT_EXPECT_EQ(test, entry.mbps, row->mbps);
	KUNIT_EXPECT_EQ(test, entry.count, row->count);
}

static const struct bad_list {
	const char *name, *typed, *why;
} bad_lists[] = {
	{ "no_name", "a @200", "entry \"@200\": it has no device name" },
	{ "port_zero", "a/0", "entry \"a/0\": PORT must" },
	{ "port_overflows", "a/4294967297", "PORT must" },
	{ "rate_missing", "a@", "GBPS must" },
	{ "rate_zero", "a@0.0", "GBPS must" },
	{ "rate_negative", "a@-1", "GBPS must" },
	{ "rate_overflows", "a@4294968", "GBPS must" },
	{ "rate_too_fine", "a@1.0001", "GBPS must" },
	{ "rate_in_bytes", "a@25MB", "GBPS must" },
	{ "decimal_comma", "a@2,5", "entry \"5\": a bare number" },
	{ "count_zero", "a+0", "COUNT must" },
	{ "wrong_order", "a+2@100", "does not have the form" },
	{ "two_ports", "a/1/2", "does not have the form" },
	{ "semicolon", "a;b", "names hold only" },
	{ "open_class", "a[0,1]", "entry \"a[0\": its [ is not closed" },
	{ "escape_stays_text", "a\x1b[2J", "entry \"a\\x1b[2J\"" },
};

NAMED_ROWS(refused, bad_lists);

static void refused(struct kunit *test)
{
	struct linkmon_list *list = test_alloc(test, sizeof(*list));
	const struct bad_list *row = test->param_value;
	struct seq_buf *why = test_text(test, 320);

	KUNIT_EXPECT_EQ(test, linkmon_list_parse(list, row->typed, why), -EINVAL);
	KUNIT_EXPECT_NOT_NULL_MSG(test, strstr(linkmon_text_finish(why), row->why), "%s",
				  why->buffer);
}

static void the_limit_is_exact(struct kunit *test)
{
	struct linkmon_list *list = test_alloc(test, sizeof(*list));
	struct seq_buf *typed = test_text(test, 4096), *why = test_text(test, 320);
	int i;

	for (i = 0; i < 400; i++)
		seq_buf_printf(typed, ",device%03d", i);
	typed->buffer[0] = 'x';
	KUNIT_EXPECT_EQ(test, linkmon_list_parse(list, linkmon_text_finish(typed), why), 0);
	KUNIT_EXPECT_STREQ(test, list->text, typed->buffer);

	seq_buf_printf(typed, "y\n");
	KUNIT_EXPECT_EQ(test, linkmon_list_parse(list, linkmon_text_finish(typed), why), -EINVAL);
	KUNIT_EXPECT_STREQ(test, linkmon_text_finish(why),
			   "the list has 4001 bytes, and the limit is 4000");
}

/* A matcher that tried every split would need 10^17 steps, and KUnit's timeout would end it. */
static void a_glob_cannot_explode(struct kunit *test)
{
	struct linkmon_list *list = test_alloc(test, sizeof(*list));
	struct linkmon_identity id = {};
	int i;

	memset(id.device, 'a', 63);
	for (i = 0; i < 30; i++)
		strcat(list->text, "*a");
	KUNIT_EXPECT_TRUE(test, linkmon_list_matches(list, &id));
	strcat(list->text, "b");
	KUNIT_EXPECT_FALSE(test, linkmon_list_matches(list, &id));
}

/* Whatever is accepted is accepted again unchanged, and whatever is refused has a reason. */
static void random_and_mutated_lists(struct kunit *test)
{
	static const char seed[] = "mlx5_[0-3]/1@12.5+4, 0000:3b:00.0@400Gb/s\r\nrxe?,*+1";
	struct linkmon_list *list = test_alloc(test, 2 * sizeof(*list));
	struct seq_buf *why = test_text(test, 320);
	int round, accepted_count = 0;
	struct rnd_state random;

	prandom_seed_state(&random, 2027);
	for (round = 0; round < 3000; round++) {
		size_t length = round % 3 ? sizeof(seed) - 1 : prandom_u32_state(&random) % 300;
		char *typed = kzalloc(length + 1, GFP_KERNEL);
		int i, error;

		KUNIT_ASSERT_NOT_NULL(test, typed);
		if (round % 3) {
			memcpy(typed, seed, length);
			for (i = 0; i <= round % 4; i++)
				typed[prandom_u32_state(&random) % length] =
					seed[prandom_u32_state(&random) % sizeof(seed)];
		} else {
			prandom_bytes_state(&random, typed, length);
		}

		seq_buf_clear(why);
		error = linkmon_list_parse(list, typed, why);
		kfree(typed);
		KUNIT_ASSERT_EQ(test, !!error, !!why->len);
		KUNIT_ASSERT_FALSE(test, seq_buf_has_overflowed(why));
		if (error)
			continue;
		accepted_count++;
		KUNIT_ASSERT_EQ(test, linkmon_list_parse(list + 1, list->text, why), 0);
		KUNIT_ASSERT_STREQ(test, list[1].text, list->text);
		KUNIT_ASSERT_EQ(test, linkmon_list_matches(list + 1, &port),
				linkmon_list_matches(list, &port));
	}
	KUNIT_EXPECT_GT(test, accepted_count, 300);
}

LINKMON_SUITE(match, ROWS_CASE(accepted), ROWS_CASE(refused), KUNIT_CASE(the_limit_is_exact),
	      KUNIT_CASE(a_glob_cannot_explode), KUNIT_CASE(random_and_mutated_lists));
