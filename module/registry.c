// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/rwsem.h>

#include "core/format/summary.h"
#include "core/judge/remember.h"
#include "files.h"
#include "hw/describe.h"
#include "names.h"
#include "registry.h"

#define GONE_DEVICES_KEPT 64

/*
 * Serialises changes to the list, and the directories that follow it. No reader
 * takes it, so debugfs may wait for readers under it. Taken before list_lock.
 */
static DEFINE_MUTEX(topology_lock);

/* Guards the list, its devices' registry fields, the counts and the configuration. */
static DECLARE_RWSEM(list_lock);
static LIST_HEAD(devices);
static unsigned int port_count;
static unsigned int unmonitored;
static u64 turns;
static struct linkmon_list kept_entries;

struct linkmon_config linkmon_config = {
	.settings = { .poll_ms = 5000, .flap_count = 3, .flap_window_s = 600, .grace_s = 180 },
};

static struct linkmon_identity identity_of(const struct linkmon_device *device,
					   const struct linkmon_port *port)
{
	struct linkmon_identity id = device->origin.id;

	id.port = port->hw.number;
	return id;
}

static void feed_policy(const struct linkmon_device *device, struct linkmon_port *port,
			enum linkmon_input_kind kind)
{
	struct linkmon_identity id = identity_of(device, port);
	struct linkmon_policy policy = linkmon_config_policy(&linkmon_config, &id);

	lockdep_assert_held(&list_lock);
	linkmon_port_feed(port, (struct linkmon_input){ .kind = kind, .policy = &policy });
}

static void identity_changed(struct linkmon_device *device)
{
	struct linkmon_port *port;
	u32 i;

	/* One that is being attached gets its identity with that. */
	if (!device->dir)
		return;
	linkmon_device_for_each_port(port, i, device) {
		linkmon_port_feed(port, LINKMON_INPUT(IDENTITY, .id = &device->origin.id));
		feed_policy(device, port, LINKMON_IN_POLICY);
	}
}

static void name_changed(struct linkmon_device *device)
{
	linkmon_names_sort_in(&devices, device);
	linkmon_files_rename_device(device);
	identity_changed(device);
}

/* After @device has come, gone or changed the name that it asks for. */
static void assign_names(struct linkmon_device *device)
{
	lockdep_assert_held_write(&list_lock);
	device->turn = ++turns;
	linkmon_names_assign(&devices, device->asked_name, name_changed);
	linkmon_names_assign_bus(&devices, device->origin.id.bus, identity_changed);
}

static void lock_for_change(void)
{
	mutex_lock(&topology_lock);
	down_write(&list_lock);
}

static void unlist(struct linkmon_device *device, struct list_head *doomed)
{
	list_move_tail(&device->node, doomed);
	port_count -= device->origin.port_count;
	linkmon_names_assign_bus(&devices, device->origin.id.bus, identity_changed);
}

static void unlock_and_destroy(struct list_head *doomed)
{
	struct linkmon_device *device, *next;

	up_write(&list_lock);
	list_for_each_entry_safe(device, next, doomed, node) {
		linkmon_files_remove_device(device);
		linkmon_device_destroy(device);
	}
	mutex_unlock(&topology_lock);
}

/* Returns the device with its ports attached but not yet sampled, or NULL. */
struct linkmon_device *linkmon_registry_attach(struct ib_device *ibdev)
{
	struct linkmon_device *device;
	struct linkmon_origin origin;
	struct linkmon_identity id;
	struct linkmon_port *port;
	u32 i;

	linkmon_describe_device(ibdev, &origin);

	mutex_lock(&topology_lock);
	device = linkmon_names_find_returning(&devices, &origin) ?:
			 linkmon_device_create(&origin, ibdev);
	if (!device)
		goto out;

	down_write(&list_lock);
	if (list_empty(&device->node)) {
		list_add_tail(&device->node, &devices);
		linkmon_names_sort_in(&devices, device);
		port_count += origin.port_count;
	}
	device->gone = false;
	device->origin.id.node_guid = origin.id.node_guid;
	device->origin.guid_follows_mac = origin.guid_follows_mac;
	strscpy(device->asked_name, origin.id.device, sizeof(device->asked_name));
	assign_names(device);
	linkmon_device_for_each_port(port, i, device) {
		linkmon_describe_port(ibdev, &device->origin, port->hw.number, &id);
		feed_policy(device, port, LINKMON_IN_POLICY);
		linkmon_port_feed(port, LINKMON_INPUT(ATTACH, .id = &id));
	}
	up_write(&list_lock);

	if (!device->dir)
		linkmon_files_add_device(device);
out:
	mutex_unlock(&topology_lock);
	return device;
}

static bool names_a_port(const struct linkmon_entry *entry, const struct linkmon_device *device)
{
	struct linkmon_identity id = device->origin.id;

	id.port = min(entry->port, device->origin.port_count);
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
	LIST_HEAD(nothing);

	lock_for_change();
	drop_entries_naming(device);
	strscpy(old_name, device->asked_name, sizeof(old_name));
	linkmon_name_copy(device->asked_name, sizeof(device->asked_name), name);
	assign_names(device);
	linkmon_names_assign(&devices, old_name, name_changed);
	unlock_and_destroy(&nothing);
}

static bool goes_first(const struct linkmon_device *a, const struct linkmon_device *b)
{
	if (a->origin.id.is_virtual != b->origin.id.is_virtual)
		return a->origin.id.is_virtual;
	return a->turn < b->turn;
}

/* The device's driver is done with it, and so is our sampler. It may be freed here. */
void linkmon_registry_retire(struct linkmon_device *device)
{
	struct linkmon_device *other, *first = device;
	unsigned int gone = 0;
	LIST_HEAD(doomed);

	lock_for_change();
	device->gone = true;
	assign_names(device);

	list_for_each_entry(other, &devices, node) {
		gone += other->gone;
		if (other->gone && goes_first(other, first))
			first = other;
	}
	if (gone > GONE_DEVICES_KEPT)
		unlist(first, &doomed);
	unlock_and_destroy(&doomed);
}

void linkmon_registry_count_unmonitored(int change)
{
	down_write(&list_lock);
	unmonitored += change;
	up_write(&list_lock);
}

/* At unload, once every device has been detached. */
void linkmon_registry_clear(void)
{
	LIST_HEAD(doomed);

	lock_for_change();
	list_splice_init(&devices, &doomed);
	port_count = 0;
	unlock_and_destroy(&doomed);
}

static void feed_policies(enum linkmon_input_kind kind)
{
	struct linkmon_device *device;
	struct linkmon_port *port;
	u32 i;

	list_for_each_entry(device, &devices, node)
		linkmon_device_for_each_port(port, i, device)
			feed_policy(device, port, kind);
}

/* Changes one @field of linkmon_config, and has every port judged by it before returning. */
void linkmon_registry_set(void *field, const void *value, size_t size)
{
	down_write(&list_lock);
	memcpy(field, value, size);
	feed_policies(field == &linkmon_config.remember ? LINKMON_IN_NEW_MEMORY :
							  LINKMON_IN_POLICY);
	up_write(&list_lock);
}

int linkmon_registry_remember_more(const struct linkmon_list *list)
{
	int error;

	down_write(&list_lock);
	error = linkmon_list_extend(&linkmon_config.remember, list);
	feed_policies(LINKMON_IN_POLICY);
	up_write(&list_lock);
	return error;
}

/* Returns how many of the device's ports matched. */
static u32 feed_matching(struct linkmon_device *device, const struct linkmon_list *list,
			 struct linkmon_input input)
{
	struct linkmon_port *port;
	u32 i, matched = 0;

	linkmon_device_for_each_port(port, i, device) {
		struct linkmon_identity id = identity_of(device, port);

		if (linkmon_list_matches(list, &id)) {
			linkmon_port_feed(port, input);
			matched++;
		}
	}
	return matched;
}

int linkmon_registry_ack(const struct linkmon_list *list, u32 uid)
{
	struct linkmon_device *device;
	u32 matched = 0;

	down_read(&list_lock);
	list_for_each_entry(device, &devices, node)
		matched += feed_matching(device, list, LINKMON_INPUT(ACK, .uid = &uid));
	up_read(&list_lock);
	return matched ? 0 : -ENOENT;
}

static struct linkmon_host *snapshot_host(void)
{
	struct linkmon_time now = linkmon_now();
	struct linkmon_device *device;
	struct linkmon_host *host;
	struct linkmon_port *port;
	u32 i;

	lockdep_assert_held(&list_lock);
	host = kvmalloc(struct_size(host, ports, port_count), GFP_KERNEL);
	if (!host)
		return NULL;

	host->config = &linkmon_config;
	host->now = now;
	host->unmonitored = unmonitored;
	host->port_count = 0;
	list_for_each_entry(device, &devices, node)
		linkmon_device_for_each_port(port, i, device)
			linkmon_port_snapshot(port, &host->ports[host->port_count++], now);
	return host;
}

int linkmon_registry_forget(const struct linkmon_list *list, u32 uid)
{
	struct linkmon_device *device, *next;
	struct linkmon_host *host;
	int result = -ENOMEM;
	LIST_HEAD(doomed);

	lock_for_change();
	host = snapshot_host();
	if (!host)
		goto out;
	result = linkmon_remember_forget(host, list, &kept_entries) ? 0 : -ENOENT;
	linkmon_config.remember = kept_entries;
	kvfree(host);

	list_for_each_entry_safe(device, next, &devices, node) {
		u32 matched = feed_matching(device, list, LINKMON_INPUT(FORGET, .uid = &uid));

		if (matched)
			result = 0;
		if (device->gone && matched == device->origin.port_count)
			unlist(device, &doomed);
	}
out:
	unlock_and_destroy(&doomed);
	return result;
}

void linkmon_registry_visit(void (*visit)(struct linkmon_device *device, void *context),
			    void *context)
{
	struct linkmon_device *device;

	down_read(&list_lock);
	list_for_each_entry(device, &devices, node)
		visit(device, context);
	up_read(&list_lock);
}

/* Only good for guessing the size of a buffer. */
unsigned int linkmon_registry_port_count(void)
{
	return READ_ONCE(port_count);
}

int linkmon_registry_print(struct seq_buf *out, linkmon_host_printer *print)
{
	struct linkmon_host *host;

	down_read(&list_lock);
	host = snapshot_host();
	if (host)
		print(out, host);
	up_read(&list_lock);

	kvfree(host);
	return host ? 0 : -ENOMEM;
}

void linkmon_registry_print_summary(struct seq_buf *out)
{
	struct linkmon_time now = linkmon_now();
	struct linkmon_summary summary = {};
	struct linkmon_device *device;
	struct linkmon_status status;
	struct linkmon_port *port;
	u32 i;

	down_read(&list_lock);
	list_for_each_entry(device, &devices, node)
		linkmon_summary_make_room(&summary, device->origin.id.device,
					  device->origin.port_count);
	linkmon_summary_print_header(out, &summary);
	list_for_each_entry(device, &devices, node) {
		linkmon_device_for_each_port(port, i, device) {
			linkmon_port_snapshot(port, &status, now);
			linkmon_summary_print_row(out, &summary, &status);
		}
	}
	up_read(&list_lock);
}
