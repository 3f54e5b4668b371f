/* SPDX-License-Identifier: GPL-2.0 */
/* The PCIe path from an adapter to its root port, reduced to the hops that matter. */
#ifndef LINKMON_DECODE_PCIE_H
#define LINKMON_DECODE_PCIE_H

#include "core/base/kernel.h"

/* As the Link Status register has it: generation 1 is 2.5 GT/s. Zero lanes is unknown. */
struct linkmon_pcie_link {
	u8 generation;
	u8 lanes;
};

struct linkmon_pcie {
	struct linkmon_pcie_link slowest;

	/* The slowest hop that runs below what both its ends support. */
	struct linkmon_pcie_link degraded;
	struct linkmon_pcie_link degraded_from;
	char degraded_at[16];
};

void linkmon_pcie_add_hop(struct linkmon_pcie *path, const char *address,
			  struct linkmon_pcie_link trained, struct linkmon_pcie_link lower_end,
			  struct linkmon_pcie_link upper_end);
u32 linkmon_pcie_mbps(struct linkmon_pcie_link link);
void linkmon_pcie_print(struct seq_buf *out, struct linkmon_pcie_link link);

#endif
