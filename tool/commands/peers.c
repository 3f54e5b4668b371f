// SPDX-License-Identifier: GPL-2.0
#include "base/json.h"
#include "base/programs.h"
#include "base/select.h"
#include "commands/commands.h"
#include "core/decode/state.h"
#include "fabric/peer.h"

struct link {
	const struct port *port;
	struct peer peer;
	bool answered;
};

static u64 management_key;

static bool is_up(const struct link *link)
{
	return port_state(link->port) > LINKMON_DOWN;
}

static void ask(size_t index, void *links)
{
	struct link *link = (struct link *)links + index;

	link->answered = is_up(link) && peer_ask(link->port, management_key, &link->peer);
}

/* Only for a fresh answer: after re-cabling, an old one would reset somebody else's link. */
static char *reset_command(const struct link *link)
{
	if (!link->answered || strcmp(link->peer.type, "Switch"))
		return NULL;
	return printed("ibportstate -G 0x%016llx %u reset", link->peer.guid, link->peer.port);
}

static void print_link(const struct link *link, const struct peer *peer)
{
	const char *silence = is_up(link) ? "no answer from the far end" : "no link";
	char *reset __freed = reset_command(link);

	if (!peer) {
		printf("%s: %s, and no peer is known from earlier\n", link->port->name, silence);
		return;
	}
	printf("%s: port %u of %s 0x%016llx \"%s\"", link->port->name, peer->port,
	       strcmp(peer->type, "Switch") ? "node" : "switch", peer->guid, peer->description);
	if (link->answered)
		puts("");
	else
		printf(" (as of %s)\n    %s now, and the cable may have moved since\n", peer->time,
		       silence);
	if (reset)
		printf("    to reset it, run on another node: %s\n", reset);
}

static void add_link(struct json_object *array, const struct link *link, const struct peer *peer)
{
	struct json_object *object = json_append_object(array);
	char *guid __freed = peer ? printed("0x%016llx", peer->guid) : NULL;
	char *reset __freed = reset_command(link);

	json_add_text(object, "port", link->port->name);
	json_add(object, "answered", json_object_new_boolean(link->answered));
	json_add_text(object, "as_of", peer ? peer->time : NULL);
	json_add_text(object, "peer_type", peer ? peer->type : NULL);
	json_add_text(object, "peer_guid", guid);
	json_add(object, "peer_port", peer ? json_object_new_int64(peer->port) : NULL);
	json_add_text(object, "peer_description", peer ? peer->description : NULL);
	json_add_text(object, "reset_command", reset);
}

static void print_links(const struct link *links, size_t count, const struct peers *known)
{
	struct json_object *report = options.json ? json_report() : NULL;
	struct json_object *array = report ? json_add_array(report, "ports") : NULL;

	for (const struct link *link = links; link < links + count; link++) {
		const struct peer *peer = link->answered ? &link->peer :
							   peers_find(known, link->peer.local);

		if (report)
			add_link(array, link, peer);
		else
			print_link(link, peer);
	}
	if (report)
		json_print(report);
}

int run_peers(void)
{
	struct ports ports = select_ports();
	struct link *links = shared_memory(ports.count, sizeof(*links));
	struct text configuration __cleared = {};
	struct peers fresh = {}, known;
	size_t count = 0, asked = 0;

	select_refuse_unmatched();
	if (geteuid())
		die("peers needs root; use sudo");
	for_each_port(port, &ports) {
		if (!port_has(port, "link_layer", "InfiniBand") || !port_has(port, "virtual", "no"))
			continue;
		links[count].port = port;
		peer_name_local(&links[count].peer, port);
		asked += is_up(&links[count++]);
	}
	if (!count)
		die("only physical InfiniBand ports have a peer to ask; on Ethernet, use LLDP");

	read_file("/etc/infiniband-diags/ibdiag.conf", &configuration);
	management_key = peer_management_key(configuration.bytes);
	run_apart(asked ? count : 0, ask, links);
	for (size_t i = 0; i < count; i++)
		if (links[i].answered)
			*APPEND(fresh.each, fresh.count) = links[i].peer;
	known = peers_update_cache(&fresh);
	print_links(links, count, &known);

	if (asked && !fresh.count)
		die("nobody answered; see that ib_umad is loaded, and any M_Key is in ibdiag.conf");
	free(known.each);
	free(fresh.each);
	free(ports.each);
	return 0;
}
