// SPDX-License-Identifier: GPL-2.0
#include "past/past.h"
#include "service/store.h"
#include "table.h"

#define START_US LINKMON_SEC(1798859520)
#define PORTS 5
#define RECORDS 20000

static struct linkmon_time second(int number)
{
	return (struct linkmon_time){ LINKMON_SEC(number + 1), START_US + LINKMON_SEC(number) };
}

static void store_it(void *store, const struct line *line, const struct standing *before,
		     struct standing *after)
{
	store_append(store, line);
}

/* A record a second, for which each port takes turns to fall and to rise. */
static void fill(struct kunit *test)
{
	static char directory[PATH_MAX];
	struct store store;

	snprintf(directory, sizeof(directory), "%s/store.XXXXXX", getenv("TMPDIR"));
	store_dir = mkdtemp(directory);
	KUNIT_ASSERT_NOT_NULL(test, store_dir);
	store_open(&store, STORE_CURRENT);
	store_begin_load(&store, START_US, second(0));
	for (int i = 0; i < RECORDS; i++) {
		char *text __freed = printed("%s p/%d %s seq=%d uptime=%d.000000",
					     time_in_utc(second(i).utc_us).text, i % PORTS + 1,
					     i / PORTS % 2 ? "down" : "active", i / PORTS + 1,
					     i + 1);
		struct line line;

		KUNIT_ASSERT_EQ(test, line_parse(&line, text), true);
		story_take_in_order(&store.story, &line, &(struct listener){ store_it, &store });
		/* As when the service is killed, and starts again. */
		if (i % 3001 == 0 && store_flush(&store)) {
			store_clear(&store);
			store_open(&store, STORE_CURRENT);
		}
	}
	store_flush(&store);
	store_clear(&store);
}

struct tally {
	s64 since_us;
	int records;
	int gaps;
	struct standing first;
};

static void count(void *context, const struct line *line, const struct standing *before,
		  struct standing *after)
{
	struct tally *tally = context;

	if (line->at.utc_us < tally->since_us)
		return;
	if (line->seq && !tally->records++)
		tally->first = *before;
	tally->gaps += line->event == LINKMON_EV_SKIPPED;
}

static struct tally query(int since, int until, size_t *lines_read)
{
	struct tally tally = { second(since).utc_us };
	struct story story = {};
	struct past past = {};

	past.horizon_us = past_add_store(&past.loads,
					 (struct interval){ tally.since_us, second(until).utc_us });
	loads_finish(&past.loads);
	*lines_read = past.loads.each->lines.count;
	past_tell(&past, past.loads.each, &story, &(struct listener){ count, &tally });
	story_clear(&story);
	loads_clear(&past.loads);
	return tally;
}

static void any_query_knows_what_came_before_and_reads_little(struct kunit *test)
{
	size_t lines_read;

	fill(test);
	KUNIT_EXPECT_EQ(test, query(0, RECORDS, &lines_read).records, RECORDS);
	for (int since = PORTS; since < RECORDS; since += 373) {
		struct tally tally = query(since, since + 10, &lines_read);
		int round = since / PORTS - 1;

		KUNIT_EXPECT_EQ(test, tally.gaps, 0);
		KUNIT_EXPECT_EQ(test, tally.first.state, round % 2 ? LINKMON_DOWN : LINKMON_ACTIVE);
		KUNIT_EXPECT_EQ(test, tally.first.since_utc_us, second(since - PORTS).utc_us);
		KUNIT_EXPECT_EQ(test, tally.first.drops, (round + 1) / 2);
		KUNIT_EXPECT_LE(test, lines_read, RECORDS / 3);
	}
}

static void a_file_that_someone_deleted_is_a_gap(struct kunit *test)
{
	struct store_files files;
	size_t lines_read;

	fill(test);
	files = store_files_list();
	unlink(files.each[3].path);
	KUNIT_EXPECT_EQ(test, query(0, RECORDS, &lines_read).gaps, PORTS);
	unlink(files.each[0].path);
	unlink(files.each[1].path);
	KUNIT_EXPECT_EQ(test, query(10, 20, &lines_read).gaps, PORTS);
	store_files_clear(&files);
}

static void the_oldest_go_first(struct kunit *test)
{
	struct store_files before, after;

	fill(test);
	before = store_files_list();
	store_expire(before.each[1].covers.until_us + 400 * LINKMON_DAY);
	KUNIT_EXPECT_TRUE(test, access(before.each[0].path, F_OK));
	KUNIT_EXPECT_FALSE(test, access(before.each[1].path, F_OK));

	store_files_trim(300 << 10, 0);
	after = store_files_list();
	KUNIT_EXPECT_EQ(test, after.count, 2);
	KUNIT_EXPECT_STREQ(test, after.each[1].path, before.each[before.count - 1].path);
	store_files_clear(&before);
	store_files_clear(&after);
}

LINKMON_SUITE(store, KUNIT_CASE(any_query_knows_what_came_before_and_reads_little),
	      KUNIT_CASE(a_file_that_someone_deleted_is_a_gap), KUNIT_CASE(the_oldest_go_first));
