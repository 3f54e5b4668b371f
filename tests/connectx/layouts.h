/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The registers that no kernel has in full, written as the driver's own mlx5_ifc.h would: a u8 for each
 * bit, from the top. The product has byte offsets instead, so one slip cannot be in both. The names are
 * those of NVIDIA's register database, against which tests/host/registers checks each place and size.
 */
#ifndef CONNECTX_LAYOUTS_H
#define CONNECTX_LAYOUTS_H

struct mlx5_ifc_pddr_operation_info_page_ext_bits {
	u8 reserved_at_0[0x8];
	u8 proto_active[0x4];
	u8 reserved_at_c[0xd4];
	u8 fec_mode_active[0x10];
	u8 reserved_at_f0[0x10];
};

struct mlx5_ifc_pddr_troubleshooting_page_ext_bits {
	u8 reserved_at_0[0x20];
	u8 status_opcode[0x20];
};

struct mlx5_ifc_pddr_module_info_ext_bits {
	u8 reserved_at_0[0x20];
	u8 cable_type[0x4];
	u8 reserved_at_24[0x7c];
	u8 vendor_name[0x80];
	u8 vendor_pn[0x80];
	u8 reserved_at_1a0[0x40];
	u8 vendor_sn[0x80];
	u8 temperature[0x10];
	u8 voltage[0x10];
	u8 rx_power_lane0[0x10];
	u8 reserved_at_290[0x70];
	u8 tx_power_lane0[0x10];
	u8 reserved_at_310[0xf0];
	u8 temperature_high_th[0x10];
	u8 temperature_low_th[0x10];
	u8 reserved_at_420[0x20];
	u8 rx_power_high_th[0x10];
	u8 rx_power_low_th[0x10];
	u8 tx_power_high_th[0x10];
	u8 tx_power_low_th[0x10];
	u8 reserved_at_480[0x70];
	u8 monitor_cap_mask[0x8];
	u8 reserved_at_4f8[0x8];
};

struct mlx5_ifc_pddr_link_down_info_page_ext_bits {
	u8 reserved_at_0[0x1c];
	u8 down_blame[0x4];
	u8 reserved_at_20[0x18];
	u8 local_reason_opcode[0x8];
	u8 reserved_at_40[0x18];
	u8 remote_reason_opcode[0x8];
};

struct mlx5_ifc_phys_layer_stat_cntrs_ext_bits {
	u8 time_since_last_clear_high[0x20];
	u8 reserved_at_20[0x20];
	u8 phy_received_bits_high[0x20];
	u8 reserved_at_60[0x20];
	u8 phy_symbol_errors_high[0x20];
	u8 reserved_at_a0[0x20];
	u8 phy_corrected_bits_high[0x20];
	u8 reserved_at_e0[0x20];
	u8 phy_raw_errors_lane0_high[0x20];
	u8 reserved_at_120[0x2c0];
	u8 phy_effective_errors_high[0x20];
};

struct mlx5_ifc_pphcr_ext_bits {
	u8 active_hist_type[0x4];
	u8 reserved_at_4[0x24];
	u8 num_of_bins[0x8];
	u8 reserved_at_30[0x10];
};

#endif
