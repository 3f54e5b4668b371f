// SPDX-License-Identifier: GPL-2.0
#include "core/decode/rate.h"
#include "table.h"

static const struct pair {
	const char *name; /* and the text */
	u8 width;
	u16 speed;
	u32 mbps;
} pairs[] = {
	{ "2.5 Gb/sec (1X SDR)", 1, 1, 2500 },	      { "5 Gb/sec (2X SDR)", 16, 1, 5000 },
	{ "10 Gb/sec (4X SDR)", 2, 1, 10000 },	      { "20 Gb/sec (8X SDR)", 4, 1, 20000 },
	{ "30 Gb/sec (12X SDR)", 8, 1, 30000 },	      { "5 Gb/sec (1X DDR)", 1, 2, 5000 },
	{ "10 Gb/sec (2X DDR)", 16, 2, 10000 },	      { "20 Gb/sec (4X DDR)", 2, 2, 20000 },
	{ "40 Gb/sec (8X DDR)", 4, 2, 40000 },	      { "60 Gb/sec (12X DDR)", 8, 2, 60000 },
	{ "10 Gb/sec (1X QDR)", 1, 4, 10000 },	      { "20 Gb/sec (2X QDR)", 16, 4, 20000 },
	{ "40 Gb/sec (4X QDR)", 2, 4, 40000 },	      { "80 Gb/sec (8X QDR)", 4, 4, 80000 },
	{ "120 Gb/sec (12X QDR)", 8, 4, 120000 },     { "10 Gb/sec (1X FDR10)", 1, 8, 10000 },
	{ "20 Gb/sec (2X FDR10)", 16, 8, 20000 },     { "40 Gb/sec (4X FDR10)", 2, 8, 40000 },
	{ "80 Gb/sec (8X FDR10)", 4, 8, 80000 },      { "120 Gb/sec (12X FDR10)", 8, 8, 120000 },
	{ "14 Gb/sec (1X FDR)", 1, 16, 14000 },	      { "28 Gb/sec (2X FDR)", 16, 16, 28000 },
	{ "56 Gb/sec (4X FDR)", 2, 16, 56000 },	      { "112 Gb/sec (8X FDR)", 4, 16, 112000 },
	{ "168 Gb/sec (12X FDR)", 8, 16, 168000 },    { "25 Gb/sec (1X EDR)", 1, 32, 25000 },
	{ "50 Gb/sec (2X EDR)", 16, 32, 50000 },      { "100 Gb/sec (4X EDR)", 2, 32, 100000 },
	{ "200 Gb/sec (8X EDR)", 4, 32, 200000 },     { "300 Gb/sec (12X EDR)", 8, 32, 300000 },
	{ "50 Gb/sec (1X HDR)", 1, 64, 50000 },	      { "100 Gb/sec (2X HDR)", 16, 64, 100000 },
	{ "200 Gb/sec (4X HDR)", 2, 64, 200000 },     { "400 Gb/sec (8X HDR)", 4, 64, 400000 },
	{ "600 Gb/sec (12X HDR)", 8, 64, 600000 },    { "100 Gb/sec (1X NDR)", 1, 128, 100000 },
	{ "200 Gb/sec (2X NDR)", 16, 128, 200000 },   { "400 Gb/sec (4X NDR)", 2, 128, 400000 },
	{ "800 Gb/sec (8X NDR)", 4, 128, 800000 },    { "1200 Gb/sec (12X NDR)", 8, 128, 1200000 },
	{ "200 Gb/sec (1X XDR)", 1, 256, 200000 },    { "400 Gb/sec (2X XDR)", 16, 256, 400000 },
	{ "800 Gb/sec (4X XDR)", 2, 256, 800000 },    { "1600 Gb/sec (8X XDR)", 4, 256, 1600000 },
	{ "2400 Gb/sec (12X XDR)", 8, 256, 2400000 },
};

NAMED_ROWS(every_width_and_speed, pairs);

static void every_width_and_speed(struct kunit *test)
{
	const struct pair *row = test->param_value;
	struct linkmon_reading reading = { LINKMON_ACTIVE, 5, row->width, row->speed };
	struct linkmon_rate rate = linkmon_rate_decode(LINKMON_INFINIBAND, &reading);

	KUNIT_EXPECT_EQ(test, rate.mbps, row->mbps);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_rate_print, rate), row->name);

	reading.state = LINKMON_DOWN;
	rate = linkmon_rate_decode(LINKMON_INFINIBAND, &reading);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_rate_print, rate), "none");
}

#define IB LINKMON_INFINIBAND
#define OPA LINKMON_OMNI_PATH
#define ETH LINKMON_ETHERNET

static const struct oddity {
	const char *name;
	enum linkmon_layer layer;
	struct linkmon_reading reading;
	const char *text;
	const char *keys;
	bool narrow;
} oddities[] = {
	{ "valid_in_init", IB, { 2, 5, 2, 32 }, "100 Gb/sec (4X EDR)", " link=4X-EDR mbps=100000" },
	{ "junk_speed", IB, { 4, 5, 2, 0x11 }, "unknown (speed code 0x11)", " link=unknown" },
	{ "zero_speed", IB, { 4, 5, 2, 0 }, "unknown (speed code 0x0)", " link=unknown" },
	{ "future_speed", IB, { 4, 5, 2, 512 }, "unknown (speed code 0x200)", " link=unknown" },
	{ "junk_width", IB, { 4, 5, 3, 64 }, "unknown (width code 0x3)", " link=unknown" },
	{ "active_yet_polling",
	  IB,
	  { 4, 2, 2, 64 },
	  "unknown (the physical state says there is no link)",
	  " link=unknown" },
	{ "recovering", IB, { 5, 6, 2, 2 }, "20 Gb/sec (4X DDR)", " link=4X-DDR mbps=20000" },
	{ "no_physical_state",
	  IB,
	  { 4, 0, 2, 2 },
	  "20 Gb/sec (4X DDR)",
	  " link=4X-DDR mbps=20000" },
	{ "one_lane",
	  IB,
	  { 4, 5, 1, 128 },
	  "100 Gb/sec (1X NDR)",
	  " link=1X-NDR mbps=100000",
	  true },
	{ "one_xdr_lane", IB, { 4, 5, 1, 256 }, "200 Gb/sec (1X XDR)", " link=1X-XDR mbps=200000" },
	{ "omni_path",
	  OPA,
	  { 2, 5, 2, 32 },
	  "100 Gb/sec (Omni-Path)",
	  " link=Omni-Path mbps=100000" },
	{ "omni_path_1x", OPA, { 4, 5, 1, 32 }, "unknown (1 to 3 lanes)", " link=unknown", true },
	{ "omni_path_fdr",
	  OPA,
	  { 4, 5, 2, 16 },
	  "unknown (ambiguous Omni-Path codes)",
	  " link=unknown" },
	{ "efa",
	  LINKMON_OTHER_LAYER,
	  { 4, 5, 2, 32 },
	  "100 Gb/sec (nominal)",
	  " link=nominal mbps=100000" },
	{ "ethernet_ignores_lanes",
	  ETH,
	  { 4, 5, 1, 1, .netdev.mbps = 25000 },
	  "25 Gb/sec (Ethernet)",
	  " link=Ethernet mbps=25000" },
	{ "slow_ethernet",
	  ETH,
	  { 4, 5, .netdev.mbps = 10 },
	  "0.01 Gb/sec (Ethernet)",
	  " link=Ethernet mbps=10" },
	{ "ethernet_without_speed",
	  ETH,
	  { 4, 5, 2, 4 },
	  "unknown (no speed from the netdev)",
	  " link=unknown" },
	{ "ethernet_down", ETH, { 1, 2, .netdev.mbps = 25000 }, "none", "" },
};

NAMED_ROWS(other_readings, oddities);

static void other_readings(struct kunit *test)
{
	const struct oddity *row = test->param_value;
	struct linkmon_rate rate = linkmon_rate_decode(row->layer, &row->reading);

	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_rate_print, rate), row->text);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_rate_print_keys, "link", "mbps", rate),
			   row->keys);
	KUNIT_EXPECT_EQ(test, linkmon_rate_narrow(rate), row->narrow);
}

static void physical_states_depend_on_the_layer(struct kunit *test)
{
	KUNIT_EXPECT_STREQ(test, linkmon_phys_name(OPA, 9), "Offline");
	KUNIT_EXPECT_STREQ(test, linkmon_phys_name(IB, 9), "unknown");
	KUNIT_EXPECT_STREQ(test, linkmon_phys_name(OPA, 12), "unknown");
	KUNIT_EXPECT_STREQ(test, linkmon_phys_name(IB, 7), "Phy Test");
	KUNIT_EXPECT_STREQ(test, linkmon_phys_word(IB, 7), "PhyTest");
}

LINKMON_SUITE(rate, ROWS_CASE(every_width_and_speed), ROWS_CASE(other_readings),
	      KUNIT_CASE(physical_states_depend_on_the_layer));
