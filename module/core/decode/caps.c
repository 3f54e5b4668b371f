// SPDX-License-Identifier: GPL-2.0
#include "core/decode/caps.h"
#include "core/decode/rate.h"
#include "core/decode/registers.h"

/* Byte offsets into PortInfo. */
enum {
	MKEY = 0,
	CAPABILITY_MASK_LOW = 22,
	WIDTH_ENABLED = 29,
	WIDTH_SUPPORTED = 30,
	SPEED_SUPPORTED = 32, /* high nibble */
	MKEY_PROTECTION = 34, /* two high bits */
	SPEED_ENABLED = 35, /* low nibble */
	EXTENDED_2 = 56, /* active, supported and enabled in 2, 2 and 3 bits */
	CAPABILITY_MASK_2 = 60,
	EXTENDED_SUPPORTED = 62, /* low nibble; the active speed is in the high one */
	EXTENDED_ENABLED = 63, /* low five bits */
};

#define HAS_EXTENDED BIT(14)
#define HAS_MASK_2 BIT(15)
#define HAS_2X BIT(4)
#define HAS_HDR BIT(5)
#define HAS_NDR BIT(10)
#define HAS_XDR (BIT(11) | BIT(12))

#define EXTENDED_DISABLED 30

/* The extended field has FDR, EDR, HDR and NDR in the order of our own codes. */
static u16 speeds_of(u8 legacy, u8 extended, u8 extended_2)
{
	return (legacy & 0x7) | (extended & 0xf) * LINKMON_FDR | (extended_2 & 1) * LINKMON_XDR;
}

struct linkmon_caps linkmon_caps_decode(const u8 *info)
{
	u16 mask = linkmon_register_number(info + CAPABILITY_MASK_LOW, 2);
	u16 mask_2 = mask & HAS_MASK_2 ? linkmon_register_number(info + CAPABILITY_MASK_2, 2) : 0;
	u8 widths = LINKMON_1X | LINKMON_4X | LINKMON_8X | LINKMON_12X;
	u16 speeds = LINKMON_SDR | LINKMON_DDR | LINKMON_QDR;
	u8 extended = info[EXTENDED_ENABLED] & 0x1f;
	struct linkmon_caps caps;

	/* Bits that the capability masks do not vouch for are reserved, and may hold anything. */
	if (mask_2 & HAS_2X)
		widths |= LINKMON_2X;
	if (mask & HAS_EXTENDED)
		speeds |= LINKMON_FDR | LINKMON_EDR | (mask_2 & HAS_HDR ? LINKMON_HDR : 0) |
			  (mask_2 & HAS_NDR ? LINKMON_NDR : 0);
	if ((mask_2 & HAS_XDR) == HAS_XDR)
		speeds |= LINKMON_XDR;
	if (extended == EXTENDED_DISABLED)
		extended = 0;

	caps.width_supported = widths & info[WIDTH_SUPPORTED];
	caps.width_enabled = caps.width_supported & info[WIDTH_ENABLED];
	caps.speed_supported = speeds & speeds_of(info[SPEED_SUPPORTED] >> 4,
						  info[EXTENDED_SUPPORTED], info[EXTENDED_2] >> 3);
	caps.speed_enabled = caps.speed_supported &
			     speeds_of(info[SPEED_ENABLED], extended, info[EXTENDED_2]);
	caps.speed_active = speeds & (LINKMON_NDR | LINKMON_XDR) &
			    speeds_of(0, info[EXTENDED_SUPPORTED] >> 4, info[EXTENDED_2] >> 5);
	if (caps.speed_active & LINKMON_XDR)
		caps.speed_active = LINKMON_XDR;
	caps.known = true;
	caps.has_mkey = linkmon_register_number(info + MKEY, 8) || info[MKEY_PROTECTION] >> 6;
	return caps;
}
