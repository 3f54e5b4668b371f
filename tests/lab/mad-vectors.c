// SPDX-License-Identifier: GPL-2.0
/*
 * Has rdma-core's libibmad lay out PortCounters and PortInfo, so that the module
 * and the simulator cannot share one misreading. Prints lines of
 * "SIMULATOR-WORD KEY EXPECTED", with "-" where the word is the one before.
 */
#include <stdio.h>
#include <string.h>

#include <infiniband/mad.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static const struct {
	const char *key;
	enum MAD_FIELDS field;
	unsigned int value;
} counters[] = {
	{ "symbol_error", IB_PC_ERR_SYM_F, 0x1234 },
	{ "link_error_recovery", IB_PC_LINK_RECOVERS_F, 0x56 },
	{ "link_downed", IB_PC_LINK_DOWNED_F, 0x78 },
	{ "port_rcv_errors", IB_PC_ERR_RCV_F, 0x9abc },
	{ "port_rcv_remote_physical_errors", IB_PC_ERR_PHYSRCV_F, 0xdef0 },
	{ "port_rcv_switch_relay_errors", IB_PC_ERR_SWITCH_REL_F, 0x1357 },
	{ "port_xmit_discards", IB_PC_XMT_DISCARDS_F, 0x2468 },
	{ "port_xmit_constraint_errors", IB_PC_ERR_XMTCONSTR_F, 0xa1 },
	{ "port_rcv_constraint_errors", IB_PC_ERR_RCVCONSTR_F, 0xb2 },
	{ "local_link_integrity_errors", IB_PC_ERR_LOCALINTEG_F, 0x3 },
	{ "excessive_buffer_overrun_errors", IB_PC_ERR_EXCESS_OVR_F, 0xc },
	{ "VL15_dropped", IB_PC_VL15_DROPPED_F, 0xd4e5 },
};

static const struct {
	unsigned int widths[2], speeds[2], extended[2]; /* supported, enabled */
	const char *expected[4];
} port_infos[] = {
	{ { 0x13, 0x02 },
	  { 7, 5 },
	  { 0xf, 0xa },
	  { "1X,2X,4X", "4X", "SDR,DDR,QDR,FDR,EDR,HDR,NDR", "SDR,QDR,EDR,NDR" } },
	{ { 0x0f, 0x0d },
	  { 3, 1 },
	  { 0x3, 30 },
	  { "1X,4X,8X,12X", "1X,8X,12X", "SDR,DDR,FDR,EDR", "SDR" } },
};

static void print_word(const char *name, const uint8_t *attribute)
{
	int i;

	printf("%s=", name);
	for (i = 0; i < 64; i++)
		printf("%02x", attribute[i]);
}

int main(void)
{
	static const char *const keys[] = { "width_supported", "width_enabled", "speed_supported",
					    "speed_enabled" };
	uint8_t data[IB_MAD_SIZE] = {};
	size_t i, key;

	for (i = 0; i < COUNT(counters); i++)
		mad_set_field(data, 0, counters[i].field, counters[i].value);
	print_word("counters", data);
	for (i = 0; i < COUNT(counters); i++)
		printf("%s %s %u\n", i ? "-" : "", counters[i].key, counters[i].value);

	for (i = 0; i < COUNT(port_infos); i++) {
		memset(data, 0, sizeof(data));
		/* Extended speeds and CapabilityMask2; there, 2X, HDR and NDR. */
		mad_set_field(data, 0, IB_PORT_CAPMASK_F, 1 << 14 | 1 << 15);
		mad_set_field(data, 0, IB_PORT_CAPMASK2_F, 1 << 4 | 1 << 5 | 1 << 10);
		mad_set_field(data, 0, IB_PORT_LINK_WIDTH_SUPPORTED_F, port_infos[i].widths[0]);
		mad_set_field(data, 0, IB_PORT_LINK_WIDTH_ENABLED_F, port_infos[i].widths[1]);
		mad_set_field(data, 0, IB_PORT_LINK_SPEED_SUPPORTED_F, port_infos[i].speeds[0]);
		mad_set_field(data, 0, IB_PORT_LINK_SPEED_ENABLED_F, port_infos[i].speeds[1]);
		mad_set_field(data, 0, IB_PORT_LINK_SPEED_EXT_SUPPORTED_F,
			      port_infos[i].extended[0]);
		mad_set_field(data, 0, IB_PORT_LINK_SPEED_EXT_ENABLED_F, port_infos[i].extended[1]);
		print_word("port_info", data);
		for (key = 0; key < COUNT(keys); key++)
			printf("%s %s %s\n", key ? "-" : "", keys[key],
			       port_infos[i].expected[key]);
	}
	return 0;
}
