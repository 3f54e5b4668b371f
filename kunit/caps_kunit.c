// SPDX-License-Identifier: GPL-2.0
#include "core/decode/caps.h"
#include "core/decode/rate.h"
#include "table.h"

static const struct port_info {
	const char *name;
	u8 bytes[64];
	const char *widths, *speeds_supported, *speeds_enabled;
} port_infos[] = {
	{ "reserved_bits_are_ignored",
	  { [56] = 0xff, [60] = 0xff, 0xff, 0xff, 0xff },
	  "1X,4X",
	  "SDR,DDR,QDR",
	  "SDR,DDR,QDR" },
	{ "edr",
	  { [22] = 0x40, [62] = 0x2f, 0x02 },
	  "1X,4X",
	  "SDR,DDR,QDR,FDR,EDR",
	  "SDR,DDR,QDR,EDR" },
	{ "extended_speeds_disabled",
	  { [22] = 0x40, [62] = 0x03, 30 },
	  "1X,4X",
	  "SDR,DDR,QDR,FDR,EDR",
	  "SDR,DDR,QDR" },
	{ "xdr",
	  { [22] = 0xc0, [56] = 0x29, [60] = 0x1c, 0x30, 0x0c, 0x08 },
	  "1X,2X,4X",
	  "SDR,DDR,QDR,HDR,NDR,XDR",
	  "SDR,DDR,QDR,NDR,XDR" },
};

NAMED_ROWS(decoding, port_infos);

static void decoding(struct kunit *test)
{
	const struct port_info *row = test->param_value;
	struct linkmon_caps caps;
	u8 bytes[64];

	/* All claim 1X, 2X and 4X, and SDR, DDR and QDR. */
	memcpy(bytes, row->bytes, sizeof(bytes));
	memcpy(bytes + 29, "\x13\x13\x00\x71\x00\x00\x47", 7);
	caps = linkmon_caps_decode(bytes);

	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_rate_print_widths, caps.width_enabled),
			   row->widths);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_rate_print_speeds, caps.speed_supported),
			   row->speeds_supported);
	KUNIT_EXPECT_STREQ(test, PRINTED(test, linkmon_rate_print_speeds, caps.speed_enabled),
			   row->speeds_enabled);
}

LINKMON_SUITE(caps, ROWS_CASE(decoding));
