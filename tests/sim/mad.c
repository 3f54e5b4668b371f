// SPDX-License-Identifier: GPL-2.0
/* Answers local Get requests, from the kernel's structures rather than the product's offsets. */
#include <rdma/ib_smi.h>

#include "sim.h"

/* A ConnectX-6: 1X, 2X and 4X; SDR to HDR; all enabled. */
#define DEFAULT_PORT_INFO                                                  \
	"00000000000000000000000000000000000000000000c0000000000000131300" \
	"7000000700000000000000000000000000000000000000000000000000300707"

void sim_mad_defaults(struct sim_port *port)
{
	sim_mad_word(port, &(struct script_word){ "port_info", DEFAULT_PORT_INFO });
}

static int set_bytes(u8 *to, size_t size, const char *hex)
{
	for (; size--; hex += 2)
		if (strlen(hex) < 2 || sscanf(hex, "%2hhx", to++) != 1)
			return -EINVAL;
	return 0;
}

/* The counter words add to their counter, which stops at its maximum. */
int sim_mad_word(struct sim_port *port, const struct script_word *word)
{
	struct ib_pma_portcounters *counters = &port->counters;

	if (script_is(word, "port_info"))
		return set_bytes(port->port_info, sizeof(port->port_info), word->text);
	if (script_is(word, "counters"))
		return set_bytes((u8 *)counters, sizeof(*counters), word->text);

	if (script_is(word, "reset_counters"))
		memset(counters, 0, sizeof(*counters));
	else if (script_is(word, "link_downed"))
		counters->link_downed_counter =
			min(counters->link_downed_counter + word->value, 255U);
	else if (script_is(word, "recoveries"))
		counters->link_error_recovery_counter =
			min(counters->link_error_recovery_counter + word->value, 255U);
	else if (script_is(word, "symbol_errors"))
		counters->symbol_error_counter = cpu_to_be16(
			min(be16_to_cpu(counters->symbol_error_counter) + word->value, 65535U));
	else
		return -EINVAL;
	return 0;
}

static u16 answer(struct sim_device *sim, u32 number, const struct ib_mad *in, struct ib_mad *out)
{
	struct ib_pma_portcounters *counters = (void *)((struct ib_pma_mad *)out)->data;
	const struct ib_mad_hdr *header = &in->mad_hdr;
	struct sim_port *port = &sim->ports[number - 1];

	if (header->mgmt_class == IB_MGMT_CLASS_PERF_MGMT) {
		if (header->attr_id != IB_PMA_PORT_COUNTERS)
			return 0;
		if (counters->port_select != number)
			return IB_MGMT_MAD_STATUS_INVALID_ATTRIB_VALUE;
		*counters = port->counters;
		if (port->traffic)
			counters->port_xmit_data = cpu_to_be32(ktime_to_us(ktime_get()));
		return 0;
	}

	/* hfi1 serves no PortInfo in this format. */
	if (header->attr_id != IB_SMP_ATTR_PORT_INFO || rdma_cap_opa_mad(&sim->ibdev, number) ||
	    be32_to_cpu(header->attr_mod) != number)
		return IB_MGMT_MAD_STATUS_UNSUPPORTED_METHOD_ATTRIB;
	memcpy(((struct ib_smp *)out)->data, port->port_info, sizeof(port->port_info));
	return 0;
}

int sim_process_mad(struct ib_device *ibdev, int flags, sim_port_t number, const struct ib_wc *wc,
		    const struct ib_grh *grh, const struct ib_mad *in, struct ib_mad *out,
		    size_t *size, u16 *pkey_index)
{
	bool is_smp = in->mad_hdr.mgmt_class != IB_MGMT_CLASS_PERF_MGMT;
	struct sim_device *sim = to_sim(ibdev);
	struct sim_port *port = &sim->ports[number - 1];
	u32 refusal;
	u16 status;

	/* A warning ends the guest: hfi1 would have crashed, or the link been changed. */
	WARN_ON(in->mad_hdr.base_version != IB_MGMT_BASE_VERSION);
	WARN_ON(in->mad_hdr.method != IB_MGMT_METHOD_GET || !(flags & IB_MAD_IGNORE_MKEY));
	WARN_ON(is_smp && !rdma_cap_ib_smi(ibdev, number));
	WARN_ON(*size != sizeof(*out));

	sim_device_call(sim, number, is_smp ? &port->calls.info_mads : &port->calls.counter_mads);

	*out = *in;
	spin_lock(&sim->lock);
	refusal = port->fail ? 1 : port->refuse_mad;
	status = refusal ? IB_MGMT_MAD_STATUS_UNSUPPORTED_METHOD : answer(sim, number, in, out);
	spin_unlock(&sim->lock);

	if (refusal == 1)
		return IB_MAD_RESULT_FAILURE;
	if (refusal == 3)
		return -EINVAL;
	out->mad_hdr.method = IB_MGMT_METHOD_GET_RESP;
	out->mad_hdr.status = cpu_to_be16(status);
	return IB_MAD_RESULT_SUCCESS | IB_MAD_RESULT_REPLY;
}
