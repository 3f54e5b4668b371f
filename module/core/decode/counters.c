// SPDX-License-Identifier: GPL-2.0
#include "core/decode/counters.h"

/* Bit offsets into PortCounters, under sysfs's names. Each counter stops at all ones. */
static const struct field {
	const char *name;
	u8 offset;
	u8 bits;
} fields[LINKMON_COUNTERS] = {
	[LINKMON_SYMBOL_ERROR] = { "symbol_error", 32, 16 },
	[LINKMON_RECOVERY] = { "link_error_recovery", 48, 8 },
	[LINKMON_LINK_DOWNED] = { "link_downed", 56, 8 },
	[LINKMON_RCV_ERRORS] = { "port_rcv_errors", 64, 16 },
	[LINKMON_REMOTE_PHYSICAL] = { "port_rcv_remote_physical_errors", 80, 16 },
	[LINKMON_SWITCH_RELAY] = { "port_rcv_switch_relay_errors", 96, 16 },
	[LINKMON_XMIT_DISCARDS] = { "port_xmit_discards", 112, 16 },
	[LINKMON_XMIT_CONSTRAINT] = { "port_xmit_constraint_errors", 128, 8 },
	[LINKMON_RCV_CONSTRAINT] = { "port_rcv_constraint_errors", 136, 8 },
	[LINKMON_INTEGRITY] = { "local_link_integrity_errors", 152, 4 },
	[LINKMON_OVERRUN] = { "excessive_buffer_overrun_errors", 156, 4 },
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
		u16 before = counters->hardware[i];

		rise[i] = counters->comparable ? linkmon_counters_rise(before, value) : 0;
		counters->total[i] += rise[i];
		counters->hardware[i] = value;
		if (value == BIT(fields[i].bits) - 1)
			counters->saturated |= BIT(i);
	}
	counters->measured = kept;
	counters->comparable = true;
	counters->current_values = true;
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
