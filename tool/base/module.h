/* SPDX-License-Identifier: GPL-2.0 */
/* The module's files, and the service's copies of them for those who are not root. */
#ifndef TOOL_MODULE_H
#define TOOL_MODULE_H

#include "base/system.h"
#include "core/base/identity.h"

/* Locked for as long as the service runs, and not empty while its store lacks nothing. */
#define SERVICE_FILE RUN_DIR "/service"

/* The load's "started" line and its verdict, while that is CRITICAL. */
#define HELD_FILE RUN_DIR "/critical"

/* The far ends that the service knows, in blocks as the status file has them. */
#define PEERS_FILE RUN_DIR "/peers"

enum service_state {
	SERVICE_ABSENT,
	SERVICE_BEHIND,
	SERVICE_COMPLETE,
};

struct field {
	const char *key;
	const char *value;
};

/* A block of the status file. */
struct port {
	const char *name;
	const char *netdev; /* NULL if it has none */
	struct linkmon_identity id; /* as much as a list needs to match it */
	struct field *fields;
	size_t field_count;
};

struct ports {
	struct port *each;
	size_t count;
};

#define for_each_port(port, ports)                           \
	for (typeof((ports)->each + 0) port = (ports)->each; \
	     port != (ports)->each + (ports)->count; port++)

enum service_state service_state(void);
bool module_is_loaded(void);
void module_need_loaded(void);
__noreturn void module_die_unreadable(int error);
char *module_file(const char *name);
char *module_verdict_line(void);
int module_set(const char *parameter, const char *value);
char *module_verdict(void);
void module_metrics(struct text *into, bool absent);

struct finding {
	const char *severity, *subject, *code, *text;
};

bool finding_next(char **health, struct finding *finding);
struct ports ports_parse(char *status);
const struct port *ports_find(const struct ports *ports, const char *name);
const struct port *module_evidence(const char *port);
const struct port *module_peer(const char *port);
void ports_clear(struct ports *ports);
struct ports *module_ports(void);
struct linkmon_identity port_identity(const char *name);
const char *port_value(const struct port *port, const char *key);
bool port_has(const struct port *port, const char *key, const char *value);
unsigned int port_state(const struct port *port);

#endif
