/* SPDX-License-Identifier: GPL-2.0 */
/* Who a port is, in text that is safe in a path, a record and a metric's label. */
#ifndef LINKMON_BASE_IDENTITY_H
#define LINKMON_BASE_IDENTITY_H

#include "core/base/kernel.h"

/* ib_core's 64 bytes, and room for a "~N" suffix. */
#define LINKMON_NAME_SIZE 72

enum linkmon_bus_use {
	LINKMON_BUS_UNUSED, /* no address, or one that stands for another device */
	LINKMON_BUS_MATCHES, /* lists may name the device by it */
	LINKMON_BUS_IDENTIFIES, /* and it is a PCI address that no other device has */
};

struct linkmon_identity {
	char device[LINKMON_NAME_SIZE];
	char bus[32];
	char driver[24];
	u64 node_guid;
	u64 registration; /* tells one of the device's registrations from the next, within a boot */
	u32 port;
	u32 port_count;
	u16 counters_kept; /* a bit for each enum linkmon_counter that may be asked for */
	u8 layer;
	u8 bus_use;
	bool has_port_info;
	bool is_mlx5;
	bool has_registers; /* mlx5's, and we can read them */
	bool on_pci;
	bool is_virtual;
	bool is_plane;
	bool guid_follows_mac; /* which bonding and administrators rewrite */
};

int linkmon_identity_likeness(const struct linkmon_identity *a, const struct linkmon_identity *b);
void linkmon_name_copy(char *to, size_t size, const char *outside_text);
int linkmon_name_compare(const char *a, const char *b);

#endif
