// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/slab.h>

#include "names.h"
#include "recall.h"
#include "registry.h"

/* Memory makes devices, so it is taken only while the module is whole. list_lock guards it. */
static bool is_open;

void linkmon_recall_set_open(bool open)
{
	down_write(&linkmon_registry.list_lock);
	is_open = open;
	up_write(&linkmon_registry.list_lock);
}

/* An absent device costs memory, and one damaged number can claim thousands of ports. */
#define MOST_PORTS_WITH_ABSENT 4096

static int recall_port(struct linkmon_memory *memory)
{
	const struct linkmon_identity *id = &memory->was.id;
	struct linkmon_device *device = linkmon_names_find(&linkmon_registry.devices, id, false);

	/* "missing" speaks for a virtual one that is expected. */
	if (!device && id->is_virtual)
		return 0;
	if (!device && linkmon_registry.port_count + id->port_count > MOST_PORTS_WITH_ABSENT)
		return -E2BIG;
	device = device ?: linkmon_registry_add_absent(id);
	if (!device)
		return -ENOMEM;
	linkmon_port_feed(device->ports[id->port - 1], LINKMON_INPUT(RECALL, .memory = memory));
	return 0;
}

static void recall_host(const struct linkmon_memory *memory)
{
	const struct linkmon_maintenance *maintenance = &memory->was.maintenance;
	struct linkmon_device *device;
	struct linkmon_port *port;
	u32 i;

	if (memory->was.past.standing.severity)
		linkmon_config.settings.loaded_us = 0;
	else if (memory->same_boot)
		linkmon_config.settings.loaded_us = memory->was.grace.since_us;
	if (!linkmon_maintenance_holds(maintenance, linkmon_now().uptime_us) ||
	    linkmon_config.maintenance.since_us)
		return;
	linkmon_config.maintenance = *maintenance;
	/* A port that memory knows has its own, which someone may have ended. */
	linkmon_for_each_device(device)
		linkmon_device_for_each_port(port, i, device)
			if (!READ_ONCE(port->tracker.status.past.recalled))
				linkmon_port_feed(port, LINKMON_INPUT(MAINTENANCE,
								      .maintenance = maintenance));
}

static int recall(struct linkmon_memory *memory)
{
	struct linkmon_entry entry;

	switch (memory->kind) {
	case LINKMON_MEMORY_OF_ENTRY:
		linkmon_entry_parse(&entry, memory->entry);
		if (linkmon_list_append(&linkmon_config.remember, &entry))
			return -E2BIG;
		linkmon_registry_feed_policies(LINKMON_IN_POLICY);
		return 0;
	case LINKMON_MEMORY_OF_HOST:
		recall_host(memory);
		return 0;
	default:
		return recall_port(memory);
	}
}

/* A port that looked new, and so seemed to replace a gone one, may just have had its line. */
static int relate_afresh(void)
{
	struct linkmon_host *host = linkmon_registry_snapshot();

	if (!host)
		return -ENOMEM;
	linkmon_registry_relate(host, true);
	kvfree(host);
	return 0;
}

/* Whole lines. A bad one is an error, but the others are taken. */
int linkmon_recall_text(const char *text)
{
	struct linkmon_memory *memory = kmalloc(sizeof(*memory), GFP_KERNEL);
	char *copy = kstrdup(text, GFP_KERNEL), *rest = copy, *line;
	int error = memory && copy ? 0 : -ENOMEM;
	const char *fault = NULL;
	int no_room = 0;

	linkmon_registry_begin_change();
	if (!is_open)
		error = -EBUSY;
	while (!error && (line = strsep(&rest, "\n"))) {
		const char *why;

		line = strim(line);
		if (!*line || *line == '#')
			continue;
		why = linkmon_memory_parse(memory, line, linkmon_now());
		fault = fault ?: why;
		error = why ? 0 : recall(memory);
		/* A full list must not cost the lines that follow. */
		if (error == -E2BIG) {
			no_room = error;
			error = 0;
		}
	}
	error = error ?: relate_afresh();
	linkmon_registry_end_change();
	kfree(copy);
	kfree(memory);

	if (error == -EBUSY)
		pr_err("memory: write it once the module is loaded\n");
	if (fault)
		pr_err("memory: a line is left out, because %s\n", fault);
	return error ?: no_room ?: fault ? -EINVAL : 0;
}
