/* SPDX-License-Identifier: GPL-2.0 */
/* A cable's module: who made it, and what it measures. From mlx5's firmware, or from its own memory. */
#ifndef LINKMON_DECODE_MODULE_H
#define LINKMON_DECODE_MODULE_H

#include "core/decode/ber.h"

#define LINKMON_LANES 8
#define LINKMON_NO_TEMPERATURE S16_MIN
#define LINKMON_EEPROM_SIZE 256

enum linkmon_cable_type {
	LINKMON_CABLE_UNKNOWN,
	LINKMON_CABLE_ACTIVE,
	LINKMON_CABLE_OPTICAL,
	LINKMON_CABLE_COPPER,
	LINKMON_CABLE_NONE,
};

/* Printable, and without quotes or backslashes. */
struct linkmon_cable {
	char vendor[17];
	char part[17];
	char serial[17];
};

/* Which of the module's lanes each of the port's is. Split cables share a module. */
struct linkmon_lanes {
	u8 count;
	u8 rx[LINKMON_LANES];
	u8 tx[LINKMON_LANES];
};

struct linkmon_limits {
	s16 high, low; /* equal if the module names none */
};

struct linkmon_powers {
	s16 lane[LINKMON_LANES];
	u16 count; /* zero if they are not measured */
};

struct linkmon_module {
	struct linkmon_cable cable;
	u8 type;
	bool has_temperature;
	s16 temperature; /* in tenths of a degree */
	struct linkmon_powers rx, tx;
	struct linkmon_limits temperature_limits, rx_limits, tx_limits;
};

/* A part of a module's memory that can be read without clearing its latched flags. */
struct linkmon_eeprom_part {
	u8 offset;
	u8 length;
};

struct linkmon_lanes linkmon_module_lanes(const u8 *bytes);
void linkmon_module_decode(struct linkmon_module *module, const u8 *page,
			   const struct linkmon_lanes *lanes, bool microwatts);
const struct linkmon_eeprom_part *linkmon_module_eeprom_parts(u8 first_byte);
void linkmon_module_decode_eeprom(struct linkmon_module *module, const u8 *eeprom);
const char *linkmon_module_type_name(enum linkmon_cable_type type);

static inline bool linkmon_module_is_known(const struct linkmon_module *module)
{
	return module->type || module->cable.vendor[0] || module->cable.serial[0];
}

#endif
