// SPDX-License-Identifier: GPL-2.0
/* How each question is asked. A call may block for minutes, so none of our locks is held. */
#include <rdma/ib_cache.h>
#include <rdma/ib_pma.h>
#include <rdma/ib_smi.h>

#include "core/track/question.h"
#include "hw/bus.h"
#include "hw/mlx5.h"
#include "hw/netdev.h"

static int query_port(struct linkmon_hw_port *port, struct linkmon_reading *reading)
{
	struct ib_port_attr attr;
	int error = ib_query_port(port->device->ibdev, port->number, &attr);

	if (error)
		return error;

	reading->state = attr.state;
	reading->phys = attr.phys_state;
	reading->width = attr.active_width;
	reading->speed = attr.active_speed;
	reading->mtu = max(ib_mtu_enum_to_int(attr.active_mtu), 0);
	if (port->layer != LINKMON_OTHER_LAYER) {
		reading->lid = attr.lid;
		reading->sm_lid = attr.sm_lid;
	}
	return 0;
}

LINKMON_ASK(port)
{
	return query_port(port, &task->reading);
}

/* Always in InfiniBand's format: hfi1 crashes on a local request in Omni-Path's. */
static void prepare_get(struct linkmon_hw_device *device, u8 mgmt_class, __be16 attribute)
{
	memset(&device->reply, 0, sizeof(device->reply));
	memset(&device->request, 0, sizeof(device->request));
	device->request.mad_hdr = (struct ib_mad_hdr){
		.base_version = IB_MGMT_BASE_VERSION,
		.mgmt_class = mgmt_class,
		.class_version = 1,
		.method = IB_MGMT_METHOD_GET,
		.attr_id = attribute,
	};
}

/* Goes to the local driver, as sysfs's counters do. Nothing reaches the wire. */
static int send_get(struct linkmon_hw_port *port, const u8 *answer, u8 *attribute)
{
	const int replied = IB_MAD_RESULT_SUCCESS | IB_MAD_RESULT_REPLY;
	struct linkmon_hw_device *device = port->device;
	size_t size = sizeof(device->reply);
	u16 pkey_index = 0;
	int result;

	result = device->ibdev->ops.process_mad(device->ibdev, IB_MAD_IGNORE_MKEY, port->number,
						NULL, NULL, &device->request, &device->reply, &size,
						&pkey_index);
	/* hfi1 refuses with a successful reply, and mlx4 can return an errno. */
	if (result < 0 || (result & replied) != replied || device->reply.mad_hdr.status)
		return -EIO;

	memcpy(attribute, answer, LINKMON_ATTRIBUTE_SIZE);
	return 0;
}

LINKMON_ASK(counters)
{
	struct ib_pma_mad *request = (struct ib_pma_mad *)&port->device->request;
	const struct ib_pma_mad *reply = (struct ib_pma_mad *)&port->device->reply;

	prepare_get(port->device, IB_MGMT_CLASS_PERF_MGMT, IB_PMA_PORT_COUNTERS);
	((struct ib_pma_portcounters *)request->data)->port_select = port->number;
	return send_get(port, reply->data, task->attribute);
}

LINKMON_ASK(caps)
{
	const struct ib_smp *reply = (struct ib_smp *)&port->device->reply;

	prepare_get(port->device, IB_MGMT_CLASS_SUBN_LID_ROUTED, IB_SMP_ATTR_PORT_INFO);
	port->device->request.mad_hdr.attr_mod = cpu_to_be32(port->number);
	return send_get(port, reply->data, task->attribute);
}

linkmon_asker linkmon_ask_registers;

/* A refusal is one register's. Only an adapter that has stopped answering fails the whole call. */
int linkmon_ask_registers(struct linkmon_hw_port *port, struct linkmon_task *task)
{
	struct linkmon_read *read;

	for (read = task->reads; read < task->reads + LINKMON_READS; read++) {
		if (!read->which)
			continue;
		read->error = linkmon_mlx5_read(port->device->ibdev, read->which, task->microwatts,
						read->bytes);
		if (read->error == -ETIMEDOUT || read->error == -ENXIO)
			return read->error;
	}
	return 0;
}

/* From ib_core's cache, which it updates before it sends the event. */
LINKMON_ASK(addresses)
{
	struct linkmon_tables *tables = &task->tables;
	struct ib_device *ibdev = port->device->ibdev;
	union ib_gid gid;
	u16 pkey;
	int i;

	for (i = 0; i < min(LINKMON_GIDS, ibdev->port_data[port->number].immutable.gid_tbl_len);
	     i++)
		if (!rdma_query_gid(ibdev, port->number, i, &gid))
			memcpy(tables->gids[i], gid.raw, sizeof(gid.raw));
	for (i = 0; i < LINKMON_PKEYS && rdma_protocol_ib(ibdev, port->number) &&
		    !ib_get_cached_pkey(ibdev, port->number, i, &pkey);
	     i++) {
		tables->pkeys[i][0] = pkey >> 8;
		tables->pkeys[i][1] = pkey;
		tables->has_pkeys = true;
	}
	return 0;
}

LINKMON_ASK(adapter)
{
	struct linkmon_adapter *adapter = &task->adapter;
	struct ib_device *ibdev = port->device->ibdev;
	char firmware[IB_FW_VERSION_NAME_MAX] = "";

	/* New firmware takes a reset, and the device then registers again. */
	if (!port->firmware_read) {
		ib_get_device_fw_str(ibdev, firmware);
		linkmon_name_copy(adapter->firmware, sizeof(adapter->firmware), strim(firmware));
		port->firmware_read = true;
	}
	return linkmon_bus_read_path(ibdev->dev.parent, &adapter->pcie);
}

/* Firmware is asked before the netdev is looked up, so that a hang holds no reference. */
LINKMON_ASK(netdev)
{
	const struct linkmon_look_plan *plan = &task->plan;
	struct linkmon_look *look = &task->look;
	struct linkmon_hw_device *device = port->device;
	struct linkmon_reading unused;
	int error = -EOPNOTSUPP;

	if (plan->firmware_count)
		error = linkmon_mlx5_read(device->ibdev, LINKMON_REG_PHYSICAL_COUNTERS, false,
					  device->register_bytes);
	look->firmware_error = error;
	if (!error)
		look->firmware_count = linkmon_register_link_downs(device->register_bytes);

	/* Any other error may be a refusal by firmware that is well. mlx5's query takes no RTNL. */
	if (error != -ETIMEDOUT)
		error = error && plan->sign_of_life ? query_port(port, &unused) : 0;
	if (!error)
		linkmon_netdev_look(port, plan, look, task->eeprom);
	return error;
}
