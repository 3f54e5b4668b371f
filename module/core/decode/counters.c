// SPDX-License-Identifier: GPL-2.0
#include "core/decode/counters.h"
#include "core/decode/registers.h"

/* Bit offsets into PortCounters, under sysfs's names. Each counter stops at all ones. */
static const struct field {
	const char *name;
	u8 offset;
	u8 bits;
	u8 wide_offset; /* in bytes, into mlx5's wide counters */
} fields[LINKMON_COUNTERS] = {
	[LINKMON_SYMBOL_ERROR] = { "symbol_error", 32, 16, 0x08 },
	[LINKMON_RECOVERY] = { "link_error_recovery", 48, 8, 0x10 },
	[LINKMON_LINK_DOWNED] = { "link_downed", 56, 8, 0x18 },
	[LINKMON_RCV_ERRORS] = { "port_rcv_errors", 64, 16, 0x20 },
	[LINKMON_REMOTE_PHYSICAL] = { "port_rcv_remote_physical_errors", 80, 16 },
	[LINKMON_SWITCH_RELAY] = { "port_rcv_switch_relay_errors", 96, 16 },
	[LINKMON_XMIT_DISCARDS] = { "port_xmit_discards", 112, 16 },
	[LINKMON_XMIT_CONSTRAINT] = { "port_xmit_constraint_errors", 128, 8 },
	[LINKMON_RCV_CONSTRAINT] = { "port_rcv_constraint_errors", 136, 8 },
	[LINKMON_INTEGRITY] = { "local_link_integrity_errors", 152, 4, 0x50 },
	[LINKMON_OVERRUN] = { "excessive_buffer_overrun_errors", 156, 4, 0x58 },
	[LINKMON_VL15_DROPPED] = { "VL15_dropped", 176, 16 },
};

static u16 extract(const u8 *attribute, const struct field *field)
{
	const u8 *at = attribute + field->offset / 8;
	u16 word = at[0] << 8 | at[1];

	return (u16)(word << field->offset % 8) >> (16 - field->bits);
}

/* @kept has a bit for each counter that the adapter really keeps. Fills @rise for all. */
void linkmon_counters_update(struct linkmon_counters *counters, const u8 *attribute, u16 kept,
			     u32 *rise)
{
	int i;

	counters->saturated = 0;
	for (i = 0; i < LINKMON_COUNTERS; i++) {
		u16 value = kept & BIT(i) ? extract(attribute, &fields[i]) : 0;
		bool is_full = value == BIT(fields[i].bits) - 1;
		u64 before = counters->hardware[i];

		rise[i] = 0;
		if (is_full && counters->wide & BIT(i) && counters->comparable)
			continue;
		counters->wide &= ~BIT(i);
		if (counters->comparable && !(is_full && before > value))
			rise[i] = linkmon_counters_rise(before, value);
		counters->total[i] += rise[i];
		counters->hardware[i] = value;
		if (is_full)
			counters->saturated |= BIT(i);
	}
	counters->measured = kept;
	counters->comparable = true;
	counters->current_values = true;
}

/* Takes over the counters that are full. One that is less than its narrow one is not kept by this firmware. */
void linkmon_counters_update_wide(struct linkmon_counters *counters, const u8 *wide_counters,
				  u32 *rise)
{
	int i;

	for (i = 0; i < LINKMON_COUNTERS; i++) {
		u64 value = linkmon_register_number(wide_counters + fields[i].wide_offset, 8);

		rise[i] = 0;
		if (!fields[i].wide_offset || !((counters->saturated | counters->wide) & BIT(i)))
			continue;
		if (value < BIT(fields[i].bits) - 1) {
			counters->wide &= ~BIT(i);
			continue;
		}
		if (counters->wide & BIT(i))
			rise[i] = min_t(u64, linkmon_counters_rise(counters->hardware[i], value),
					U32_MAX);
		counters->total[i] += rise[i];
		counters->hardware[i] = value;
		counters->wide |= BIT(i);
		counters->saturated &= ~BIT(i);
	}
}

/* On Ethernet the only one is port_rcv_errors, which there counts frames with a bad CRC. */
void linkmon_counters_update_crc(struct linkmon_counters *counters, u64 frames, u32 *rise)
{
	u64 *before = &counters->hardware[LINKMON_RCV_ERRORS];

	memset(rise, 0, LINKMON_COUNTERS * sizeof(*rise));
	if (counters->comparable)
		rise[LINKMON_RCV_ERRORS] =
			min_t(u64, linkmon_counters_rise(*before, frames), U32_MAX);
	counters->total[LINKMON_RCV_ERRORS] += rise[LINKMON_RCV_ERRORS];
	*before = frames;
	counters->measured = BIT(LINKMON_RCV_ERRORS);
	counters->comparable = true;
	counters->current_values = true;
}

/* The totals stand, but what the hardware holds now is unknown. */
void linkmon_counters_unread(struct linkmon_counters *counters)
{
	counters->current_values = false;
	counters->saturated = 0;
}

const char *linkmon_counters_name(enum linkmon_counter which)
{
	return fields[which].name;
}

void linkmon_counters_print(struct seq_buf *out, const struct linkmon_counters *counters)
{
	int i;

	for (i = 0; i < LINKMON_COUNTERS; i++) {
		const char *name = fields[i].name;

		if (!(counters->measured & BIT(i)))
			seq_buf_printf(out, "%s: unknown\n", name);
		else if (!counters->current_values)
			seq_buf_printf(out, "%s: %llu hardware=unknown\n", name,
				       counters->total[i]);
		else
			seq_buf_printf(out, "%s: %llu hardware=%llu%s\n", name, counters->total[i],
				       counters->hardware[i],
				       counters->saturated & BIT(i) ? " saturated" : "");
	}
}
