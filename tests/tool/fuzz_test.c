// SPDX-License-Identifier: GPL-2.0
/* Seeded damage to good input, for each parser. The sanitizers see the rest. */
#include "base/select.h"
#include "core/base/match.h"
#include "fabric/peer.h"
#include "fabric/qos_judge.h"
#include "past/past.h"
#include "past/store_files.h"
#include "core/base/match.h"
#include "service/memory.h"
#include "table.h"

#define ROUNDS 20000

static struct kunit *running;

static struct text damaged(const char *good, u64 seed)
{
	static const char likely[] = "0199\n \t=/,.:-#@\r\0\033\377";
	struct rnd_state random;
	struct text text = {};

	prandom_seed_state(&random, seed);
	text_add(&text, good, strlen(good));
	for (int edits = prandom_u32_state(&random) % 6; edits-- && text.length;) {
		size_t at = prandom_u32_state(&random) % text.length;
		size_t from = prandom_u32_state(&random) % text.length;
		size_t length = prandom_u32_state(&random) % (text.length - max(at, from) + 1) % 40;

		switch (prandom_u32_state(&random) % 4) {
		case 0:
			text.bytes[at] = likely[from % sizeof(likely)];
			break;
		case 1:
			memmove(text.bytes + at, text.bytes + from, length);
			break;
		case 2:
			memset(text.bytes + at, '9', length);
			break;
		default:
			text.length -= length;
			memmove(text.bytes + at, text.bytes + at + length, text.length - at + 1);
		}
	}
	return text;
}

static void expect_printable(const char *text)
{
	char *copy __freed = printed("%s", text);

	KUNIT_ASSERT_STREQ(running, printable(copy), text);
}

static void hear(void *unused, const struct line *line, const struct standing *before,
		 struct standing *after)
{
	struct text state __cleared = {};

	expect_printable(line->port);
	expect_printable(line->rest);
	standing_add_to(&state, after, line->at);
}

static void stored_lines(struct kunit *test)
{
	static const char good[] =
		"2027-01-02T03:12:00.000000Z - store uptime=1.000000 format=1 load=2027-01-02T03:00:00.000000Z\n"
		"2027-01-02T03:12:00.000000Z a/1 state uptime=1.000000 last_seq=4 state=DOWN drops=1 findings=dropped\n"
		"2027-01-02T03:12:01.000000Z b/1 renamed seq=5 uptime=2.000000 was=a\n"
		"2027-01-02T03:12:02.000000Z b/1 skipped uptime=3.000000 records=2 last_seq=7 drops=3 state=INIT\n"
		"2027-01-02T03:12:03.000000Z a/1 renamed seq=9 uptime=4.000000 was=b\n"
		"2027-01-02T03:12:04.000000Z - started uptime=5.000000\n"
		"2027-01-02T03:12:05.000000Z a/1 health seq=1 uptime=6.000000 verdict=OK findings=none\n";

	running = test;
	for (int seed = 0; seed < ROUNDS; seed++) {
		struct text text = damaged(good, seed);
		struct loads loads = {};

		loads_add_text(&loads, &text);
		loads_finish(&loads);
		for_each_load(load, &loads) {
			struct story story = {};

			for_each_line(line, &load->lines)
				story_take_in_order(&story, line, &(struct listener){ hear });
			story_clear(&story);
		}
		loads_clear(&loads);
	}
}

static void expect_one_write(const char *lines)
{
	KUNIT_ASSERT_LE(running, strlen(lines), LINKMON_LIST_MAX);
	KUNIT_ASSERT_FALSE(running, strchr(lines, '#'));
}

static void memory(struct kunit *test)
{
	running = test;
	for (int seed = 0; seed < ROUNDS; seed++) {
		struct text text __cleared =
			damaged("0000:3b:00.0/1@400,rxe0/1@2.5 # why\nmlx5_*@200+8\n", seed);
		struct text saved __cleared = damaged(
			"window format=1 boot=1798848000 device=mlx5_0 port=1 ports=1 losses=5:1,9:2\n"
			"port format=1 boot=1798848000 device=mlx5_0 port=1 ports=1 guid=7 used=1 severity=3 finding=link_down maintenance=5 until=9 reason=a%20b\n",
			seed);

		memory_convert_remember(&text, &saved);
		memory_split(&saved, expect_one_write);
	}
}

static void peers_cache_and_key(struct kunit *test)
{
	running = test;
	KUNIT_EXPECT_EQ(test, peer_management_key("#m_key=1\nm_key_file=2\n m_key = 0x10\r\n"), 16);
	for (int seed = 0; seed < ROUNDS; seed++) {
		struct text text __cleared = damaged(
			"# format 1\n0002:c903:0000:0001/1\t2027-01-02T03:12:00Z\tSwitch\t0x01\t7\tleaf 3\nm_key=5",
			seed);
		struct peers peers = {};

		peer_management_key(text.bytes);
		peers_parse(&peers, text.bytes);
		for (size_t i = 0; i < peers.count; i++) {
			expect_printable(peers.each[i].time);
			expect_printable(peers.each[i].description);
		}
		free(peers.each);
	}
}

static void status(struct kunit *test)
{
	for (int seed = 0; seed < ROUNDS; seed++) {
		struct text text __cleared = damaged(
			"port: a/1\nlink_layer: Ethernet\nbus: 0000:03:00.0\nnetdev: eth0\nstate: 4: ACTIVE\n\nport: b/2\n",
			seed);
		struct ports ports = ports_parse(text.bytes);

		for_each_port(port, &ports) {
			KUNIT_ASSERT_TRUE_MSG(test,
					      str_has_prefix(port->name, port->id.device) ||
						      !*port->id.device,
					      "seed %d", seed);
			free(port->fields);
		}
		free(ports.each);
	}
}

/* Fewer, because some start date(1). */
static void times(struct kunit *test)
{
	static const char *const good[] = { "1 hour and 5.5 minutes ago",
					    "2027-01-02T03:12:00+01:00", "1798859525.123",
					    "20270102T0312", "now-2years" };

	for (int seed = 0; seed < ROUNDS / 40; seed++) {
		struct text text __cleared = damaged(good[seed % ARRAY_SIZE(good)], seed);
		s64 now_us = LINKMON_SEC(1898902000);
		struct interval interval;
		char *fault __freed = interval_parse(&interval, text.bytes, text.bytes, now_us);

		KUNIT_ASSERT_TRUE_MSG(test,
				      fault || (interval.since_us >= 0 &&
						interval.since_us <= now_us &&
						interval.since_us <= interval.until_us),
				      "seed %d", seed);
	}
}

static void names_of_files(struct kunit *test)
{
	char *directory __freed = printed("%s/names.XXXXXX", getenv("TMPDIR"));
	struct store_files files;

	store_dir = mkdtemp(directory);
	for (int seed = 0; seed < ROUNDS / 10; seed++) {
		struct text name __cleared =
			damaged("20270102T031200Z_20270102T041500Z_1.log", seed);
		char *path __freed = store_path(name.bytes);

		replace_file(path, &name, 0600, false);
	}
	files = store_files_list();
	KUNIT_EXPECT_GT(test, files.count, 1);
	for (size_t i = 1; i < files.count; i++)
		KUNIT_ASSERT_LE(test, files.each[i - 1].covers.until_us,
				files.each[i].covers.until_us);
	store_files_clear(&files);
}

static void statistics(struct kunit *test)
{
	static const char *const good[] = { "rx_prio3_bytes", "tx_global_pause_duration",
					    "rx_bytes_pri7", "pfc_pri3_rx_duration_us",
					    "port.link_xoff_tx" };
	struct priorities priorities = { .pfc_known = true, .pfc = BIT(3) };

	running = test;
	for (int seed = 0; seed < ROUNDS; seed++) {
		struct text name __cleared = damaged(good[seed % ARRAY_SIZE(good)], seed);
		struct traffic moved = { .at_us = USEC_PER_SEC, .wires = 1 };
		char *conclusion __freed = NULL;

		traffic_count(&moved, name.bytes, U64_MAX >> seed % 64);
		conclusion = qos_conclusion(&moved, &priorities);
		expect_printable(conclusion);
	}
}

LINKMON_SUITE(fuzz, KUNIT_CASE(stored_lines), KUNIT_CASE(memory), KUNIT_CASE(peers_cache_and_key),
	      KUNIT_CASE(status), KUNIT_CASE(times), KUNIT_CASE(names_of_files),
	      KUNIT_CASE(statistics));
