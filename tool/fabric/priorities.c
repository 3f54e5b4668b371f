// SPDX-License-Identifier: GPL-2.0
#include <libmnl/libmnl.h>
#include <linux/dcbnl.h>
#include <linux/if_link.h>
#include <linux/rtnetlink.h>

#include "fabric/priorities.h"
#include "fabric/traffic.h"

#define MESSAGE_SIZE 32768

/* Drivers fill a GID table from its start, and mlx5's has 255 entries to be tried one by one. */
#define LONGEST_GID_HOLE 64

/* Sends @request, and passes the one answer to @take. */
static void ask_rtnetlink(struct nlmsghdr *request, mnl_cb_t take, void *into)
{
	struct mnl_socket *socket = mnl_socket_open(NETLINK_ROUTE);
	char *answer __freed = must(malloc(MESSAGE_SIZE));
	ssize_t length;

	if (!socket)
		return;
	request->nlmsg_flags = NLM_F_REQUEST;
	if (mnl_socket_sendto(socket, request, request->nlmsg_len) > 0) {
		length = mnl_socket_recvfrom(socket, answer, MESSAGE_SIZE);
		if (length > 0)
			mnl_cb_run(answer, length, 0, 0, take, into);
	}
	mnl_socket_close(socket);
}

/* These two give NULL if there is none of that @type. */
static const struct nlattr *attribute_of(const struct nlmsghdr *message, size_t header, int type)
{
	struct nlattr *attribute;

	mnl_attr_for_each(attribute, message, header)
		if (mnl_attr_get_type(attribute) == type)
			return attribute;
	return NULL;
}

static const struct nlattr *nested_in(const struct nlattr *nest, int type)
{
	struct nlattr *attribute;

	if (!nest)
		return NULL;
	mnl_attr_for_each_nested(attribute, nest)
		if (mnl_attr_get_type(attribute) == type)
			return attribute;
	return NULL;
}

static bool copy_payload(void *to, size_t size, const struct nlattr *attribute)
{
	if (!attribute || mnl_attr_get_payload_len(attribute) < size)
		return false;
	memcpy(to, mnl_attr_get_payload(attribute), size);
	return true;
}

static int take_dcb(const struct nlmsghdr *message, void *into)
{
	const struct nlattr *ieee = attribute_of(message, sizeof(struct dcbmsg), DCB_ATTR_IEEE);
	const struct nlattr *table = nested_in(ieee, DCB_ATTR_IEEE_APP_TABLE);
	struct priorities *priorities = into;
	struct nlattr *attribute;
	struct ieee_pfc pfc = {};
	struct dcb_app app;

	priorities->pfc_known = copy_payload(&pfc, sizeof(pfc), nested_in(ieee, DCB_ATTR_IEEE_PFC));
	priorities->pfc = pfc.pfc_en;
	if (!table)
		return MNL_CB_STOP;
	mnl_attr_for_each_nested(attribute, table) {
		if (copy_payload(&app, sizeof(app), attribute) &&
		    app.selector == IEEE_8021QAZ_APP_SEL_DSCP &&
		    app.protocol < ARRAY_SIZE(priorities->priorities_of_dscp) &&
		    app.priority < PRIORITIES) {
			priorities->trusts_dscp = true;
			priorities->priorities_of_dscp[app.protocol] |= BIT(app.priority);
		}
	}
	return MNL_CB_STOP;
}

static void read_dcb(const char *wire, struct priorities *priorities)
{
	u32 buffer[64] = {};
	struct nlmsghdr *request = mnl_nlmsg_put_header(buffer);
	struct dcbmsg *dcb = mnl_nlmsg_put_extra_header(request, sizeof(*dcb));

	request->nlmsg_type = RTM_GETDCB;
	dcb->cmd = DCB_CMD_IEEE_GET;
	if (mnl_attr_put_strz_check(request, sizeof(buffer), DCB_ATTR_IFNAME, wire))
		ask_rtnetlink(request, take_dcb, priorities);
}

static int take_vlan(const struct nlmsghdr *message, void *into)
{
	const struct nlattr *info = attribute_of(message, sizeof(struct ifinfomsg), IFLA_LINKINFO);
	const struct nlattr *kind = nested_in(info, IFLA_INFO_KIND),
			    *data = nested_in(info, IFLA_INFO_DATA);
	const struct nlattr *egress = nested_in(data, IFLA_VLAN_EGRESS_QOS);
	struct nlattr *attribute;
	struct gid *gid = into;

	gid->tagged = kind && !strcmp(mnl_attr_get_str(kind), "vlan") &&
		      copy_payload(&gid->vlan, sizeof(gid->vlan), nested_in(data, IFLA_VLAN_ID));
	if (!gid->tagged || !egress)
		return MNL_CB_STOP;
	mnl_attr_for_each_nested(attribute, egress)
		if (gid->rule_count < MOST_EGRESS_RULES)
			gid->rule_count += copy_payload(&gid->rules[gid->rule_count],
							sizeof(*gid->rules), attribute);
	return MNL_CB_STOP;
}

static void read_vlan(struct gid *gid)
{
	u32 buffer[64] = {};
	struct nlmsghdr *request = mnl_nlmsg_put_header(buffer);

	request->nlmsg_type = RTM_GETLINK;
	mnl_nlmsg_put_extra_header(request, sizeof(struct ifinfomsg));
	mnl_attr_put_strz(request, IFLA_IFNAME, gid->netdev);
	ask_rtnetlink(request, take_vlan, gid);
}

/* Takes RTNL, and so may hang. */
void priorities_read(const struct port *port, struct priorities *priorities)
{
	char *wires __freed = traffic_wires(port->netdev), *rest = wires;
	unsigned int hole = 0;

	read_dcb(strsep(&rest, " "), priorities);
	for (unsigned int i = 0; hole < LONGEST_GID_HOLE && priorities->gid_count < MOST_GIDS;
	     i++) {
		char *netdev __freed =
			first_line_of("/sys/class/infiniband/%s/ports/%u/gid_attrs/ndevs/%u",
				      port->id.device, port->id.port, i);
		struct gid *gid = &priorities->gids[priorities->gid_count];

		if (!netdev && errno == ENOENT)
			break;
		hole = netdev ? 0 : hole + 1;
		if (!netdev)
			continue;
		gid->index = i;
		strscpy(gid->netdev, netdev, sizeof(gid->netdev));
		read_vlan(gid);
		printable(gid->netdev);
		priorities->gid_count++;
	}
}
