// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>

#include "core/judge/relations.h"
#include "files.h"
#include "hw/bus.h"
#include "hw/describe.h"
#include "hw/notifier.h"
#include "names.h"
#include "registry.h"

/* Beyond these, only those are kept that raise an alarm. */
#define GONE_DEVICES_KEPT 64

struct linkmon_registry linkmon_registry = {
	.topology_lock = __MUTEX_INITIALIZER(linkmon_registry.topology_lock),
	.list_lock = __RWSEM_INITIALIZER(linkmon_registry.list_lock),
	.devices = LIST_HEAD_INIT(linkmon_registry.devices),
	.doomed = LIST_HEAD_INIT(linkmon_registry.doomed),
};

struct linkmon_config linkmon_config = {
	.settings = { .poll_ms = 5000, .flap_count = 3, .flap_window_s = 600, .grace_s = 180 },
};

static struct list_head *const devices = &linkmon_registry.devices;
/* list_lock guards these too. */
static struct linkmon_list kept_entries;
static u64 turns;

static void feed_policy(const struct linkmon_device *device, struct linkmon_port *port,
			enum linkmon_input_kind kind)
{
	struct linkmon_identity id = linkmon_device_port_id(device, port);
	struct linkmon_policy policy = linkmon_config_policy(&linkmon_config, &id);

	lockdep_assert_held(&linkmon_registry.list_lock);
	linkmon_port_feed(port, (struct linkmon_input){ .kind = kind, .policy = &policy });
}

void linkmon_registry_feed_policies(enum linkmon_input_kind kind)
{
	struct linkmon_device *device;
	struct linkmon_port *port;
	u32 i;

	linkmon_for_each_device(device)
		linkmon_device_for_each_port(port, i, device)
			feed_policy(device, port, kind);
}

static void identity_changed(struct linkmon_device *device)
{
	struct linkmon_port *port;
	u32 i;

	/* One that is being added gets its identity with that. */
	if (!device->has_identity)
		return;
	linkmon_device_for_each_port(port, i, device) {
		linkmon_port_feed(port, LINKMON_INPUT(IDENTITY, .id = &device->id));
		feed_policy(device, port, LINKMON_IN_POLICY);
	}
}

static void name_changed(struct linkmon_device *device)
{
	linkmon_names_sort_in(devices, device);
	linkmon_files_rename_device(device);
	identity_changed(device);
}

/* After @device has come, gone or changed the name that it asks for. */
static void assign_names(struct linkmon_device *device)
{
	lockdep_assert_held_write(&linkmon_registry.list_lock);
	device->turn = ++turns;
	linkmon_names_assign(devices, device->asked_name, name_changed);
	linkmon_names_assign_bus(devices, device->id.bus, identity_changed);
}

void linkmon_registry_begin_change(void)
{
	mutex_lock(&linkmon_registry.topology_lock);
	down_write(&linkmon_registry.list_lock);
}

/* Directories are made and removed without list_lock, for which their readers wait. */
void linkmon_registry_end_change(void)
{
	struct linkmon_device *device, *next;

	up_write(&linkmon_registry.list_lock);
	list_for_each_entry_safe(device, next, &linkmon_registry.doomed, node) {
		list_del(&device->node);
		linkmon_files_remove_device(device);
		linkmon_device_destroy(device);
	}
	linkmon_for_each_device(device)
		if (!device->dir)
			linkmon_files_add_device(device);
	mutex_unlock(&linkmon_registry.topology_lock);
}

void linkmon_registry_unlist(struct linkmon_device *device)
{
	list_move_tail(&device->node, &linkmon_registry.doomed);
	linkmon_registry.port_count -= device->id.port_count;
	linkmon_names_assign_bus(devices, device->id.bus, identity_changed);
}

/* Lists @device, if it is new, as what @id now says. It keeps the name that it shows, if it can. */
static void enter(struct linkmon_device *device, const struct linkmon_identity *id, bool gone)
{
	struct linkmon_identity old = device->id;

	if (list_empty(&device->node)) {
		list_add_tail(&device->node, devices);
		linkmon_names_sort_in(devices, device);
		linkmon_registry.port_count += id->port_count;
	}
	device->gone = gone;
	device->id = *id;
	device->id.bus_use = old.bus_use;
	strscpy(device->id.device, old.device, sizeof(old.device));
	strscpy(device->asked_name, id->device, sizeof(device->asked_name));
	assign_names(device);
	linkmon_names_assign_bus(devices, old.bus, identity_changed);
}

/* Returns the device with its ports attached but not yet sampled, or NULL. */
struct linkmon_device *linkmon_registry_attach(struct ib_device *ibdev)
{
	struct linkmon_device *device;
	struct linkmon_identity id;
	struct linkmon_port *port;
	u32 i;

	linkmon_describe_device(ibdev, &id);
	mutex_lock(&linkmon_registry.topology_lock);
	device = linkmon_names_find(devices, &id, true) ?: linkmon_device_create(&id, ibdev);
	if (!device) {
		mutex_unlock(&linkmon_registry.topology_lock);
		return NULL;
	}

	down_write(&linkmon_registry.list_lock);
	enter(device, &id, false);
	linkmon_device_for_each_port(port, i, device) {
		linkmon_describe_port(ibdev, &device->id, port->hw.number, &id);
		feed_policy(device, port, LINKMON_IN_POLICY);
		linkmon_port_feed(port, LINKMON_INPUT(ATTACH, .id = &id));
		if (!device->has_identity)
			linkmon_port_feed(port, LINKMON_INPUT(MAINTENANCE,
							      .maintenance =
								      &linkmon_config.maintenance));
		if (!id.is_virtual)
			linkmon_port_grow_history(port);
	}
	device->has_identity = true;
	linkmon_registry_end_change();
	return device;
}

/* For a device that memory has and the host has not. Its ports raise nothing until they are recalled. */
struct linkmon_device *linkmon_registry_add_absent(const struct linkmon_identity *id)
{
	struct linkmon_device *device = linkmon_device_create(id, NULL);
	struct linkmon_identity port_id;
	struct linkmon_port *port;
	u32 i;

	if (!device)
		return NULL;
	enter(device, id, true);
	linkmon_device_for_each_port(port, i, device) {
		port_id = linkmon_device_port_id(device, port);
		feed_policy(device, port, LINKMON_IN_POLICY);
		linkmon_port_feed(port, LINKMON_INPUT(ABSENT, .id = &port_id));
	}
	device->has_identity = true;
	return device;
}

static bool names_a_port(const struct linkmon_entry *entry, const struct linkmon_device *device)
{
	struct linkmon_identity id = device->id;

	id.port = min(entry->port, device->id.port_count);
	id.bus_use = LINKMON_BUS_UNUSED;
	return !entry->count && linkmon_entry_matches(entry, &id);
}

/* The ports carry their memory to the new name; entries for the old one would read as missing. */
static void drop_entries_naming(const struct linkmon_device *device)
{
	struct linkmon_entry entry;

	kept_entries.text[0] = '\0';
	linkmon_list_for_each(&entry, &linkmon_config.remember)
		if (!names_a_port(&entry, device))
			linkmon_list_append(&kept_entries, &entry);
	linkmon_config.remember = kept_entries;
}

void linkmon_registry_rename(struct linkmon_device *device, const char *name)
{
	char old_name[IB_DEVICE_NAME_MAX];

	linkmon_registry_begin_change();
	drop_entries_naming(device);
	strscpy(old_name, device->asked_name, sizeof(old_name));
	linkmon_name_copy(device->asked_name, sizeof(device->asked_name), name);
	assign_names(device);
	linkmon_names_assign(devices, old_name, name_changed);
	linkmon_registry_end_change();
}

static bool is_harmless(const struct linkmon_device *device)
{
	struct linkmon_port *port;
	u32 i;

	linkmon_device_for_each_port(port, i, device)
		if (!linkmon_port_is_harmless(port))
			return false;
	return true;
}

static bool goes_first(const struct linkmon_device *a, const struct linkmon_device *b)
{
	if (a->id.is_virtual != b->id.is_virtual)
		return a->id.is_virtual;
	return a->turn < b->turn;
}

/* Returns false if no more need go, or none may. */
static bool evict_one(void)
{
	struct linkmon_device *device, *first = NULL;
	unsigned int gone = 0;

	linkmon_for_each_device(device)
		gone += device->gone;
	linkmon_for_each_device(device)
		if (gone > GONE_DEVICES_KEPT && device->gone &&
		    (!first || goes_first(device, first)) && is_harmless(device))
			first = device;
	if (first)
		linkmon_registry_unlist(first);
	return first;
}

/* The device's driver is done with it, and so is our sampler. It may be freed here. */
void linkmon_registry_retire(struct linkmon_device *device)
{
	linkmon_registry_begin_change();
	device->gone = true;
	assign_names(device);
	while (evict_one())
		cond_resched();
	linkmon_registry_end_change();
}

void linkmon_registry_count_unmonitored(int change)
{
	down_write(&linkmon_registry.list_lock);
	linkmon_registry.unmonitored += change;
	up_write(&linkmon_registry.list_lock);
}

/* At unload, once every device has been detached. */
void linkmon_registry_clear(void)
{
	linkmon_registry_begin_change();
	list_splice_init(devices, &linkmon_registry.doomed);
	linkmon_registry.port_count = 0;
	linkmon_registry_end_change();
}

/* To be freed with kvfree(). NULL if there is no memory. */
struct linkmon_host *linkmon_registry_snapshot(void)
{
	struct linkmon_time now = linkmon_now();
	struct linkmon_device *device;
	struct linkmon_host *host;
	struct linkmon_port *port;
	u32 i;

	lockdep_assert_held(&linkmon_registry.list_lock);
	host = kvmalloc(struct_size(host, ports, linkmon_registry.port_count), GFP_KERNEL);
	if (!host)
		return NULL;
	host->config = &linkmon_config;
	host->now = now;
	host->unmonitored = linkmon_registry.unmonitored;
	host->port_count = 0;
	linkmon_for_each_device(device)
		linkmon_device_for_each_port(port, i, device)
			linkmon_port_snapshot(port, &host->ports[host->port_count++], now);
	return host;
}

static enum linkmon_absence absence_of(const struct linkmon_status *s)
{
	enum linkmon_absence absence = linkmon_bus_absence(&s->id);

	if (absence == LINKMON_UNEXPLAINED && s->netdev.name[0] &&
	    linkmon_notifier_stands_for(s->netdev.name))
		return LINKMON_BONDED;
	return absence;
}

/*
 * Tells each port what the rest of the @host says about it, and leaves that snapshot up to date.
 * Only the host's judge may do so under the lock for reading.
 */
void linkmon_registry_relate(struct linkmon_host *host, bool afresh)
{
	struct linkmon_device *device;
	struct linkmon_status *s;
	struct linkmon_port *port;
	u32 i;

	linkmon_host_for_each_port(s, host) {
		if (linkmon_status_gone(s) && (afresh || s->relations.absence != LINKMON_REPLACED))
			s->relations.absence = absence_of(s);
		s->relations.replaces_another &= !afresh;
	}
	linkmon_relations_find(host);
	s = host->ports;
	linkmon_for_each_device(device)
		linkmon_device_for_each_port(port, i, device)
			linkmon_port_relate(port, s++);
}
