// SPDX-License-Identifier: GPL-2.0
#include "core/decode/pcie.h"
#include "table.h"

static const struct route {
	const char *name;
	struct linkmon_pcie_link hops[2][3]; /* trained, lower end, upper end */
	const char *slowest;
	const char *degraded_at;
} routes[] = {
	{ "at_full_speed", { { { 5, 16 }, { 5, 16 }, { 5, 16 } } }, "32 GT/s x16", "" },
	{ "limited_by_the_root_port", { { { 4, 16 }, { 5, 16 }, { 4, 16 } } }, "16 GT/s x16", "" },
	{ "limited_by_the_slot", { { { 5, 8 }, { 5, 16 }, { 5, 8 } } }, "32 GT/s x8", "" },
	{ "slow", { { { 4, 16 }, { 5, 16 }, { 5, 16 } } }, "16 GT/s x16", "card" },
	{ "narrow", { { { 5, 4 }, { 5, 16 }, { 6, 16 } } }, "32 GT/s x4", "card" },
	{ "slow_above_a_switch",
	  { { { 5, 16 }, { 5, 16 }, { 5, 16 } }, { { 1, 16 }, { 5, 16 }, { 5, 16 } } },
	  "2.5 GT/s x16",
	  "switch" },
	{ "no_upper_end_in_a_guest", { { { 3, 8 }, { 5, 16 } } }, "8 GT/s x8", "" },
	{ "all_ones_are_no_reading",
	  { { { 15, 63 }, { 15, 63 }, { 5, 16 } }, { { 3, 8 }, { 3, 8 }, { 15, 63 } } },
	  "8 GT/s x8",
	  "" },
};

NAMED_ROWS(hops, routes);

static void hops(struct kunit *test)
{
	static const char *const addresses[] = { "card", "switch" };
	const struct route *row = test->param_value;
	struct linkmon_pcie pcie = {};
	int i;

	for (i = 0; i < ARRAY_SIZE(addresses); i++)
		linkmon_pcie_add_hop(&pcie, addresses[i], row->hops[i][0], row->hops[i][1],
				     row->hops[i][2]);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_pcie_print, pcie.slowest), row->slowest);
	KUNIT_EXPECT_STREQ(test, pcie.degraded_at, row->degraded_at);
}

LINKMON_SUITE(pcie, ROWS_CASE(hops));
