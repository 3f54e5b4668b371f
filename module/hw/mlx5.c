// SPDX-License-Identifier: GPL-2.0
#include <linux/pci.h>

#include "hw/compat.h"
#include "hw/mlx5.h"
#include "hw/bus.h"

/* A subfunction's driver is "mlx5_core.sf". */
bool linkmon_mlx5_drives(struct ib_device *ibdev)
{
	return ibdev->ops.driver_id == RDMA_DRIVER_MLX5 && ibdev->dev.parent &&
	       str_has_prefix(dev_driver_string(ibdev->dev.parent), "mlx5_core");
}

/*
 * mlx5_core unregisters the RDMA device before it stops its command interface, for a reload, a
 * recovery and a removal alike. So its private data is good from add() to the end of remove().
 */
static void *core_of(struct ib_device *ibdev)
{
	return dev_get_drvdata(ibdev->dev.parent);
}

/* A guest's VF has no physical port. The last test guards against a driver that has changed. */
bool linkmon_mlx5_has_registers(struct ib_device *ibdev)
{
	struct device *parent = ibdev->dev.parent;

	return LINKMON_CAN_READ_MLX5 && linkmon_mlx5_drives(ibdev) && dev_is_pci(parent) &&
	       !linkmon_bus_is_guest_vf(parent) && core_of(ibdev) &&
	       *(struct device **)core_of(ibdev) == parent;
}

/* For a device that has them. One firmware command, which may take a minute to time out. */
int linkmon_mlx5_read(struct ib_device *ibdev, enum linkmon_register which, bool microwatts,
		      u8 *bytes)
{
	int size;
	u16 id = linkmon_register_request(which, microwatts, bytes, &size);

	return linkmon_mlx5_read_register(core_of(ibdev), id, bytes, size);
}

/*
 * For a device with registers: whether mlx5_core has given its firmware up, in which case it
 * answers at once. Otherwise this is one command. Only the quiet call tells that from a refusal.
 */
bool linkmon_mlx5_has_crashed(struct ib_device *ibdev)
{
	u8 bytes[LINKMON_REGISTER_SIZE];

	return LINKMON_CAN_READ_MLX5_QUIETLY &&
	       linkmon_mlx5_read(ibdev, LINKMON_REG_PHYSICAL_COUNTERS, false, bytes) == -ENXIO;
}
