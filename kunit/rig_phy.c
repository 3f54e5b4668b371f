// SPDX-License-Identifier: GPL-2.0
/* The imaginary port's registers. Their offsets are checked elsewhere; this is for what is made of them. */
#include "rig.h"

/* 400GbE's line rate. */
#define BITS_A_MS 425000000ULL

static void count_bits(struct rig *rig)
{
	struct rig_phy *phy = &rig->phy;
	u64 ms = linkmon_to_ms(rig->now.uptime_us - (phy->counted_us ?: rig->now.uptime_us));
	u64 raw = ms * BITS_A_MS * phy->raw_digit;
	u32 i;

	for (i = 0; i < phy->raw_exponent; i++)
		raw = div64_u64(raw, 10);
	phy->counted_us = rig->now.uptime_us;
	phy->ms += ms;
	phy->bits += ms * BITS_A_MS;
	phy->raw += raw;
}

static void fill_module(const struct rig *rig, u8 *bytes)
{
	int lane;

	bytes[0x0c] = (rig->phy.serial ? LINKMON_CABLE_OPTICAL : LINKMON_CABLE_NONE) << 4;
	memcpy(bytes + 0x1c, " A \"B\"\n", 7);
	bytes[0x44] = '0' + rig->phy.serial;
	bytes[0x54] = rig->phy.temperature;
	bytes[0x88] = 75;
	bytes[0xa6] = 0x1f;
	rig_put(bytes + 0x90, 4, 3162 << 16 | 100);
	for (lane = 0; lane < 2 && rig->link.state > LINKMON_DOWN; lane++)
		rig_put(bytes + 0x58 + 2 * lane, 2, lane ? rig->phy.rx_uw : 1000);
}

void rig_fill_register(struct rig *rig, enum linkmon_register which, u8 *bytes)
{
	const struct rig_phy *phy = &rig->phy;
	int i;

	count_bits(rig);
	if (which == LINKMON_REG_FEATURES) {
		memset(bytes, phy->offered ? 0xff : 0, LINKMON_REGISTER_SIZE);
	} else if (phy->noise) {
		for (i = 0; i < LINKMON_REGISTER_SIZE; i++)
			bytes[i] = rig_random(rig, 2) ? rig_random(rig, 256) :
							rig_random(rig, 2) * 255;
	} else if (which == LINKMON_REG_FRAME_COUNTERS) {
		rig_put(bytes + 0x18, 8, rig->netdev.crc_errors);
	} else if (which == LINKMON_REG_PHYSICAL_COUNTERS) {
		rig_put(bytes + 0xc8, 4, rig->falls);
	} else if (which == LINKMON_REG_BIT_COUNTERS) {
		rig_put(bytes + 0x08, 8, phy->ms);
		rig_put(bytes + 0x10, 8, phy->bits + 1);
		rig_put(bytes + 0x18, 8, phy->left);
		rig_put(bytes + 0x20, 8, phy->raw);
		rig_put(bytes + 0x84, 8, phy->left);
	} else if (which == LINKMON_REG_LAST_DOWN && !phy->blank_page) {
		bytes[0x0f] = phy->fell.local;
		bytes[0x13] = rig->link.state > LINKMON_DOWN ? phy->fell.remote : 0;
	} else if (which == LINKMON_REG_STATUS) {
		rig_put(bytes + 0x0e, 2, rig->link.state > LINKMON_DOWN ? 0 : phy->status);
	} else if (which == LINKMON_REG_LANES) {
		rig_put(bytes, 4, 2);
		bytes[9] = 1;
	} else if (which == LINKMON_REG_MODULE) {
		fill_module(rig, bytes);
	}
}

#define SET(name, field) (!strcmp(key, name) && (rig->phy.field = value, true))

bool rig_set_phy(struct rig *rig, const char *key, u32 value)
{
	count_bits(rig);
	if (!strcmp(key, "connectx")) {
		rig->id.is_mlx5 = true;
		rig->id.has_registers = true;
		rig->phy = (struct rig_phy){ .offered = value,
					     .raw_digit = 2,
					     .raw_exponent = 9,
					     .temperature = 62,
					     .rx_uw = 776,
					     .serial = 1 };
		return true;
	}
	if (!strcmp(key, "residue"))
		return rig->phy.left += value;
	return SET("noise", noise) || SET("blank_page", blank_page) ||
	       SET("raw_digit", raw_digit) || SET("raw_exponent", raw_exponent) ||
	       SET("status", status) || SET("temperature", temperature) || SET("rx_uw", rx_uw) ||
	       SET("serial", serial) || SET("local", next.local) || SET("remote", next.remote);
}
