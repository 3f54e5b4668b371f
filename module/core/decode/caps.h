/* SPDX-License-Identifier: GPL-2.0 */
/* The widths and speeds that a port can use, from PortInfo. */
#ifndef LINKMON_DECODE_CAPS_H
#define LINKMON_DECODE_CAPS_H

#include "core/base/kernel.h"

/* Masks of enum linkmon_width and enum linkmon_speed; zero if unknown. */
struct linkmon_caps {
	u8 width_supported;
	u8 width_enabled;
	u16 speed_supported;
	u16 speed_enabled;
	u16 speed_active; /* only if it is NDR or XDR */
	bool known;
	bool has_mkey; /* the subnet manager protects the port, and so probably its peer */
};

struct linkmon_caps linkmon_caps_decode(const u8 *port_info);

#endif
