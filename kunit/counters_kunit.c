// SPDX-License-Identifier: GPL-2.0
#include "core/decode/counters.h"
#include "table.h"

static const struct series {
	const char *name;
	u16 symbol_errors[4];
	const char *line;
} all_series[] = {
	{ "what_came_before_is_not_counted", { 50, 50, 50, 50 }, "symbol_error: 0 hardware=50\n" },
	{ "rises_add_up", { 50, 60, 60, 300 }, "symbol_error: 250 hardware=300\n" },
	{ "a_reset_loses_nothing", { 0, 100, 0, 7 }, "symbol_error: 107 hardware=7\n" },
	{ "a_reset_between_reads", { 0, 100, 30, 30 }, "symbol_error: 130 hardware=30\n" },
	{ "past_16_bits",
	  { 0, 65535, 0, 65535 },
	  "symbol_error: 131070 hardware=65535 saturated\n" },
};

NAMED_ROWS(totals, all_series);

static void totals(struct kunit *test)
{
	const struct series *row = test->param_value;
	u8 attribute[LINKMON_ATTRIBUTE_SIZE] = {};
	struct linkmon_counters counters = {};
	u32 rise[LINKMON_COUNTERS];
	char *text;
	int i;

	for (i = 0; i < ARRAY_SIZE(row->symbol_errors); i++) {
		attribute[4] = row->symbol_errors[i] >> 8;
		attribute[5] = row->symbol_errors[i];
		linkmon_counters_update(&counters, attribute, LINKMON_ALL_COUNTERS, rise);
	}
	text = (char *)PRINTED(test, linkmon_counters_print, &counters);
	strchr(text, '\n')[1] = '\0';
	KUNIT_EXPECT_STREQ(test, text, row->line);
}

static void each_field_has_its_place(struct kunit *test)
{
	static const u8 attribute[LINKMON_ATTRIBUTE_SIZE] = {
		0xaa, 0xaa, 0xaa, 0xaa, 1, 2,  3,    255,  0,	 5,    0, 6,
		0,    7,    0,	  8,	9, 10, 0xaa, 0xfc, 0xaa, 0xaa, 0, 13,
	};
	struct linkmon_counters counters = {};
	u32 rise[LINKMON_COUNTERS];

	linkmon_counters_update(&counters, attribute,
				LINKMON_ALL_COUNTERS & ~BIT(LINKMON_SWITCH_RELAY), rise);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_counters_print, &counters),
			   "symbol_error: 0 hardware=258\n"
			   "link_error_recovery: 0 hardware=3\n"
			   "local_link_integrity_errors: 0 hardware=15 saturated\n"
			   "excessive_buffer_overrun_errors: 0 hardware=12\n"
			   "port_rcv_errors: 0 hardware=5\n"
			   "link_downed: 0 hardware=255 saturated\n"
			   "port_rcv_remote_physical_errors: 0 hardware=6\n"
			   "port_rcv_switch_relay_errors: unknown\n"
			   "port_xmit_discards: 0 hardware=8\n"
			   "port_xmit_constraint_errors: 0 hardware=9\n"
			   "port_rcv_constraint_errors: 0 hardware=10\n"
			   "VL15_dropped: 0 hardware=13\n");
}

LINKMON_SUITE(counters, ROWS_CASE(totals), KUNIT_CASE(each_field_has_its_place));
