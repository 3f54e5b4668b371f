// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <infiniband/mad.h>
#include <sys/file.h>

#include "base/times.h"
#include "fabric/peer.h"

#define CACHE_FILE STATE_DIR "/peers"
#define CACHE_HEADER "# ib-linkmon peers, format 1\n"

/* By GUID, because names shift. */
void peer_name_local(struct peer *peer, const struct port *port)
{
	snprintf(peer->local, sizeof(peer->local), "%s/%u", port_value(port, "node_guid"),
		 port->id.port);
}

/* From the text of ibdiag.conf, as the InfiniBand tools take it. */
u64 peer_management_key(const char *configuration)
{
	u64 key = 0;

	for (const char *line = configuration; line; line = strchr(line, '\n')) {
		line += strspn(line, " \t\r\n");
		if (str_has_prefix(line, "m_key") && strchr(" \t=", line[strlen("m_key")]))
			key = strtoull(line + strspn(line, "m_key \t="), NULL, 0);
	}
	return key;
}

static bool ask_through(struct ibmad_port *source, const struct port *port, struct peer *peer)
{
	static const char *const types[] = { "Unknown", "Channel Adapter", "Switch", "Router" };
	ib_portid_t one_hop = { .drpath = { .cnt = 1,
					    .p = { 0, port->id.port },
					    .drslid = 0xffff,
					    .drdlid = 0xffff } };
	u8 data[IB_SMP_DATA_SIZE] = {};
	u32 type;

	if (!smp_query_via(data, &one_hop, IB_ATTR_NODE_INFO, 0, 0, source))
		return false;
	type = mad_get_field(data, 0, IB_NODE_TYPE_F);
	strscpy(peer->type, types[type < ARRAY_SIZE(types) ? type : 0], sizeof(peer->type));
	peer->guid = mad_get_field64(data, 0, IB_NODE_PORT_GUID_F);
	peer->port = mad_get_field(data, 0, IB_NODE_LOCAL_PORT_F);
	strscpy(peer->time, time_to_second(now().utc_us).text, sizeof(peer->time));

	memset(data, 0, sizeof(data));
	if (smp_query_via(data, &one_hop, IB_ATTR_NODE_DESC, 0, 0, source))
		memcpy(peer->description, data, sizeof(peer->description) - 1);
	printable(peer->description);
	return true;
}

/* Two Gets, one hop: all that the product ever sends on the wire. It may hang on firmware. */
bool peer_ask(const struct port *port, u64 management_key, struct peer *peer)
{
	int classes[] = { IB_SMI_DIRECT_CLASS };
	struct ibmad_port *source = mad_rpc_open_port((char *)port->id.device, port->id.port,
						      classes, ARRAY_SIZE(classes));
	bool answered;

	if (!source)
		return false;
	smp_mkey_set(source, management_key);
	answered = ask_through(source, port, peer);
	mad_rpc_close_port(source);
	return answered;
}

struct peer *peers_find(const struct peers *peers, const char *local)
{
	for (size_t i = 0; i < peers->count; i++)
		if (!strcmp(peers->each[i].local, local))
			return &peers->each[i];
	return NULL;
}

static void put(struct peers *peers, const struct peer *peer)
{
	*(peers_find(peers, peer->local) ?: APPEND(peers->each, peers->count)) = *peer;
}

static bool parse_line(struct peer *peer, char *line)
{
	enum {
		LOCAL,
		TIME,
		TYPE,
		GUID,
		PORT,
		DESCRIPTION,
		FIELDS
	};
	char *fields[FIELDS], *guid_end, *port_end;

	for (int i = 0; i < FIELDS; i++) {
		if (!line)
			return false;
		fields[i] = printable(strsep(&line, i == DESCRIPTION ? "\r" : "\t"));
	}
	strscpy(peer->local, fields[LOCAL], sizeof(peer->local));
	strscpy(peer->time, fields[TIME], sizeof(peer->time));
	strscpy(peer->type, fields[TYPE], sizeof(peer->type));
	strscpy(peer->description, fields[DESCRIPTION], sizeof(peer->description));
	peer->guid = strtoull(fields[GUID], &guid_end, 16);
	peer->port = strtoul(fields[PORT], &port_end, 10);
	return *fields[GUID] && !*guid_end && *fields[PORT] && !*port_end;
}

/* Changes @text. Returns how many lines were damaged. */
size_t peers_parse(struct peers *peers, char *text)
{
	size_t damaged = 0;
	struct peer peer;
	char *line;

	while ((line = strsep(&text, "\n"))) {
		if (!line[strspn(line, " \r")] || line[strspn(line, "\xef\xbb\xbf")] == '#')
			continue;
		if (parse_line(&peer, line))
			put(peers, &peer);
		else
			damaged++;
	}
	return damaged;
}

/* Returns all that is known. A cache that cannot be written does not cost the answers. */
struct peers peers_update_cache(const struct peers *fresh)
{
	/* Between reading and writing, so that two runs at once lose nothing. Only root can take it. */
	int lock __closed = make_directory(STATE_DIR) ?:
				    open(CACHE_FILE ".lock", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	struct text old __cleared = {}, new __cleared = {};
	struct peers all = {};
	size_t damaged;
	int error;

	flock(lock, LOCK_EX);
	read_file(CACHE_FILE, &old);
	for (size_t i = 0; i < old.length; i++)
		old.bytes[i] = old.bytes[i] ?: '\n';
	damaged = peers_parse(&all, old.bytes);
	if (damaged)
		note("%s: left out %zu damaged %s", CACHE_FILE, damaged,
		     damaged == 1 ? "line" : "lines");
	for (size_t i = 0; i < fresh->count; i++)
		put(&all, &fresh->each[i]);

	text_printf(&new, CACHE_HEADER);
	for (size_t i = 0; i < all.count; i++)
		text_printf(&new, "%s\t%s\t%s\t0x%016llx\t%u\t%s\n", all.each[i].local,
			    all.each[i].time, all.each[i].type, all.each[i].guid, all.each[i].port,
			    all.each[i].description);
	error = fresh->count || damaged ? replace_file(CACHE_FILE, &new, 0644, true) : 0;
	if (error)
		note("cannot write %s: %s", CACHE_FILE, strerror(-error));
	return all;
}
