// SPDX-License-Identifier: GPL-2.0
#include "base/programs.h"
#include "core/decode/state.h"
#include "fabric/peer.h"
#include "fabric/traffic.h"
#include "service/far_end.h"

#define LLDPD_SOCKET "/run/lldpd.socket"

/* Both are read once a round, if a port needs them. */
static struct text neighbours;
static struct peers cache;
static bool has_cache;

void far_end_begin_round(void)
{
	text_clear(&neighbours);
	free(cache.each);
	cache = (struct peers){};
	has_cache = false;
}

static void update_cache(const struct peers *fresh)
{
	free(cache.each);
	cache = peers_update_cache(fresh);
	has_cache = true;
}

/* A Get without the right M_Key counts as a violation, and can set off the subnet manager's alarms. */
static bool may_ask(const struct port *port)
{
	return setting_is_on("ASK_PEERS") && port_has(port, "mkey_protected", "no") &&
	       linkmon_state_active(port_state(port)) &&
	       !access("/sys/class/infiniband_mad/abi_version", F_OK);
}

/* What was kept from before this link-up holds only while the link is down: the cable may have moved. */
static void look_on_infiniband(struct far_end_search *search, const struct port *port)
{
	const char *since = port_value(port, "since");
	bool is_up = port_state(port) > LINKMON_DOWN;
	const struct peer *known;
	struct peer peer = {};

	peer_name_local(&peer, port);
	if (strcmp(search->asked_for, since) && may_ask(port)) {
		strscpy(search->asked_for, since, sizeof(search->asked_for));
		if (peer_ask(port, 0, &peer))
			update_cache(&(struct peers){ &peer, 1 });
	}
	if (!has_cache)
		update_cache(&(struct peers){});
	known = peers_find(&cache, peer.local);
	search->found = (struct far_end){};
	if (!known || (is_up && strncmp(known->time, since, strlen("2027-01-02T03:12:00")) < 0))
		return;
	snprintf(search->found.guid, sizeof(search->found.guid), "0x%016llx", known->guid);
	snprintf(search->found.port, sizeof(search->found.port), "%u", known->port);
	strscpy(search->found.name, known->description, sizeof(search->found.name));
}

/* The value of the first line "lldp.NETDEV.KEY=", for the first of @keys that has one. */
static void take_value(char *to, size_t size, const char *answer, const char *netdev,
		       const char *const *keys)
{
	for (*to = '\0'; *keys && !*to; keys++) {
		char *start __freed = printed("\nlldp.%s.%s=", netdev, *keys);
		const char *value = strstr(answer, start);

		if (value)
			value += strlen(start);
		if (value)
			snprintf(to, size, "%.*s", (int)strcspn(value, "\r\n"), value);
	}
	printable(to);
}

/* @answer is "lldpctl -f keyvalue"'s, after a newline. */
bool far_end_from_lldp(struct far_end *end, const char *answer, const char *netdev)
{
	take_value(end->guid, sizeof(end->guid), answer, netdev,
		   ARGUMENTS("chassis.mac", "chassis.local"));
	take_value(end->port, sizeof(end->port), answer, netdev,
		   ARGUMENTS("port.ifname", "port.local", "port.descr", "port.mac"));
	take_value(end->name, sizeof(end->name), answer, netdev,
		   ARGUMENTS("chassis.name", "chassis.mac"));
	return end->name[0];
}

/* Of a bond, the first member's. A link that is down keeps the last. */
static void look_on_ethernet(struct far_end_search *search, const struct port *port)
{
	char *wires __freed = NULL, *rest, *wire;

	if (!linkmon_state_active(port_state(port)) || access(LLDPD_SOCKET, F_OK))
		return;
	if (!neighbours.length) {
		text_add(&neighbours, "\n", 1);
		program_output(ARGUMENTS("timeout", "5", "lldpctl", "-f", "keyvalue"), &neighbours);
	}
	wires = traffic_wires(port->netdev);
	for (rest = wires; (wire = strsep(&rest, " ")) &&
			   !far_end_from_lldp(&search->found, neighbours.bytes, wire);)
		continue;
}

/* May hang on firmware. */
void far_end_look(struct far_end_search *search, const struct port *port)
{
	if (port->netdev)
		look_on_ethernet(search, port);
	else if (port_has(port, "link_layer", "InfiniBand"))
		look_on_infiniband(search, port);
}
