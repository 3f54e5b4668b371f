// SPDX-License-Identifier: GPL-2.0
/* Commands. One that is not listed succeeds and answers zeros. */
#include <linux/mlx5/vport.h>
#include <rdma/ib_smi.h>

#include "connectx.h"

#define GENERAL(field, value) MLX5_SET(cmd_hca_cap, caps, field, value)
#define OFFLOAD(field, value) MLX5_SET(per_protocol_networking_offload_caps, caps, field, value)
#define RECEIVE(field, value) \
	MLX5_SET(flow_table_nic_cap, caps, flow_table_properties_nic_receive.field, value)

static void general_caps(const struct cx_adapter *cx, void *caps)
{
	GENERAL(num_ports, 1);
	GENERAL(vport_counters, 1);
	GENERAL(pcam_reg, !cx_is_vf(cx));
	GENERAL(max_qp_cnt, 16);
	GENERAL(out_of_seq_cnt, 1);
	GENERAL(retransmission_q_counters, 1);
	GENERAL(enhanced_error_q_counters, 1);
	GENERAL(log_max_qp, 17);
	GENERAL(log_max_qp_sz, 15);
	GENERAL(log_max_cq, 16);
	GENERAL(log_max_cq_sz, 22);
	GENERAL(log_max_eq, 6);
	GENERAL(log_max_eq_sz, 22);
	GENERAL(log_max_srq_sz, 15);
	GENERAL(log_max_msg, 30);
	GENERAL(log_max_klm_list_size, 16);
	GENERAL(log_bf_reg_size, 9);
	GENERAL(log_pg_sz, 12);
	GENERAL(max_wqe_sz_sq, 1024);
	GENERAL(max_wqe_sz_rq, 512);
	GENERAL(xrc, 1);
	GENERAL(umr_modify_entity_size_disabled, 1); /* else mlx5_ib caches thousands of keys */
	GENERAL(device_frequency_khz, 156250);
	if (!cx_is_ethernet(cx)) {
		GENERAL(ib_virt, cx->kind != CX_IB_OLD);
		WITH_PLANES(GENERAL(hca_cap_2, cx->kind == CX_IB_PLANES));
		return;
	}
	GENERAL(port_type, MLX5_CAP_PORT_TYPE_ETH);
	GENERAL(eth_net_offloads, 1);
	GENERAL(nic_flow_table, 1);
	GENERAL(roce, 1);
	GENERAL(cq_moderation, 1);
	GENERAL(log_max_rqt_size, 11);
	GENERAL(log_max_current_uc_list, 7);
	GENERAL(log_max_current_mc_list, 7);
	GENERAL(log_max_vlan_list, 9);
}

static void query_caps(const struct cx_adapter *cx, u16 type, void *caps)
{
	switch (type) {
	case MLX5_CAP_GENERAL:
		general_caps(cx, caps);
		break;
	case 0x20: /* MLX5_CAP_GENERAL_2 */
		WITH_PLANES(MLX5_SET(cmd_hca_cap_2, caps, multiplane, 1));
		break;
	case MLX5_CAP_ETHERNET_OFFLOADS:
		OFFLOAD(csum_cap, 1);
		OFFLOAD(vlan_cap, 1);
		OFFLOAD(max_lso_cap, 18);
		OFFLOAD(rss_ind_tbl_cap, 8);
		OFFLOAD(self_lb_en_modifiable, 1);
		OFFLOAD(wqe_inline_mode, MLX5_CAP_INLINE_MODE_NOT_REQUIRED);
		break;
	case MLX5_CAP_FLOW_TABLE:
		RECEIVE(ft_support, 1);
		RECEIVE(flow_modify_en, 1);
		RECEIVE(modify_root, 1);
		RECEIVE(identified_miss_table_mode, 1);
		RECEIVE(flow_table_modify, 1);
		RECEIVE(max_ft_level, 255);
		RECEIVE(log_max_ft_size, 20);
		break;
	case MLX5_CAP_ROCE:
		MLX5_SET(roce_cap, caps, l3_type,
			 MLX5_ROCE_L3_TYPE_IPV4_CAP | MLX5_ROCE_L3_TYPE_IPV6_CAP);
		MLX5_SET(roce_cap, caps, roce_version,
			 MLX5_ROCE_VERSION_1_CAP | MLX5_ROCE_VERSION_2_CAP);
		MLX5_SET(roce_cap, caps, roce_address_table_size, 16);
		break;
	}
}

static void query_nic(const struct cx_adapter *cx, void *context)
{
	u8 mac[] = { 2, 0, 0, 0, 0, cx->index + 1 };

	memcpy(MLX5_ADDR_OF(nic_vport_context, context, permanent_address) + 2, mac, sizeof(mac));
	MLX5_SET64(nic_vport_context, context, node_guid, cx_port_guid(cx));
	MLX5_SET64(nic_vport_context, context, system_image_guid, cx_port_guid(cx));
	MLX5_SET(nic_vport_context, context, mtu, cx->link.mtu);
}

/* Returns 0 for a command that makes no object. */
static u32 fresh_number(struct cx_adapter *cx, u16 opcode)
{
	switch (opcode) {
	case MLX5_CMD_OP_CREATE_EQ:
		return cx->next_eq++ & 0xff;
	case MLX5_CMD_OP_ALLOC_UAR: /* a page of the BAR */
		return CX_FIRST_NUMBER + cx->next_uar++ % (CX_BAR_SIZE / SZ_4K - CX_FIRST_NUMBER);
	case MLX5_CMD_OP_ALLOC_FLOW_COUNTER:
	case MLX5_CMD_OP_ALLOC_PD:
	case MLX5_CMD_OP_ALLOC_Q_COUNTER:
	case MLX5_CMD_OP_ALLOC_TRANSPORT_DOMAIN:
	case MLX5_CMD_OP_ALLOC_XRCD:
	case MLX5_CMD_OP_CREATE_CQ:
	case MLX5_CMD_OP_CREATE_FLOW_GROUP:
	case MLX5_CMD_OP_CREATE_FLOW_TABLE:
	case MLX5_CMD_OP_CREATE_MKEY:
	case MLX5_CMD_OP_CREATE_QP:
	case MLX5_CMD_OP_CREATE_RMP:
	case MLX5_CMD_OP_CREATE_RQ:
	case MLX5_CMD_OP_CREATE_RQT:
	case MLX5_CMD_OP_CREATE_SQ:
	case MLX5_CMD_OP_CREATE_SRQ:
	case MLX5_CMD_OP_CREATE_TIR:
	case MLX5_CMD_OP_CREATE_TIS:
	case MLX5_CMD_OP_CREATE_XRC_SRQ:
		return cx->next_number++;
	default:
		return 0;
	}
}

u32 cx_firmware_request(void *in)
{
	const struct ib_smp *mad = MLX5_ADDR_OF(mad_ifc_in, in, mad);
	u16 opcode = MLX5_GET(enable_hca_in, in, opcode);

	if (opcode == MLX5_CMD_OP_ACCESS_REG)
		return CX_REQUEST(opcode, MLX5_GET(access_register_in, in, register_id));
	return CX_REQUEST(opcode, opcode == MLX5_CMD_OP_MAD_IFC ? be16_to_cpu(mad->attr_id) : 0);
}

/* Returns false to refuse the command. */
bool cx_firmware_execute(struct cx_adapter *cx, void *in, void *out)
{
	u16 opcode = MLX5_GET(enable_hca_in, in, opcode);
	u16 modifier = MLX5_GET(enable_hca_in, in, op_mod);
	u32 number = fresh_number(cx, opcode);
	void *body = out + 16;

	MLX5_SET(alloc_pd_out, out, pd, number); /* where every answer has its new object */
	cx_queues_track(cx, opcode, in, number);

	switch (opcode) {
	case MLX5_CMD_OP_QUERY_ISSI:
		MLX5_SET(query_issi_out, out, supported_issi_dw0, BIT(1));
		break;
	case MLX5_CMD_OP_QUERY_HCA_CAP:
		query_caps(cx, modifier >> 1, body);
		break;
	case MLX5_CMD_OP_QUERY_HCA_VPORT_CONTEXT:
		cx_port_context(cx, body);
		break;
	case MLX5_CMD_OP_QUERY_HCA_VPORT_GID:
		if (MLX5_GET(query_hca_vport_gid_in, in, gid_index))
			break;
		((__be64 *)body)[0] = cpu_to_be64(0xfe80ULL << 48);
		((__be64 *)body)[1] = cpu_to_be64(cx_port_guid(cx));
		break;
	case MLX5_CMD_OP_QUERY_HCA_VPORT_PKEY:
		if (!MLX5_GET(query_hca_vport_pkey_in, in, pkey_index))
			MLX5_SET(pkey, body, pkey, cx->link.pkey);
		break;
	case MLX5_CMD_OP_QUERY_NIC_VPORT_CONTEXT:
		query_nic(cx, body);
		break;
	case MLX5_CMD_OP_QUERY_VPORT_STATE:
		MLX5_SET(query_vport_state_out, out, state, cx->link.state == IB_PORT_ACTIVE);
		break;
	case MLX5_CMD_OP_QUERY_Q_COUNTER:
		MLX5_SET(query_q_counter_out, out, packet_seq_err,
			 cx->link.counters.sequence_errors);
		MLX5_SET(query_q_counter_out, out, req_cqe_error, cx->link.counters.gave_up);
		break;
	case MLX5_CMD_OP_ACCESS_REG:
		memcpy(body, MLX5_ADDR_OF(access_register_in, in, register_data), SZ_1K);
		return cx_port_register(cx, MLX5_GET(access_register_in, in, register_id),
					!modifier, body);
	case MLX5_CMD_OP_MAD_IFC:
		memcpy(body, MLX5_ADDR_OF(mad_ifc_in, in, mad), sizeof(struct ib_smp));
		cx_port_mad(cx, body);
		break;
	}
	return true;
}
