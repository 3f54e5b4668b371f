// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/decode/module.h"
#include "core/decode/registers.h"

/* Offsets into PDDR's module page. Each limit is a high one, and then a low one. */
enum {
	TYPE = 0x0c,
	VENDOR = 0x1c,
	PART = 0x2c,
	SERIAL = 0x44,
	TEMPERATURE = 0x54,
	RX_POWERS = 0x58,
	TX_POWERS = 0x68,
	TEMPERATURE_LIMITS = 0x88,
	RX_LIMITS = 0x90,
	TX_LIMITS = 0x94,
	MEASURED = 0xa6,
};

#define MEASURES_TX BIT(2)
#define MEASURES_RX BIT(3)
#define SEPARATE_RX_LANES 0x80

/* From PMLP. */
struct linkmon_lanes linkmon_module_lanes(const u8 *bytes)
{
	struct linkmon_lanes lanes = { .count = bytes[3] <= LINKMON_LANES ? bytes[3] : 0 };
	int i;

	for (i = 0; i < lanes.count; i++) {
		const u8 *word = bytes + 4 + 4 * i;

		lanes.tx[i] = word[1] & 0xf;
		lanes.rx[i] = bytes[0] & SEPARATE_RX_LANES ? word[0] & 0xf : lanes.tx[i];
		if (lanes.tx[i] >= LINKMON_LANES || lanes.rx[i] >= LINKMON_LANES)
			return (struct linkmon_lanes){};
	}
	return lanes;
}

/* 16 bytes, padded with spaces or zeros. The rest of @to is zero already. */
static void copy_name(char *to, const u8 *from)
{
	int length = strnlen((const char *)from, 16);

	while (length && from[length - 1] == ' ')
		length--;
	for (; length && *from == ' '; length--)
		from++;
	for (; length--; from++)
		*to++ = *from < ' ' || *from > '~' || *from == '"' || *from == '\\' ? '?' : *from;
}

/* It is kept in 256ths of a degree. */
static s16 temperature_at(const u8 *at)
{
	int raw = (s16)linkmon_register_number(at, 2);

	return (raw * 10 + (raw < 0 ? -128 : 128)) / 256;
}

/* Without @microwatts, firmware gives whole dBm. */
static s16 power_at(const u8 *at, bool microwatts)
{
	u16 raw = linkmon_register_number(at, 2);

	return microwatts ? linkmon_power_of(raw * 10) :
			    clamp((s16)raw * 10, LINKMON_DARK, -LINKMON_DARK);
}

static void decode_powers(struct linkmon_powers *powers, const u8 *at, const u8 *lanes, int count,
			  bool microwatts)
{
	for (powers->count = 0; powers->count < count; powers->count++)
		powers->lane[powers->count] = power_at(at + 2 * lanes[powers->count], microwatts);
}

void linkmon_module_decode(struct linkmon_module *module, const u8 *page,
			   const struct linkmon_lanes *lanes, bool microwatts)
{
	u8 measured = page[MEASURED];

	memset(module, 0, sizeof(*module));
	module->type = page[TYPE] >> 4 <= LINKMON_CABLE_NONE ? page[TYPE] >> 4 :
							       LINKMON_CABLE_UNKNOWN;
	if (module->type == LINKMON_CABLE_NONE)
		return;
	copy_name(module->cable.vendor, page + VENDOR);
	copy_name(module->cable.part, page + PART);
	copy_name(module->cable.serial, page + SERIAL);
	/* A module without a sensor reads exactly zero. */
	module->has_temperature = linkmon_register_number(page + TEMPERATURE, 2);
	module->temperature = temperature_at(page + TEMPERATURE);
	module->temperature_limits =
		(struct linkmon_limits){ temperature_at(page + TEMPERATURE_LIMITS),
					 temperature_at(page + TEMPERATURE_LIMITS + 2) };
	module->rx_limits = (struct linkmon_limits){ power_at(page + RX_LIMITS, microwatts),
						     power_at(page + RX_LIMITS + 2, microwatts) };
	module->tx_limits = (struct linkmon_limits){ power_at(page + TX_LIMITS, microwatts),
						     power_at(page + TX_LIMITS + 2, microwatts) };
	if (measured & MEASURES_RX)
		decode_powers(&module->rx, page + RX_POWERS, lanes->rx, lanes->count, microwatts);
	if (measured & MEASURES_TX)
		decode_powers(&module->tx, page + TX_POWERS, lanes->tx, lanes->count, microwatts);
}

/* By the standards for SFP, for QSFP (SFF-8636) and for newer modules (CMIS). Zero is "not there". */
static const struct layout {
	u8 identifiers[6];
	u8 vendor, part, serial, temperature, rx, tx;
	struct linkmon_eeprom_part parts[4];
} layouts[] = {
	{ { 0x03 }, 20, 40, 68, 0, 0, 0, { { 20, 64 } } },
	{ { 0x0c, 0x0d, 0x11 }, 148, 168, 196, 22, 34, 50, { { 22, 2 }, { 34, 24 }, { 148, 64 } } },
	{ { 0x18, 0x19, 0x1b, 0x1e, 0x1f, 0x20 },
	  129,
	  148,
	  166,
	  14,
	  0,
	  0,
	  { { 14, 2 }, { 129, 53 } } },
};

static const struct layout *layout_of(u8 identifier)
{
	int i;

	for (i = 0; identifier && i < ARRAY_SIZE(layouts); i++)
		if (memchr(layouts[i].identifiers, identifier, sizeof(layouts[i].identifiers)))
			return &layouts[i];
	return NULL;
}

/* They end with an empty one. NULL for a kind of module that we do not know. */
const struct linkmon_eeprom_part *linkmon_module_eeprom_parts(u8 first_byte)
{
	return layout_of(first_byte) ? layout_of(first_byte)->parts : NULL;
}

/* A copper cable has zeros there. */
static void decode_eeprom_powers(struct linkmon_powers *powers, const u8 *at)
{
	for (powers->count = 0; linkmon_register_number(at, 8) && powers->count < 4;
	     powers->count++)
		powers->lane[powers->count] =
			linkmon_power_of(linkmon_register_number(at + 2 * powers->count, 2));
}

void linkmon_module_decode_eeprom(struct linkmon_module *module, const u8 *eeprom)
{
	const struct layout *layout = layout_of(eeprom[0]);

	memset(module, 0, sizeof(*module));
	if (!layout)
		return;
	copy_name(module->cable.vendor, eeprom + layout->vendor);
	copy_name(module->cable.part, eeprom + layout->part);
	copy_name(module->cable.serial, eeprom + layout->serial);
	module->has_temperature = layout->temperature &&
				  linkmon_register_number(eeprom + layout->temperature, 2);
	module->temperature = temperature_at(eeprom + layout->temperature);
	if (layout->rx) {
		decode_eeprom_powers(&module->rx, eeprom + layout->rx);
		decode_eeprom_powers(&module->tx, eeprom + layout->tx);
	}
}

const char *linkmon_module_type_name(enum linkmon_cable_type type)
{
	static const char *const names[] = { "unknown", "active", "optical", "copper", "none" };

	return names[type];
}
