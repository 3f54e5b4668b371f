// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <linux/ethtool.h>
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "fabric/traffic.h"

/* The kernel fills in as many as the driver has by then, and a new queue adds some. */
#define SPARE_STATISTICS 16384

/* In a pattern, D is "r" or "t" for the direction, and N is a priority. */
static const struct statistic {
	const char *pattern;
	enum {
		BYTES,
		UNTAGGED_BYTES,
		PAUSE_FRAMES,
		PAUSE_US
	} kind;
} statistics[] = {
	/* mlx5 */
	{ "Dx_prioN_bytes", BYTES },
	{ "Dx_prioN_pause", PAUSE_FRAMES },
	{ "Dx_prioN_pause_duration", PAUSE_US },
	{ "Dx_global_pause", PAUSE_FRAMES },
	{ "Dx_global_pause_duration", PAUSE_US },
	/* mlx4, whose durations are in a unit that its driver does not name */
	{ "Dx_prio_N_bytes", BYTES },
	{ "Dx_novlan_bytes", UNTAGGED_BYTES },
	{ "Dx_pause_prio_N", PAUSE_FRAMES },
	{ "Dx_pause", PAUSE_FRAMES },
	/* bnxt */
	{ "Dx_bytes_priN", BYTES },
	{ "Dx_pfc_ena_frames_priN", PAUSE_FRAMES },
	{ "pfc_priN_Dx_duration_us", PAUSE_US },
	{ "Dx_pause_frames", PAUSE_FRAMES },
	/* i40e and ice */
	{ "port.link_xoff_Dx", PAUSE_FRAMES },
	{ "link_xoff_Dx.nic", PAUSE_FRAMES },
	{ "port.Dx_priority_N_xoff_Dx", PAUSE_FRAMES },
	{ "Dx_priority_N_xoff.nic", PAUSE_FRAMES },
};

static bool matches(const char *pattern, const char *name, int *priority, int *direction)
{
	*priority = ALL_PRIORITIES;
	for (; *pattern; pattern++, name++) {
		if (*pattern == 'D' && (*name == 'r' || *name == 't'))
			*direction = *name == 'r' ? RECEIVED : SENT;
		else if (*pattern == 'N' && *name >= '0' && *name < '0' + PRIORITIES)
			*priority = *name - '0';
		else if (*pattern != *name || isupper(*pattern))
			return false;
	}
	return !*name;
}

void traffic_count(struct traffic *traffic, const char *statistic, u64 value)
{
	int priority, direction = RECEIVED;

	/* So that the sums cannot overflow. */
	value &= BIT(56) - 1;
	for (const struct statistic *known = statistics;
	     known < statistics + ARRAY_SIZE(statistics); known++) {
		if (!matches(known->pattern, statistic, &priority, &direction))
			continue;
		if (known->kind == PAUSE_FRAMES) {
			traffic->pause_frames[priority][direction] += value;
		} else if (known->kind == PAUSE_US) {
			traffic->pause_us[priority][direction] += value;
		} else {
			traffic->bytes[priority < PRIORITIES ? priority : 0] += value;
			traffic->has_priorities = true;
		}
	}
}

static bool ask_ethtool(int fd, const char *wire, void *request)
{
	struct ifreq interface = { .ifr_data = request };

	strscpy(interface.ifr_name, wire, sizeof(interface.ifr_name));
	return !ioctl(fd, SIOCETHTOOL, &interface);
}

/* A driver's own statistics have no netlink message. */
static bool sample_wire(const char *wire, struct traffic *traffic)
{
	int fd __closed = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	struct ethtool_drvinfo driver = { ETHTOOL_GDRVINFO };
	struct ethtool_gstrings *names __freed = NULL;
	struct ethtool_stats *values __freed = NULL;
	size_t room;

	if (!ask_ethtool(fd, wire, &driver) || !driver.n_stats)
		return false;
	room = driver.n_stats + SPARE_STATISTICS;
	names = must(malloc(sizeof(*names) + room * ETH_GSTRING_LEN));
	values = must(malloc(sizeof(*values) + room * sizeof(*values->data)));
	*names = (struct ethtool_gstrings){ ETHTOOL_GSTRINGS, ETH_SS_STATS };
	*values = (struct ethtool_stats){ ETHTOOL_GSTATS };
	if (!ask_ethtool(fd, wire, names) || !ask_ethtool(fd, wire, values) ||
	    names->len != values->n_stats)
		return false;

	for (size_t i = 0; i < names->len; i++) {
		char name[ETH_GSTRING_LEN + 1] = "";

		memcpy(name, names->data + i * ETH_GSTRING_LEN, ETH_GSTRING_LEN);
		traffic_count(traffic, name, values->data[i]);
	}
	return true;
}

static bool add_counter(struct traffic *traffic, const char *directory, const char *name,
			int weight)
{
	char *value __freed = first_line_of("%s/%s", directory, name);

	if (value)
		traffic->rdma += (strtoull(value, NULL, 10) & (BIT(56) - 1)) * weight;
	return value;
}

static void sample_rdma(const struct port *port, struct traffic *traffic)
{
	char *directory __freed =
		printed("/sys/class/infiniband/%s/ports/%u", port->id.device, port->id.port);
	char *own __freed = printed("%s/hw_counters", directory);
	const struct dirent *entry;
	DIR *counters;

	/* These two count words of four bytes. */
	if (add_counter(traffic, directory, "counters/port_xmit_data", 4) &&
	    add_counter(traffic, directory, "counters/port_rcv_data", 4)) {
		traffic->unit = RDMA_BYTES;
		return;
	}
	traffic->rdma = 0;
	counters = opendir(own);
	if (!counters)
		return;
	while ((entry = readdir(counters)))
		if ((strcasestr(entry->d_name, "pkts") || strcasestr(entry->d_name, "packets") ||
		     strcasestr(entry->d_name, "requests")) &&
		    add_counter(traffic, own, entry->d_name, 1))
			traffic->unit = RDMA_PACKETS;
	closedir(counters);
}

/* The interfaces that hold PFC and its counters, between spaces: a bond's members, or @netdev. */
char *traffic_wires(const char *netdev)
{
	return first_line_of("/sys/class/net/%s/bonding/slaves", netdev) ?: printed("%s", netdev);
}

/* Both ask firmware, and so may hang. This one takes RTNL meanwhile. */
void traffic_sample_wires(const struct port *port, struct traffic *traffic)
{
	char *wires __freed = traffic_wires(port->netdev), *rest = wires;
	s64 at_us = now().uptime_us;
	const char *wire;

	while ((wire = strsep(&rest, " ")))
		traffic->wires += sample_wire(wire, traffic);
	traffic->at_us = at_us;
}

void traffic_sample(const struct port *port, struct traffic *traffic)
{
	sample_rdma(port, traffic);
	traffic_sample_wires(port, traffic);
}

static bool subtract(s64 *later, const s64 *earlier, int count)
{
	bool rose = true;

	while (count--) {
		later[count] -= earlier[count];
		rose &= later[count] >= 0;
	}
	return rose;
}

/* Leaves what happened between the two. Returns false if one failed, or a counter was reset. */
bool traffic_subtract(struct traffic *later, const struct traffic *earlier)
{
	bool sound = earlier->at_us && later->at_us > earlier->at_us &&
		     later->wires == earlier->wires && later->unit == earlier->unit;

	later->at_us -= earlier->at_us;
	sound &= subtract(&later->rdma, &earlier->rdma, 1);
	sound &= subtract(later->bytes, earlier->bytes, PRIORITIES);
	for (int i = 0; i <= ALL_PRIORITIES; i++) {
		sound &= subtract(later->pause_frames[i], earlier->pause_frames[i], DIRECTIONS);
		sound &= subtract(later->pause_us[i], earlier->pause_us[i], DIRECTIONS);
	}
	return sound;
}
