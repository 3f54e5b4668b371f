// SPDX-License-Identifier: GPL-2.0
#include "core/decode/rate.h"
#include "core/base/text.h"

static const struct width {
	u8 code;
	u8 lanes;
} widths[] = {
	{ LINKMON_1X, 1 }, { LINKMON_2X, 2 },	{ LINKMON_4X, 4 },
	{ LINKMON_8X, 8 }, { LINKMON_12X, 12 },
};

/*
 * Our own table, because the kernel's prints any speed newer than itself as SDR.
 * lane_mbps follows sysfs; data_mbps is what the line coding leaves of it.
 */
static const struct speed {
	const char *name;
	u16 code;
	u32 lane_mbps;
	u32 data_mbps;
} speeds[] = {
	{ "SDR", LINKMON_SDR, 2500, 2000 },	{ "DDR", LINKMON_DDR, 5000, 4000 },
	{ "QDR", LINKMON_QDR, 10000, 8000 },	{ "FDR10", LINKMON_FDR10, 10000, 10000 },
	{ "FDR", LINKMON_FDR, 14000, 13636 },	{ "EDR", LINKMON_EDR, 25000, 25000 },
	{ "HDR", LINKMON_HDR, 50000, 50000 },	{ "NDR", LINKMON_NDR, 100000, 100000 },
	{ "XDR", LINKMON_XDR, 200000, 200000 },
};

static const char *const labels[] = {
	[LINKMON_RATE_ETHERNET] = "Ethernet",
	[LINKMON_RATE_OMNI_PATH] = "Omni-Path",
	[LINKMON_RATE_NOMINAL] = "nominal",
	[LINKMON_RATE_REMEMBERED] = "remembered",
	[LINKMON_RATE_NO_LINK] = "the physical state says there is no link",
	[LINKMON_RATE_UNSTABLE] = "unstable",
	[LINKMON_RATE_NO_NETDEV_SPEED] = "no speed from the netdev",
	[LINKMON_RATE_OPA_NARROW] = "1 to 3 lanes",
	[LINKMON_RATE_OPA_AMBIGUOUS] = "ambiguous Omni-Path codes",
};

static unsigned int lanes_of(u8 code)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(widths); i++)
		if (widths[i].code == code)
			return widths[i].lanes;
	return 0;
}

static const struct speed *speed_of(u16 code)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(speeds); i++)
		if (speeds[i].code == code)
			return &speeds[i];
	return NULL;
}

static enum linkmon_rate_kind kind_of(enum linkmon_layer layer,
				      const struct linkmon_reading *reading)
{
	if (linkmon_phys_denies_link(layer, reading->phys))
		return LINKMON_RATE_NO_LINK;
	if (!lanes_of(reading->width))
		return LINKMON_RATE_BAD_WIDTH;
	if (!speed_of(reading->speed))
		return LINKMON_RATE_BAD_SPEED;
	if (layer == LINKMON_INFINIBAND)
		return LINKMON_RATE_LANES;
	if (layer != LINKMON_OMNI_PATH)
		return LINKMON_RATE_NOMINAL;

	/* hfi1 reports 2X and 3X as 1X, and 12.5 Gb/s a lane as FDR. */
	if (reading->width == LINKMON_1X)
		return LINKMON_RATE_OPA_NARROW;
	if (reading->width == LINKMON_4X && reading->speed == LINKMON_EDR)
		return LINKMON_RATE_OMNI_PATH;
	return LINKMON_RATE_OPA_AMBIGUOUS;
}

struct linkmon_rate linkmon_rate_decode(enum linkmon_layer layer,
					const struct linkmon_reading *reading)
{
	struct linkmon_rate rate = {};

	/* A DOWN port owes us only its two state fields (InfiniBand C14-24.2.1). */
	if (reading->state <= LINKMON_DOWN)
		return rate;

	if (layer == LINKMON_ETHERNET) {
		rate.mbps = reading->netdev.mbps;
		rate.kind = rate.mbps ? LINKMON_RATE_ETHERNET : LINKMON_RATE_NO_NETDEV_SPEED;
		return rate;
	}

	rate.width = reading->width;
	rate.speed = reading->speed;
	rate.kind = kind_of(layer, reading);
	if (rate.kind < LINKMON_RATE_BAD_WIDTH)
		rate.mbps = lanes_of(rate.width) * speed_of(rate.speed)->lane_mbps;
	return rate;
}

bool linkmon_rate_equal(struct linkmon_rate a, struct linkmon_rate b)
{
	return a.kind == b.kind && a.mbps == b.mbps && a.width == b.width && a.speed == b.speed;
}

/* Whether the value describes the link, and so may be judged. */
bool linkmon_rate_measured(struct linkmon_rate rate)
{
	return rate.mbps && rate.kind != LINKMON_RATE_NOMINAL;
}

/* 2X, and 1X at XDR, are sold as products; any other single lane is a fallback. */
bool linkmon_rate_narrow(struct linkmon_rate rate)
{
	if (rate.kind == LINKMON_RATE_LANES)
		return rate.width == LINKMON_1X && rate.speed <= LINKMON_NDR;
	return rate.kind == LINKMON_RATE_OPA_NARROW;
}

static bool has_lanes(struct linkmon_rate rate)
{
	return rate.kind == LINKMON_RATE_LANES || rate.kind == LINKMON_RATE_OMNI_PATH;
}

u32 linkmon_rate_lane_mbps(struct linkmon_rate rate)
{
	return has_lanes(rate) ? speed_of(rate.speed)->lane_mbps : 0;
}

u32 linkmon_rate_data_mbps(struct linkmon_rate rate)
{
	return has_lanes(rate) ? lanes_of(rate.width) * speed_of(rate.speed)->data_mbps : rate.mbps;
}

void linkmon_rate_print(struct seq_buf *out, struct linkmon_rate rate)
{
	if (rate.mbps)
		linkmon_text_thousandths(out, rate.mbps);

	if (rate.kind == LINKMON_RATE_LANES)
		seq_buf_printf(out, " Gb/sec (%uX %s)", lanes_of(rate.width),
			       speed_of(rate.speed)->name);
	else if (rate.mbps)
		seq_buf_printf(out, " Gb/sec (%s)", labels[rate.kind]);
	else if (rate.kind == LINKMON_RATE_NONE)
		seq_buf_printf(out, "none");
	else if (rate.kind == LINKMON_RATE_BAD_WIDTH)
		seq_buf_printf(out, "unknown (width code 0x%x)", rate.width);
	else if (rate.kind == LINKMON_RATE_BAD_SPEED)
		seq_buf_printf(out, "unknown (speed code 0x%x)", rate.speed);
	else
		seq_buf_printf(out, "unknown (%s)", labels[rate.kind]);
}

/* As in " was=4X-HDR was_mbps=200000"; nothing where there was no link. */
void linkmon_rate_print_keys(struct seq_buf *out, const char *link_key, const char *mbps_key,
			     struct linkmon_rate rate)
{
	if (rate.kind == LINKMON_RATE_LANES)
		seq_buf_printf(out, " %s=%uX-%s", link_key, lanes_of(rate.width),
			       speed_of(rate.speed)->name);
	else if (rate.kind != LINKMON_RATE_NONE)
		seq_buf_printf(out, " %s=%s", link_key, rate.mbps ? labels[rate.kind] : "unknown");
	if (rate.mbps)
		seq_buf_printf(out, " %s=%u", mbps_key, rate.mbps);
}

void linkmon_rate_print_widths(struct seq_buf *out, u8 mask)
{
	int i, count = 0;

	for (i = 0; i < ARRAY_SIZE(widths); i++)
		if (mask & widths[i].code)
			seq_buf_printf(out, "%s%uX", count++ ? "," : "", widths[i].lanes);
	if (!count)
		seq_buf_printf(out, "unknown");
}

void linkmon_rate_print_speeds(struct seq_buf *out, u16 mask)
{
	int i, count = 0;

	for (i = 0; i < ARRAY_SIZE(speeds); i++)
		if (mask & speeds[i].code)
			seq_buf_printf(out, "%s%s", count++ ? "," : "", speeds[i].name);
	if (!count)
		seq_buf_printf(out, "unknown");
}
