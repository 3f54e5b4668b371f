/* SPDX-License-Identifier: GPL-2.0 */
/* An Ethernet port's counters of traffic and pause, at one instant. */
#ifndef TOOL_TRAFFIC_H
#define TOOL_TRAFFIC_H

#include "base/module.h"

#define PRIORITIES 8
#define ALL_PRIORITIES PRIORITIES /* where global pause is counted */

enum {
	RECEIVED,
	SENT,
	DIRECTIONS
};
enum rdma_unit {
	NO_RDMA_COUNTERS,
	RDMA_BYTES,
	RDMA_PACKETS
};

struct traffic {
	s64 at_us; /* zero if the sample was never finished */
	u32 wires; /* how many interfaces answered */
	bool has_priorities;
	enum rdma_unit unit;
	s64 rdma;
	s64 bytes[PRIORITIES];
	s64 pause_frames[PRIORITIES + 1][DIRECTIONS];
	s64 pause_us[PRIORITIES + 1][DIRECTIONS];
};

char *traffic_wires(const char *netdev);
void traffic_count(struct traffic *traffic, const char *statistic, u64 value);
void traffic_sample_wires(const struct port *port, struct traffic *traffic);
void traffic_sample(const struct port *port, struct traffic *traffic);
bool traffic_subtract(struct traffic *later, const struct traffic *earlier);

#endif
