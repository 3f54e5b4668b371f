// SPDX-License-Identifier: GPL-2.0
/* Runs every suite, or the cases whose names hold the argument, and ends with the count. */
#include <kunit/test.h>
#include <setjmp.h>
#include <stdarg.h>

struct allocation {
	struct allocation *next;
	long long bytes[];
};

static const struct kunit_suite *suites[64];
static int suite_count, passed, failed;

/* Of the case that is running. */
static struct allocation *allocations;
static jmp_buf end_of_case;
static bool case_failed;

void kunit_add_suite(const struct kunit_suite *suite)
{
	assert(suite_count < ARRAY_SIZE(suites));
	suites[suite_count++] = suite;
}

void *kunit_kzalloc(struct kunit *test, size_t size, int flags)
{
	struct allocation *allocation = calloc(1, sizeof(*allocation) + size);

	allocation->next = allocations;
	allocations = allocation;
	return allocation->bytes;
}

void kunit_fail(const char *file, int line, bool stop, const char *format, ...)
{
	va_list arguments;

	printf("# %s:%d: ", file, line);
	va_start(arguments, format);
	vprintf(format, arguments);
	va_end(arguments);
	printf("\n");
	case_failed = true;
	if (stop)
		longjmp(end_of_case, 1);
}

void prandom_seed_state(struct rnd_state *state, u64 seed)
{
	*state = (struct rnd_state){ { 0x330e, seed, seed >> 16 } };
}

u32 prandom_u32_state(struct rnd_state *state)
{
	return nrand48(state->words);
}

void prandom_bytes_state(struct rnd_state *state, void *bytes, size_t count)
{
	while (count--)
		((u8 *)bytes)[count] = prandom_u32_state(state);
}

int kstrtou32(const char *text, unsigned int base, u32 *value)
{
	char *end;

	*value = strtoul(text, &end, base);
	return end == text || *end ? -EINVAL : 0;
}

int hex2bin(u8 *to, const char *hex, size_t count)
{
	for (; count--; hex += 2)
		if (sscanf(hex, "%2hhx", to++) != 1)
			return -EINVAL;
	return 0;
}

static void run(const struct kunit_case *one, const void *row, const char *name)
{
	static const char *const verdicts[] = { "ok", "not ok" };
	struct kunit test = { row };

	case_failed = false;
	if (!setjmp(end_of_case))
		one->run(&test);
	while (allocations) {
		struct allocation *next = allocations->next;

		free(allocations);
		allocations = next;
	}
	printf("%s %s\n", verdicts[case_failed], name);
	failed += case_failed;
	passed += !case_failed;
}

static void run_rows(const char *suite, const struct kunit_case *one, const char *wanted)
{
	char name[2 * KUNIT_PARAM_DESC_SIZE], row_name[KUNIT_PARAM_DESC_SIZE] = "";
	const void *row = one->next_row ? one->next_row(NULL, row_name) : NULL;

	do {
		snprintf(name, sizeof(name), "%s %s", suite, row ? row_name : one->name);
		if (strstr(name, wanted))
			run(one, row, name);
	} while (row && (row = one->next_row(row, row_name)));
}

int main(int count, char **arguments)
{
	const struct kunit_case *one;
	int i;

	for (i = 0; i < suite_count; i++)
		for (one = suites[i]->test_cases; one->name; one++)
			run_rows(suites[i]->name, one, count > 1 ? arguments[1] : "");
	printf("%d passed, %d failed\n", passed, failed);
	return failed || !passed;
}
