// SPDX-License-Identifier: GPL-2.0
/* The scripted port, in each of the forms in which the drivers ask for it. */
#include <rdma/ib_smi.h>

#include "connectx.h"

#define CAP_MASK (IB_PORT_EXTENDED_SPEEDS_SUP | IB_PORT_CAP_MASK2_SUP)
#define CAP_MASK_2 (BIT(4) | BIT(5)) /* 2X, HDR */
#define PPCNT_DOWNS_BY_INTENT 0xf8 /* which no kernel has a name for */
#define IB_COUNTER(field, value) MLX5_SET(ib_port_cntrs_grp_data_layout, counters, field, value)

u64 cx_port_guid(const struct cx_adapter *cx)
{
	return 0x0200000300000010ULL + cx->index;
}

void cx_port_context(const struct cx_adapter *cx, void *context)
{
	MLX5_SET(hca_vport_context, context, has_smi, cx->kind != CX_IB_VF);
	if (cx->kind == CX_IB_PLANES)
		WITH_PLANES(MLX5_SET(hca_vport_context, context, num_port_plane, 4));
	MLX5_SET(hca_vport_context, context, vport_state, cx->link.state);
	MLX5_SET(hca_vport_context, context, port_physical_state, cx->link.phys);
	MLX5_SET(hca_vport_context, context, lid, cx->link.lid);
	MLX5_SET(hca_vport_context, context, sm_lid, cx->link.sm_lid);
	MLX5_SET(hca_vport_context, context, cap_mask1, CAP_MASK);
	MLX5_SET(hca_vport_context, context, cap_mask2, CAP_MASK_2);
	MLX5_SET64(hca_vport_context, context, port_guid, cx_port_guid(cx));
	MLX5_SET64(hca_vport_context, context, node_guid, cx_port_guid(cx));
	MLX5_SET64(hca_vport_context, context, system_image_guid, cx_port_guid(cx));
}

/* PTYS has a bit for each of 1X, 2X, 4X, 8X and 12X, in that order. */
static u16 ptys_width(u32 width)
{
	return width == IB_WIDTH_1X ? 1 : width == IB_WIDTH_2X ? 2 : width << 1;
}

/* A bit of PTYS's first list of link modes, which mlx5e keeps in a private header. */
static u32 ptys_mode(u32 mbps)
{
	switch (mbps) {
	case SPEED_10000:
		return BIT(12);
	case SPEED_25000:
		return BIT(27);
	case SPEED_40000:
		return BIT(6);
	case SPEED_100000:
		return BIT(20);
	default:
		return 0;
	}
}

static void read_speed(const struct cx_link *link, void *reg)
{
	u32 mode = ptys_mode(link->speed);

	MLX5_SET(ptys_reg, reg, ib_link_width_oper, ptys_width(link->width));
	MLX5_SET(ptys_reg, reg, ib_proto_oper, link->speed);
	MLX5_SET(ptys_reg, reg, eth_proto_capability, mode);
	MLX5_SET(ptys_reg, reg, eth_proto_admin, mode);
	MLX5_SET(ptys_reg, reg, eth_proto_oper, link->state == IB_PORT_ACTIVE ? mode : 0);
}

static void read_counters(const struct cx_link *link, void *reg)
{
	void *counters = MLX5_ADDR_OF(ppcnt_reg, reg, counter_set);
	const struct cx_counters *counts = &link->counters;
	u32 apart = link->counts_intent ? counts->commanded_downs : 0;
	__be32 *by_intent = reg + PPCNT_DOWNS_BY_INTENT;

	switch (MLX5_GET(ppcnt_reg, reg, grp)) {
	case MLX5_INFINIBAND_PORT_COUNTERS_GROUP:
		IB_COUNTER(symbol_error_counter, min(counts->symbol_errors, 0xffffU));
		IB_COUNTER(link_error_recovery_counter, min(counts->recoveries, 0xffU));
		IB_COUNTER(link_downed_counter, min(counts->link_downed, 0xffU));
		IB_COUNTER(port_rcv_errors, min(counts->rcv_errors, 0xffffU));
		break;
	case MLX5_IEEE_802_3_COUNTERS_GROUP:
		MLX5_SET(eth_802_3_cntrs_grp_data_layout, counters,
			 a_frame_check_sequence_errors_low, counts->rcv_errors);
		MLX5_SET(eth_802_3_cntrs_grp_data_layout, counters,
			 a_pause_mac_ctrl_frames_received_low, counts->pauses);
		break;
	case MLX5_PHYSICAL_LAYER_COUNTERS_GROUP:
		MLX5_SET(phys_layer_cntrs, counters, link_down_events, counts->link_downed - apart);
		if (link->counts_intent) {
			by_intent[0] = cpu_to_be32(counts->link_downed - apart);
			by_intent[1] = cpu_to_be32(apart);
		}
		break;
	}
}

/* @reg holds the request, and becomes the answer. Returns false to refuse it. */
bool cx_port_register(struct cx_adapter *cx, u16 id, bool write, void *reg)
{
	struct cx_link *link = &cx->link;

	cx_referee_inspect(id, reg);
	if (!write)
		cx_phy_register(cx, id, reg);
	switch (id) {
	case MLX5_REG_PTYS:
		read_speed(link, reg);
		break;
	case MLX5_REG_PMTU:
		if (write)
			link->mtu = MLX5_GET(pmtu_reg, reg, admin_mtu);
		MLX5_SET(pmtu_reg, reg, max_mtu, cx_is_ethernet(cx) ? 10000 : 4096);
		MLX5_SET(pmtu_reg, reg, oper_mtu, link->mtu ?: 4096);
		break;
	case MLX5_REG_PAOS:
		if (write)
			cx_link_switch(cx, MLX5_GET(paos_reg, reg, admin_status) == MLX5_PORT_UP);
		MLX5_SET(paos_reg, reg, admin_status,
			 link->switched_off ? MLX5_PORT_DOWN : MLX5_PORT_UP);
		break;
	case MLX5_REG_PVLC:
		MLX5_SET(pvlc_reg, reg, vl_hw_cap, 4);
		break;
	case MLX5_REG_PPCNT:
		read_counters(link, reg);
		return !cx_is_vf(cx);
	case CX_REG_PDDR:
		return !cx_is_vf(cx);
	case MLX5_REG_NODE_DESC:
		strscpy(reg, "emulated ConnectX", 64);
		break;
	}
	return true;
}

static void port_info(const struct cx_link *link, u8 *data)
{
	struct ib_port_info *info = (struct ib_port_info *)data;

	info->mkey = cpu_to_be64(link->mkey);
	info->gid_prefix = cpu_to_be64(0xfe80ULL << 48);
	info->lid = cpu_to_be16(link->lid);
	info->sm_lid = cpu_to_be16(link->sm_lid);
	info->cap_mask = cpu_to_be32(CAP_MASK);
	info->local_port_num = 1;
	info->link_width_supported = IB_WIDTH_1X | IB_WIDTH_2X | IB_WIDTH_4X;
	info->link_width_enabled = info->link_width_supported;
	info->link_width_active = link->width;
	info->linkspeed_portstate = 7 << 4 | link->state;
	info->portphysstate_linkdown = link->phys << 4;
	info->linkspeedactive_enabled = min_t(u32, link->speed, IB_SPEED_QDR) << 4 | 7;
	info->neighbormtu_mastersmsl = IB_MTU_4096 << 4;
	info->inittypereply_mtucap = IB_MTU_4096;
	info->guid_cap = 8;
	data[61] = CAP_MASK_2;
	data[62] = (link->speed & 0xf0) | 7; /* FDR, EDR and HDR */
	data[63] = 7;
}

void cx_port_mad(const struct cx_adapter *cx, void *mad)
{
	struct ib_smp *smp = mad;
	struct ib_node_info *node = (struct ib_node_info *)smp->data;

	smp->method = IB_MGMT_METHOD_GET_RESP;
	if (smp->attr_id == IB_SMP_ATTR_PORT_INFO) {
		port_info(&cx->link, smp->data);
	} else if (smp->attr_id == IB_SMP_ATTR_NODE_INFO) {
		node->num_ports = 1;
		node->partition_cap = cpu_to_be16(128);
		node->sys_guid = node->node_guid = node->port_guid = cpu_to_be64(cx_port_guid(cx));
	} else if (smp->attr_id == IB_SMP_ATTR_PKEY_TABLE) {
		memset(smp->data, 0xff, smp->attr_mod ? 0 : 2);
	} else if (smp->attr_id == IB_SMP_ATTR_GUID_INFO) {
		*(__be64 *)smp->data = cpu_to_be64(cx_port_guid(cx));
	} else if (smp->attr_id != IB_SMP_ATTR_NODE_DESC) {
		smp->status = cpu_to_be16(IB_MGMT_MAD_STATUS_UNSUPPORTED_METHOD_ATTRIB);
	}
}
