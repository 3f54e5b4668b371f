/* SPDX-License-Identifier: GPL-2.0 */
/* One look at an Ethernet port: what the core wants asked, and what the sampler then saw. */
#ifndef LINKMON_DECODE_LOOK_H
#define LINKMON_DECODE_LOOK_H

#include "core/base/kernel.h"

struct linkmon_look_plan {
	/* First, and with no lock. The look fails unless firmware answers one of the two. */
	bool firmware_count; /* read mlx5's count of falls */
	bool sign_of_life; /* failing that, query the port */

	/* Then the netdev is read. If RTNL is wanted and free, its driver is also asked. */
	bool statistics; /* of the netdev, for its CRC errors; a bond's are always read */
	bool rtnl;
	bool reason; /* why it has no carrier, if it has none */
	bool driver_count; /* ethtool's link_down_events */
	bool module; /* its FEC mode and its cable, if it has a link */
	bool rings;
};

/* An adapter has no more ports than this to make one bond of. */
#define LINKMON_MEMBERS 4

struct linkmon_member_look {
	char name[IFNAMSIZ];
	int index; /* zero for no member */
	u32 carrier_count;
	u32 settings;
	u8 phys;
};

struct linkmon_look {
	int firmware_error; /* of reading the count */
	u64 firmware_count;

	/* The netdev that decides the port's state: its own, or the bond that it stands for. */
	s64 at_us;
	char name[IFNAMSIZ]; /* empty if the port has none */
	unsigned long address; /* with the index, it tells one netdev from another */
	int index;
	u8 phys; /* LinkUp, Polling or Disabled */
	u32 carrier_count; /* of falls; some drivers also drop the carrier to reconfigure */
	u32 mtu;
	u32 settings; /* a hash of the MTU, the offloads and the number of queues */
	u16 bond_size;
	u16 bond_up;
	struct linkmon_member_look members[LINKMON_MEMBERS];
	u64 crc_errors;
	bool has_statistics;
	bool whole_bond;
	bool bond_unsettled; /* another member may yet turn out to have an RDMA port */
	bool on_own_function; /* the netdev and the RDMA device share a PCI function */
	bool on_virtual_function;
	bool on_eswitch; /* so it is a representor, unless it is the uplink */

	/* The rest was asked under RTNL, if that could be had. */
	bool locked;
	bool is_uplink;
	bool has_driver_count;
	u8 calls; /* into the driver */
	u32 mbps; /* zero if unknown */
	int reason; /* an enum ethtool_link_ext_state, an errno, or -EOPNOTSUPP if not asked */
	bool asked_module;
	u32 fec; /* ETHTOOL_FEC_* */
	u32 rings; /* a hash of their sizes, or zero */
	u64 driver_count;
};

#endif
