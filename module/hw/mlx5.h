/* SPDX-License-Identifier: GPL-2.0 */
/* Reads an mlx5 adapter's registers through mlx5_core, with no lock and no dependency on it. */
#ifndef LINKMON_MLX5_H
#define LINKMON_MLX5_H

#include "hw/hw.h"

bool linkmon_mlx5_drives(struct ib_device *ibdev);
bool linkmon_mlx5_has_registers(struct ib_device *ibdev);
int linkmon_mlx5_read(struct ib_device *ibdev, enum linkmon_register which, bool microwatts,
		      u8 *bytes);
bool linkmon_mlx5_has_crashed(struct ib_device *ibdev);

#endif
