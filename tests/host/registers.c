// SPDX-License-Identifier: GPL-2.0
/* Sets each field where the register database puts it, and sees that the product finds it there. */
#include "core/decode/bits.h"
#include "core/decode/cause.h"
#include "core/decode/module.h"
#include "core/decode/registers.h"
#include "database.h"
#include "layouts.h"

struct place {
	int first_bit, bits;
};

#define PLACE(offset, size)                                                               \
	((struct place){ (size) >= 32 ? (offset) :                                        \
					(offset) / 32 * 32 + 32 - (offset) % 32 - (size), \
			 size })
#define PAGE (pddr_reg_ext__page_data.first_bit / 8)
#define GROUP (ppcnt_reg_ext__counter_set.first_bit / 8)
#define EXPECT(condition) expect(condition, #condition)
#define EMULATED(node, field)                                                                      \
	expect(offsetof(struct mlx5_ifc_##node##_bits, field) == node##__##field.first_bit &&      \
		       sizeof_field(struct mlx5_ifc_##node##_bits, field) == node##__##field.bits, \
	       "the emulator's " #field)

static u8 bytes[LINKMON_REGISTER_SIZE];
static int checks, failures;

static void expect(bool holds, const char *what)
{
	checks++;
	if (!holds)
		failures += printf("not ok registers:%s\n", what) > 0;
}

static void set(int start, struct place place, u64 value)
{
	for (int bit = place.first_bit + place.bits - 1; value; bit--, value >>= 1)
		bytes[start + bit / 8] |= (value & 1) << (7 - bit % 8);
}

static bool is_request(enum linkmon_register which, struct place port, struct place selector,
		       int selected)
{
	u8 request[LINKMON_REGISTER_SIZE];
	int size;

	set(0, port, 1);
	set(0, selector, selected);
	linkmon_register_request(which, true, request, &size);
	size = memcmp(request, bytes, sizeof(bytes));
	memset(bytes, 0, sizeof(bytes));
	return !size;
}

static void check_requests(void)
{
	set(0, pddr_reg_ext__module_info_ext, 1);
	EXPECT(is_request(LINKMON_REG_MODULE, pddr_reg_ext__local_port, pddr_reg_ext__page_select,
			  3));
	EXPECT(is_request(LINKMON_REG_LAST_DOWN, pddr_reg_ext__local_port,
			  pddr_reg_ext__page_select, 6));
	EXPECT(is_request(LINKMON_REG_BIT_COUNTERS, ppcnt_reg_ext__local_port, ppcnt_reg_ext__grp,
			  0x16));
	EXPECT(is_request(LINKMON_REG_BINS, pphcr_ext__local_port, pphcr_ext__we, 0));
	EXPECT(is_request(LINKMON_REG_LANES, pmlp_reg_ext__local_port, pmlp_reg_ext__width, 0));
}

static void check_module(void)
{
	struct linkmon_module module;
	struct linkmon_lanes lanes;

	set(0, pmlp_reg_ext__width, 1);
	set(0, pmlp_reg_ext__rxtx, 1);
	set(pmlp_reg_ext__lane_module_mapping.first_bit / 8, lane_2_module_mapping_ext__rx_lane, 5);
	set(pmlp_reg_ext__lane_module_mapping.first_bit / 8, lane_2_module_mapping_ext__tx_lane, 2);
	lanes = linkmon_module_lanes(bytes);
	memset(bytes, 0, sizeof(bytes));
	set(PAGE, pddr_module_info_ext__cable_type, LINKMON_CABLE_OPTICAL);
	bytes[PAGE + pddr_module_info_ext__vendor_name.first_bit / 8] = 'V';
	bytes[PAGE + pddr_module_info_ext__vendor_pn.first_bit / 8] = 'P';
	bytes[PAGE + pddr_module_info_ext__vendor_sn.first_bit / 8] = 'S';
	set(PAGE, pddr_module_info_ext__temperature, 41 * 256);
	set(PAGE, pddr_module_info_ext__temperature_high_th, 75 * 256);
	set(PAGE, pddr_module_info_ext__temperature_low_th, (u16)(-5 * 256));
	set(PAGE, pddr_module_info_ext__rx_power_lane5, 100);
	set(PAGE, pddr_module_info_ext__tx_power_lane2, 10000);
	set(PAGE, pddr_module_info_ext__rx_power_high_th, 1000);
	set(PAGE, pddr_module_info_ext__rx_power_low_th, 10);
	set(PAGE, pddr_module_info_ext__tx_power_high_th, 2000);
	set(PAGE, pddr_module_info_ext__tx_power_low_th, 1);
	set(PAGE, pddr_module_info_ext__monitor_cap_mask, 0x0c);
	linkmon_module_decode(&module, bytes, &lanes, true);
	EXPECT(module.type == LINKMON_CABLE_OPTICAL);
	EXPECT(!strcmp(module.cable.vendor, "V") && !strcmp(module.cable.part, "P") &&
	       !strcmp(module.cable.serial, "S"));
	EXPECT(module.temperature == 410 && module.temperature_limits.high == 750 &&
	       module.temperature_limits.low == -50);
	EXPECT(module.rx.count == 1 && module.rx.lane[0] == -100 && module.tx.lane[0] == 100);
	EXPECT(module.rx_limits.high == 0 && module.rx_limits.low == -200);
	EXPECT(module.tx_limits.high == 30 && module.tx_limits.low == -300);
	memset(bytes, 0, sizeof(bytes));
}

static void check_pages(void)
{
	struct linkmon_cause cause;

	set(PAGE, pddr_link_down_info_page_ext__down_blame, LINKMON_BLAME_REMOTE);
	set(PAGE, pddr_link_down_info_page_ext__local_reason_opcode, 20);
	set(PAGE, pddr_link_down_info_page_ext__remote_reason_opcode, 25);
	cause = linkmon_cause_decode(bytes);
	EXPECT(cause.blame == LINKMON_BLAME_REMOTE && cause.local == 20 && cause.remote == 25);
	memset(bytes, 0, sizeof(bytes));
	set(PAGE, pddr_troubleshooting_page_ext__status_opcode, 1030);
	EXPECT(linkmon_cause_decode_status(bytes) == 1030);
	memset(bytes, 0, sizeof(bytes));
	set(PAGE, pddr_operation_info_page_ext__proto_active, 4);
	EXPECT(!strcmp(linkmon_bits_fec(bytes).name ?: "", "none"));
	set(PAGE, pddr_operation_info_page_ext__fec_mode_active, 2);
	EXPECT(!strcmp(linkmon_bits_fec(bytes).name ?: "", "RS528"));
	memset(bytes, 0, sizeof(bytes));
	set(0, pphcr_ext__active_hist_type, 1);
	set(0, pphcr_ext__num_of_bins, 16);
	EXPECT(linkmon_bits_bin_count(bytes) == 16);
	memset(bytes, 0, sizeof(bytes));
}

static void check_counters(void)
{
	const u64 expected[] = { 1, 2ULL << 32, 7, 5, 6, 8 };
	u64 counts[LINKMON_BIT_COUNTERS];

	set(GROUP, phys_layer_stat_cntrs_ext__time_since_last_clear_low, 1);
	set(GROUP, phys_layer_stat_cntrs_ext__phy_received_bits_high, 2);
	set(GROUP, phys_layer_stat_cntrs_ext__phy_raw_errors_lane0_low, 3);
	set(GROUP, phys_layer_stat_cntrs_ext__phy_raw_errors_lane7_low, 4);
	set(GROUP, phys_layer_stat_cntrs_ext__phy_corrected_bits_low, 5);
	set(GROUP, phys_layer_stat_cntrs_ext__phy_effective_errors_low, 6);
	set(GROUP, phys_layer_stat_cntrs_ext__phy_symbol_errors_low, 8);
	linkmon_bits_decode(counts, bytes, true);
	EXPECT(!memcmp(counts, expected, sizeof(counts)));
	memset(bytes, 0, sizeof(bytes));
	set(GROUP, eth_802_3_cntrs_grp_data_layout_ext__a_frame_check_sequence_errors_low, 3);
	set(GROUP, eth_802_3_cntrs_grp_data_layout_ext__a_pause_mac_ctrl_frames_received_low, 4);
	set(GROUP, eth_802_3_cntrs_grp_data_layout_ext__a_pause_mac_ctrl_frames_transmitted_low, 8);
	EXPECT(linkmon_register_frames(bytes).bad_crc == 3 &&
	       linkmon_register_frames(bytes).pauses == 12);
	memset(bytes, 0, sizeof(bytes));
	set(0, pcam_reg_ext__feature_cap_mask, 1);
	set(0, pcam_reg_ext__port_access_reg_cap_mask, BIT(0x31));
	EXPECT(linkmon_register_features(bytes).bit_counters &&
	       linkmon_register_features(bytes).diagnostics);
}

int main(void)
{
	check_requests();
	check_module();
	check_pages();
	check_counters();
#include "emulated.h"
	if (!failures)
		printf("ok registers:all_%d_checks_agree_with_the_database\n", checks);
	return failures;
}
