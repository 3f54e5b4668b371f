// SPDX-License-Identifier: GPL-2.0
#include "core/decode/pcie.h"
#include "core/base/text.h"

/* Data rates after line coding, as drivers/pci has them. */
static const struct generation {
	u32 megatransfers;
	u32 lane_mbps;
} generations[] = {
	{},
	{ 2500, 2000 },
	{ 5000, 4000 },
	{ 8000, 7876 },
	{ 16000, 15753 },
	{ 32000, 31507 },
	{ 64000, 64000 },
};

/* Zero if unknown, which includes the all-ones of a device that has left the bus. */
u32 linkmon_pcie_mbps(struct linkmon_pcie_link link)
{
	if (link.generation >= ARRAY_SIZE(generations))
		return 0;
	return generations[link.generation].lane_mbps * link.lanes;
}

static bool slower(struct linkmon_pcie_link link, struct linkmon_pcie_link so_far)
{
	return !so_far.lanes || linkmon_pcie_mbps(link) < linkmon_pcie_mbps(so_far);
}

void linkmon_pcie_add_hop(struct linkmon_pcie *path, const char *address,
			  struct linkmon_pcie_link trained, struct linkmon_pcie_link lower_end,
			  struct linkmon_pcie_link upper_end)
{
	struct linkmon_pcie_link possible = {
		.generation = min(lower_end.generation, upper_end.generation),
		.lanes = min(lower_end.lanes, upper_end.lanes),
	};

	if (!linkmon_pcie_mbps(trained))
		return;
	if (slower(trained, path->slowest))
		path->slowest = trained;
	if (linkmon_pcie_mbps(trained) < linkmon_pcie_mbps(possible) &&
	    slower(trained, path->degraded)) {
		path->degraded = trained;
		path->degraded_from = possible;
		strscpy(path->degraded_at, address, sizeof(path->degraded_at));
	}
}

/* @link must be known. */
void linkmon_pcie_print(struct seq_buf *out, struct linkmon_pcie_link link)
{
	linkmon_text_thousandths(out, generations[link.generation].megatransfers);
	seq_buf_printf(out, " GT/s x%u", link.lanes);
}
