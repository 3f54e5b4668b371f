// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "hw/compat.h"
#include "core/decode/counters.h"
#include "core/decode/state.h"
#include "hw/describe.h"
#include "hw/mlx5.h"
#include "hw/bus.h"

static const char *driver_name(struct ib_device *ibdev)
{
	const struct device *parent = ibdev->dev.parent;
	const struct device_driver *driver = parent ? READ_ONCE(parent->driver) : NULL;

	if (driver)
		return driver->name;
	return ibdev->ops.owner ? module_name(ibdev->ops.owner) : "";
}

/* As irdma, bnxt_re, hns, cxgb4, ionic, erdma and mana make it. mlx4 and mlx5 ask firmware. */
static bool guid_follows_mac(struct ib_device *ibdev)
{
	return rdma_port_get_link_layer(ibdev, 1) == IB_LINK_LAYER_ETHERNET &&
	       ibdev->ops.driver_id != RDMA_DRIVER_MLX4 && ibdev->ops.driver_id != RDMA_DRIVER_MLX5;
}

void linkmon_describe_device(struct ib_device *ibdev, struct linkmon_identity *id)
{
	struct device *parent = ibdev->dev.parent;

	*id = (struct linkmon_identity){
		/* sysfs numbers its directories, and keeps the number in a move between namespaces. */
		.registration = ibdev->dev.kobj.sd->id,
		.node_guid = be64_to_cpu(ibdev->node_guid),
		.port_count = ibdev->phys_port_cnt,
		.is_plane = linkmon_is_plane_device(ibdev),
	};
	linkmon_name_copy(id->device, IB_DEVICE_NAME_MAX, dev_name(&ibdev->dev));
	linkmon_name_copy(id->driver, sizeof(id->driver), driver_name(ibdev));
	id->is_virtual = id->is_plane;
	if (!parent)
		return;

	linkmon_name_copy(id->bus, sizeof(id->bus), dev_name(parent) ?: "");
	/* Only a subfunction hangs from the auxiliary bus. */
	id->is_virtual |= parent->bus && !strcmp(parent->bus->name, "auxiliary");
	linkmon_bus_describe(parent, id);
	id->guid_follows_mac = id->on_pci && guid_follows_mac(ibdev);
}

static enum linkmon_layer layer_of(struct ib_device *ibdev, u32 port)
{
	switch (rdma_port_get_link_layer(ibdev, port)) {
	case IB_LINK_LAYER_INFINIBAND:
		/* ib_core also says so of a driver that names no layer, as mana before 6.10. */
		if (!rdma_protocol_ib(ibdev, port))
			return LINKMON_OTHER_LAYER;
		return rdma_cap_opa_mad(ibdev, port) ? LINKMON_OMNI_PATH : LINKMON_INFINIBAND;
	case IB_LINK_LAYER_ETHERNET:
		return LINKMON_ETHERNET;
	default:
		return LINKMON_OTHER_LAYER;
	}
}

/* As every port of a switchdev device is, the uplink too. */
bool linkmon_is_raw_packet_only(struct ib_device *ibdev, u32 port)
{
	return rdma_protocol_raw_packet(ibdev, port) && !rdma_protocol_roce(ibdev, port);
}

void linkmon_describe_port(struct ib_device *ibdev, const struct linkmon_identity *device, u32 port,
			   struct linkmon_identity *id)
{
	*id = *device;
	id->port = port;
	id->layer = layer_of(ibdev, port);
	id->is_mlx5 = linkmon_mlx5_drives(ibdev);
	id->has_registers = linkmon_mlx5_has_registers(ibdev);
	if (id->layer == LINKMON_ETHERNET && id->port_count > 1)
		id->is_virtual |= linkmon_is_raw_packet_only(ibdev, port);

	/* Elsewhere, drivers answer with zeros that nothing measured. */
	if (id->is_virtual || !ibdev->ops.process_mad || linkmon_bus_is_guest_vf(ibdev->dev.parent))
		return;
	if (id->layer == LINKMON_INFINIBAND) {
		id->counters_kept = LINKMON_ALL_COUNTERS;
		id->has_port_info = rdma_cap_ib_smi(ibdev, port);
	} else if (id->layer == LINKMON_OMNI_PATH) {
		id->counters_kept = LINKMON_ALL_COUNTERS &
				    ~(BIT(LINKMON_SYMBOL_ERROR) | BIT(LINKMON_SWITCH_RELAY) |
				      BIT(LINKMON_VL15_DROPPED));
	}
}
