// SPDX-License-Identifier: GPL-2.0
/*
 * The signal, the cable and the reasons for a fall. Besides the settings below, it takes:
 *
 *   raw_ber=4e-5       from now on
 *   residue=N          errors that no correction caught
 *   vendor=TEXT, serial=TEXT   with \x20 for a space
 *   clear_phy          as mlxlink --pc does
 */
#include <linux/string.h>
#include <linux/string_helpers.h>

#include "connectx.h"
#include "layouts.h"

#define BITS_A_MS 212500000ULL
#define LANES 4
#define BINS 16
#define BITS_A_BLOCK 5440
#define OPTICAL 2
#define RS544 7
#define REASON_MANAGEMENT 22
#define GROUP_WIDE 0x21
#define GROUP_HISTOGRAM 0x23

static const struct script_setting settings[] = {
	SCRIPT_SETTING(struct cx_phy, cable_type), SCRIPT_SETTING(struct cx_phy, temperature),
	SCRIPT_SETTING(struct cx_phy, rx_uw),	   SCRIPT_SETTING(struct cx_phy, rx3_uw),
	SCRIPT_SETTING(struct cx_phy, local),	   SCRIPT_SETTING(struct cx_phy, remote),
	SCRIPT_SETTING(struct cx_phy, blame),	   SCRIPT_SETTING(struct cx_phy, numbered),
	SCRIPT_SETTING(struct cx_phy, blank),	   SCRIPT_SETTING(struct cx_phy, wide),
	SCRIPT_SETTING(struct cx_phy, module_ms),  {},
};

void cx_phy_init(struct cx_phy *phy)
{
	*phy = (struct cx_phy){ .raw_digit = 2,
				.raw_exponent = 9,
				.cable_type = OPTICAL,
				.temperature = 55,
				.rx_uw = 776,
				.vendor = "ACME",
				.serial = "A1234",
				.counted_at = ktime_get() };
}

/* Brings the counts up to now. */
void cx_phy_count(struct cx_link *link)
{
	struct cx_phy *phy = &link->phy;
	u64 ms = ktime_ms_delta(ktime_get(), phy->counted_at);

	phy->counted_at = ktime_add_ms(phy->counted_at, ms);
	phy->counts.ms += ms;
	if (link->state == IB_PORT_DOWN)
		return;
	phy->counts.bits += ms * BITS_A_MS;
	phy->counts.raw +=
		div64_u64(ms * BITS_A_MS * phy->raw_digit, int_pow(10, phy->raw_exponent));
}

/* After link_downed has counted it. */
void cx_phy_fall(struct cx_link *link)
{
	struct cx_phy *phy = &link->phy;

	phy->fell_local = phy->numbered ? 2 + link->counters.link_downed % 8 : phy->local;
	if (link->switched_off)
		phy->fell_local = REASON_MANAGEMENT;
	phy->fell_remote = phy->remote;
	phy->fell_blame = phy->blame;
}

bool cx_phy_word(struct cx_link *link, const struct script_word *word)
{
	struct cx_phy *phy = &link->phy;
	char *name = script_is(word, "vendor") ? phy->vendor :
		     script_is(word, "serial") ? phy->serial :
						 NULL;

	cx_phy_count(link);
	if (script_is(word, "raw_ber"))
		return sscanf(word->text, "%ue-%u", &phy->raw_digit, &phy->raw_exponent) == 2;
	if (name)
		string_unescape((char *)word->text, name, sizeof(phy->vendor), UNESCAPE_HEX);
	else if (script_is(word, "residue"))
		phy->counts.left += word->value;
	else if (script_is(word, "clear_phy"))
		phy->counts = (struct cx_bits){};
	else
		return script_set(settings, phy, word);
	return true;
}

static void set_bit_of(u8 *mask, int bit)
{
	((__be32 *)mask)[3 - bit / 32] |= cpu_to_be32(BIT(bit % 32));
}

static void read_features(const struct cx_phy *phy, void *reg)
{
	static const u16 registers[] = { MLX5_REG_PPCNT, CX_REG_PDDR, CX_REG_PPHCR };
	/* PDDR, symbol errors, effective errors and microwatts. */
	static const u8 unnamed_features[] = { 43, 51, 54, 66 };
	u8 *features = MLX5_ADDR_OF(pcam_reg, reg, feature_cap_mask);
	int i;

	for (i = 0; i < ARRAY_SIZE(registers); i++)
		set_bit_of(MLX5_ADDR_OF(pcam_reg, reg, port_access_reg_cap_mask),
			   registers[i] - 0x5000);
	for (i = 0; i < ARRAY_SIZE(unnamed_features); i++)
		set_bit_of(features, unnamed_features[i]);
	if (phy->wide)
		set_bit_of(features, 11);
	MLX5_SET(pcam_enhanced_features, features, ppcnt_statistical_group, 1);
	MLX5_SET(pcam_enhanced_features, features, per_lane_error_counters, 1);
}

static void put_text(void *to, const char *text)
{
	memset(to, ' ', 16);
	memcpy(to, text, strlen(text));
}

#define SET_MODULE(field, value) MLX5_SET(pddr_module_info_ext, page, field, value)
#define IN_MODULE(field) MLX5_ADDR_OF(pddr_module_info_ext, page, field)

/* The port has the module's last four lanes, as the second half of a twin module does. */
static void read_module(const struct cx_link *link, void *page)
{
	__be16 *rx = IN_MODULE(rx_power_lane0), *tx = IN_MODULE(tx_power_lane0);
	const struct cx_phy *phy = &link->phy;
	int lane;

	script_pause(phy->module_ms * USEC_PER_MSEC);
	SET_MODULE(cable_type, phy->cable_type);
	put_text(IN_MODULE(vendor_name), phy->vendor);
	put_text(IN_MODULE(vendor_pn), "XY-400");
	put_text(IN_MODULE(vendor_sn), phy->serial);
	if (phy->cable_type != OPTICAL)
		return;
	SET_MODULE(monitor_cap_mask, 0x1f);
	SET_MODULE(temperature, phy->temperature * 256);
	SET_MODULE(temperature_high_th, 75 * 256);
	SET_MODULE(temperature_low_th, (u16)(-5 * 256));
	SET_MODULE(rx_power_high_th, 3162);
	SET_MODULE(rx_power_low_th, 100);
	SET_MODULE(tx_power_high_th, 3162);
	SET_MODULE(tx_power_low_th, 200);
	for (lane = 0; lane < LANES; lane++) {
		u32 light = lane == 3 && phy->rx3_uw ? phy->rx3_uw : phy->rx_uw;

		rx[LANES + lane] = cpu_to_be16(link->state == IB_PORT_DOWN ? 0 : light);
		tx[LANES + lane] = cpu_to_be16(1000);
	}
}

static void read_page(const struct cx_adapter *cx, u8 number, void *page)
{
	const struct cx_link *link = &cx->link;
	const struct cx_phy *phy = &link->phy;
	bool has_link = link->state != IB_PORT_DOWN;

	if (number == 0) {
		MLX5_SET(pddr_operation_info_page_ext, page, proto_active,
			 cx_is_ethernet(cx) ? 4 : 1);
		MLX5_SET(pddr_operation_info_page_ext, page, fec_mode_active, has_link ? RS544 : 0);
	} else if (number == 1) {
		MLX5_SET(pddr_troubleshooting_page_ext, page, status_opcode,
			 has_link ? 0 : link->status);
	} else if (number == 3) {
		read_module(link, page);
	} else if (number == 6) {
		MLX5_SET(pddr_link_down_info_page_ext, page, down_blame, phy->fell_blame);
		MLX5_SET(pddr_link_down_info_page_ext, page, local_reason_opcode, phy->fell_local);
		MLX5_SET(pddr_link_down_info_page_ext, page, remote_reason_opcode,
			 has_link ? phy->fell_remote : 0);
	}
}

static void put_count(void *to, u64 count)
{
	__be64 value = cpu_to_be64(count);

	memcpy(to, &value, sizeof(value));
}

#define BIT_COUNT(field, count) \
	put_count(MLX5_ADDR_OF(phys_layer_stat_cntrs_ext, group, field##_high), count)

static void read_group(const struct cx_link *link, u8 number, void *group)
{
	const struct cx_bits *counts = &link->phy.counts;

	if (number == MLX5_PHYSICAL_LAYER_STATISTICAL_GROUP) {
		BIT_COUNT(time_since_last_clear, counts->ms);
		BIT_COUNT(phy_received_bits, counts->bits);
		BIT_COUNT(phy_corrected_bits, counts->raw);
		BIT_COUNT(phy_raw_errors_lane0, counts->raw);
		BIT_COUNT(phy_symbol_errors, counts->left);
		BIT_COUNT(phy_effective_errors, counts->left);
	} else if (number == GROUP_HISTOGRAM) {
		put_count(group, div_u64(counts->bits, BITS_A_BLOCK));
		put_count(group + 8, counts->raw);
	} else if (number == GROUP_WIDE) {
		put_count(group, link->counters.symbol_errors);
		put_count(group + 8, link->counters.recoveries);
		put_count(group + 16, link->counters.link_downed);
		put_count(group + 24, link->counters.rcv_errors);
	}
}

/* @reg holds the request, and becomes the answer. */
void cx_phy_register(struct cx_adapter *cx, u16 id, void *reg)
{
	u8 *bytes = reg;
	int lane;

	cx_phy_count(&cx->link);
	if (id == MLX5_REG_PCAM)
		read_features(&cx->link.phy, reg);
	if (cx->link.phy.blank)
		return;
	if (id == CX_REG_PDDR) {
		read_page(cx, bytes[7], reg + 8);
	} else if (id == MLX5_REG_PPCNT) {
		read_group(&cx->link, MLX5_GET(ppcnt_reg, reg, grp),
			   MLX5_ADDR_OF(ppcnt_reg, reg, counter_set));
	} else if (id == CX_REG_PPHCR) {
		MLX5_SET(pphcr_ext, reg, active_hist_type, cx->link.state != IB_PORT_DOWN);
		MLX5_SET(pphcr_ext, reg, num_of_bins, BINS);
	} else if (id == MLX5_REG_PMLP) {
		MLX5_SET(pmlp_reg, reg, width, LANES);
		for (lane = 0; lane < LANES; lane++)
			((__be32 *)MLX5_ADDR_OF(pmlp_reg, reg, lane0_module_mapping))[lane] =
				cpu_to_be32((LANES + lane) << 16);
	}
}
