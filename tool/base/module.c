// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <sys/stat.h>

#include "base/module.h"

/* Longer than a restart takes, and short enough that a recorder that was removed drains nothing. */
#define HELD_FOR_S 120

enum service_state service_state(void)
{
	int fd __closed = open(SERVICE_FILE, O_RDONLY | O_CLOEXEC);
	struct flock lock = { .l_type = F_RDLCK };
	struct stat file;

	if (fd < 0 || fcntl(fd, F_GETLK, &lock) || lock.l_type == F_UNLCK || fstat(fd, &file))
		return SERVICE_ABSENT;
	return file.st_size ? SERVICE_COMPLETE : SERVICE_BEHIND;
}

/* One that is being unloaded still has a verdict, and nothing else. */
bool module_is_loaded(void)
{
	char *state __freed = first_line_of(MODULE_DIR "/initstate");

	return state && strcmp(state, "going") && !access(MODULE_DIR "/health", F_OK);
}

void module_need_loaded(void)
{
	if (!module_is_loaded())
		die("the ib_linkmon module is not loaded; run: systemctl start ib-linkmon (or modprobe ib_linkmon)");
}

/* Says why a file of debugfs could not be read. */
void module_die_unreadable(int error)
{
	module_need_loaded();
	if (error == -EACCES)
		die("this needs root while the service is not running; use sudo ('ib-linkmon check' does not)");
	if (access(DEBUGFS_DIR, F_OK))
		die("debugfs is not available; run: mount -t debugfs none /sys/kernel/debug (or boot without debugfs=off)");
	if (access(MODULE_DIR "/recorder", F_OK))
		die("the loaded module is older than this tool; run: systemctl restart ib-linkmon");
	if (error == -ENOENT)
		die("the module is still taking its first readings; try again in two seconds");
	die("cannot read %s: %s", DEBUGFS_DIR, strerror(-error));
}

static int read_host_file(const char *name, struct text *into)
{
	char *own __freed = printed(DEBUGFS_DIR "/%s", name);
	char *copy __freed = printed(RUN_DIR "/%s", name);
	int error = read_file(own, into);

	return error == -EACCES && service_state() && !read_file(copy, into) ? 0 : error;
}

/* One of the host's files. Ends the program if there is no way to read it. */
char *module_file(const char *name)
{
	struct text text = {};
	int error = read_host_file(name, &text);

	if (error)
		module_die_unreadable(error);
	return text.bytes;
}

/* What the last load found, until the next has its memory. NULL if there is nothing to hold. */
static char *held_verdict(void)
{
	struct text held __cleared = {};
	char *load __freed = NULL, *rest;
	struct stat file;

	if (stat(HELD_FILE, &file) || llabs(time(NULL) - file.st_mtime) > HELD_FOR_S ||
	    read_file(HELD_FILE, &held))
		return NULL;
	load = first_line_of(MODULE_DIR "/recorder");
	rest = held.bytes;
	if (!strcmp(strsep(&rest, "\n"), load ?: "none") || !rest)
		return NULL;
	return printed("%s", strsep(&rest, "\n"));
}

/* The first line of health, without its newline. NULL without the module. */
char *module_verdict_line(void)
{
	return held_verdict() ?: first_line_of(MODULE_DIR "/health");
}

/* All of health if that can be had, or else its first line. NULL without the module. */
char *module_verdict(void)
{
	char *line __freed = held_verdict();
	struct text all = {};

	if (!line && !read_file(DEBUGFS_DIR "/health", &all))
		return all.bytes;
	line = line ?: first_line_of(MODULE_DIR "/health");
	/* The service's copy may be a moment behind. */
	if (line && !read_host_file("health", &all) && str_has_prefix(all.bytes, line))
		return all.bytes;
	return line ? printed("%s\n", line) : NULL;
}

/* Takes the next "SEVERITY SUBJECT CODE: TEXT" out of the lines of health that follow the first. */
bool finding_next(char **health, struct finding *finding)
{
	char *line = strsep(health, "\n");

	finding->severity = strsep(&line, " ");
	finding->subject = strsep(&line, " ");
	finding->code = strsep(&line, ":");
	finding->text = line ? line + strspn(line, " ") : NULL;
	return line;
}

/* Writes a parameter. Returns -ENOENT if it matched nothing, and ends the program for other errors. */
int module_set(const char *parameter, const char *value)
{
	char *path __freed = printed(MODULE_DIR "/parameters/%s", parameter);
	int error;

	if (access(path, F_OK))
		module_die_unreadable(-ENOENT);
	error = write_file(path, value);
	if (error == -EROFS)
		die("%s must write to /sys, which is read-only here; run it on the host",
		    parameter);
	if (error == -EACCES)
		die("%s needs root; use sudo", parameter);
	if (error && error != -ENOENT)
		die("cannot write %s: %s", path, strerror(-error));
	return error;
}

static void add_label(struct text *into, const char *name, const char *value)
{
	text_printf(into, ",%s=\"", name);
	for (; *value; value++)
		text_printf(into, strchr("\"\\", *value) ? "\\%c" : "%c", *value);
	text_printf(into, "\"");
}

static void add_peer_metrics(struct text *into)
{
	struct ports peers __attribute__((__cleanup__(ports_clear))) = {};
	struct text text __cleared = {};

	read_file(PEERS_FILE, &text);
	peers = ports_parse(text.bytes);
	if (peers.count)
		text_printf(
			into,
			"# HELP ib_linkmon_peer_info The far end, as last known.\n# TYPE ib_linkmon_peer_info gauge\n");
	for_each_port(peer, &peers) {
		text_printf(into, "ib_linkmon_peer_info{device=\"%s\",port=\"%u\"", peer->id.device,
			    peer->id.port);
		add_label(into, "peer", port_value(peer, "peer"));
		add_label(into, "peer_port", port_value(peer, "peer_port"));
		add_label(into, "peer_guid", port_value(peer, "peer_guid"));
		text_printf(into, "} 1\n");
	}
}

void module_metrics(struct text *into, bool absent)
{
	bool up = !absent && !read_file(DEBUGFS_DIR "/metrics", into);

	if (up)
		add_peer_metrics(into);
	else
		into->length = 0;
	text_printf(into, "# HELP ib_linkmon_up Whether the module could be read.\n");
	text_printf(into, "# TYPE ib_linkmon_up gauge\nib_linkmon_up %d\n", up);
}

struct linkmon_identity port_identity(const char *name)
{
	const char *slash = strchrnul(name, '/');
	struct linkmon_identity id = { .port = *slash ? strtoul(slash + 1, NULL, 10) : 0 };

	strscpy(id.device, name, min_t(size_t, sizeof(id.device), slash - name + 1));
	return id;
}

const char *port_value(const struct port *port, const char *key)
{
	for (size_t i = 0; i < port->field_count; i++)
		if (!strcmp(port->fields[i].key, key))
			return port->fields[i].value;
	return "unknown";
}

bool port_has(const struct port *port, const char *key, const char *value)
{
	return !strcmp(port_value(port, key), value);
}

/* An enum linkmon_state; zero if it is not known. */
unsigned int port_state(const struct port *port)
{
	return strtoul(port_value(port, "state"), NULL, 10);
}

/* An interface may itself be called "none" or "unknown", so other keys must tell. */
static bool has_netdev(const struct port *port)
{
	return port_has(port, "link_layer", "Ethernet") &&
	       (port_state(port) ||
		!(port_has(port, "netdev", "none") || port_has(port, "netdev", "unknown")));
}

static void fill_in_names(struct port *port)
{
	port->name = port_value(port, "port");
	port->netdev = has_netdev(port) ? port_value(port, "netdev") : NULL;
	port->id = port_identity(port->name);
	if (!port_has(port, "bus", "none")) {
		strscpy(port->id.bus, port_value(port, "bus"), sizeof(port->id.bus));
		port->id.bus_use = LINKMON_BUS_MATCHES;
	}
}

/* The result points into @status. */
struct ports ports_parse(char *status)
{
	struct ports ports = {};
	struct port *block = NULL;
	char *line;

	while ((line = strsep(&status, "\n"))) {
		char *colon = strchr(line, ':');

		if (!colon || colon[1] != ' ') {
			block = NULL;
			continue;
		}
		block = block ?: APPEND(ports.each, ports.count);
		*colon = '\0';
		*APPEND(block->fields, block->field_count) = (struct field){ line, colon + 2 };
	}
	for_each_port(port, &ports)
		fill_in_names(port);
	return ports;
}

/* Read once, so that a command sees one instant. */
struct ports *module_ports(void)
{
	static struct ports ports;
	static char *status;

	if (!status) {
		status = module_file("status");
		ports = ports_parse(status);
	}
	return &ports;
}

/* Names are in the ports' order, so the search goes round from where the last one stopped. */
const struct port *ports_find(const struct ports *ports, const char *name)
{
	static size_t next;

	for (size_t left = ports->count; left; left--) {
		const struct port *port = &ports->each[next++ % ports->count];

		if (!strcmp(port->name, name))
			return port;
	}
	return NULL;
}

/* A file that only some hosts have, read when it is first needed. */
struct optional_file {
	int (*read)(const char *name, struct text *into);
	const char *name;
	struct text text;
	struct ports ports;
};

static const struct port *block_of(struct optional_file *file, const char *port)
{
	if (!file->text.bytes) {
		file->read(file->name, &file->text);
		text_add(&file->text, "", 0);
		file->ports = ports_parse(file->text.bytes);
	}
	return ports_find(&file->ports, port);
}

/* A port's block of the phy file, or NULL. */
const struct port *module_evidence(const char *port)
{
	static struct optional_file phy = { read_host_file, "phy" };

	return block_of(&phy, port);
}

/* What the service knows of its far end, or NULL. */
const struct port *module_peer(const char *port)
{
	static struct optional_file peers = { read_file, PEERS_FILE };

	return block_of(&peers, port);
}

void ports_clear(struct ports *ports)
{
	for_each_port(port, ports)
		free(port->fields);
	free(ports->each);
}
