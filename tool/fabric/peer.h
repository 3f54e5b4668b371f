/* SPDX-License-Identifier: GPL-2.0 */
/* The far end of an InfiniBand link: asking for it, and keeping the answer. */
#ifndef TOOL_PEER_H
#define TOOL_PEER_H

#include "base/module.h"

/* All printable, and what goes into a command is a number. */
struct peer {
	char local[48]; /* our node GUID and port, as GUID/N */
	char time[24];
	char type[24];
	u64 guid;
	u32 port;
	char description[65];
};

struct peers {
	struct peer *each;
	size_t count;
};

void peer_name_local(struct peer *peer, const struct port *port);
u64 peer_management_key(const char *configuration);
bool peer_ask(const struct port *port, u64 management_key, struct peer *peer);

size_t peers_parse(struct peers *peers, char *text);
struct peer *peers_find(const struct peers *peers, const char *local);
struct peers peers_update_cache(const struct peers *fresh);

#endif
