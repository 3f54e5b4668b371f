// SPDX-License-Identifier: GPL-2.0
/* The ib_device: its registration, and its answers to ib_core and ib_linkmon. */
#include <linux/jhash.h>
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/seq_file.h>

#include "probes.h"
#include "sim.h"

/* No MAD agents, so no queue pairs are needed; ib_linkmon and sysfs call process_mad(). */
#define IB_PORT (RDMA_CORE_CAP_PROT_IB | RDMA_CORE_CAP_IB_SMI)

#define GIDS 8

static const struct sim_kind {
	const char *name;
	u32 caps;
	enum rdma_link_layer layer;
	bool has_mads;
	bool hands_out_netdev; /* through get_netdev(), as mlx4 does */
	bool is_plane;
	enum rdma_driver_id driver_id;
} kinds[] = {
	{ "ib", IB_PORT, IB_LINK_LAYER_INFINIBAND, true },
	{ "multiplane", RDMA_CORE_CAP_PROT_IB, IB_LINK_LAYER_INFINIBAND, true },
	{ "opa", IB_PORT | RDMA_CORE_CAP_OPA_MAD, IB_LINK_LAYER_INFINIBAND, true },
	{ "roce", RDMA_CORE_CAP_PROT_ROCE, IB_LINK_LAYER_ETHERNET, true,
	  .driver_id = RDMA_DRIVER_MLX5 },
	{ "mlx4_roce", RDMA_CORE_CAP_PROT_ROCE, IB_LINK_LAYER_ETHERNET, true, true,
	  .driver_id = RDMA_DRIVER_MLX4 },
	{ "iwarp", RDMA_CORE_CAP_PROT_IWARP, IB_LINK_LAYER_ETHERNET },
	{ "switchdev", RDMA_CORE_CAP_PROT_RAW_PACKET, IB_LINK_LAYER_ETHERNET, false, true },
	{ "efa", 0, IB_LINK_LAYER_UNSPECIFIED },
	/* Before Linux 6.10 mana names no link layer, so ib_core assumes InfiniBand. */
	{ "old_mana", RDMA_CORE_CAP_PROT_RAW_PACKET, IB_LINK_LAYER_INFINIBAND },
#ifdef LINKMON_HAVE_SUB_DEVICES
	{ "plane", IB_PORT, IB_LINK_LAYER_INFINIBAND, true, false, true },
#endif
};

DECLARE_WAIT_QUEUE_HEAD(sim_unhang);

/* Guards the list. Taken under RTNL. */
static DEFINE_MUTEX(devices_lock);
static LIST_HEAD(devices);

/* Stands in for the real one, which not every kernel has; it is never registered. */
static const struct bus_type auxiliary_bus = { .name = "auxiliary" };

static void count_call(struct sim_device *sim, struct sim_port *port, u32 *count)
{
	u64 now_ns = ktime_get_ns();
	u32 i, in_a_second = 0;

	spin_lock(&sim->lock);
	(*count)++;
	port->calls.recent_ns[port->calls.all++ % SIM_RECENT_CALLS] = now_ns;
	for (i = 0; i < min_t(u32, port->calls.all, SIM_RECENT_CALLS); i++)
		in_a_second += now_ns - port->calls.recent_ns[i] < NSEC_PER_SEC;
	port->calls.peak = max(port->calls.peak, in_a_second);
	spin_unlock(&sim->lock);
}

/* The time that firmware takes. */
void sim_device_call(struct sim_device *sim, u32 port, u32 *count)
{
	bool counted = sim_caller_is_linkmon();

	if (counted) {
		count_call(sim, &sim->ports[port - 1], count);
		if (atomic_inc_return(&sim->in_flight) > 1)
			sim->overlaps++;
	} else {
		sim->ports[port - 1].calls.by_others++;
	}
	wait_event_idle(sim_unhang, !READ_ONCE(sim->hang));
	script_pause(READ_ONCE(sim->delay_us));
	if (counted)
		atomic_dec(&sim->in_flight);
}

static int query_port(struct ib_device *ibdev, sim_port_t number, struct ib_port_attr *attr)
{
	struct sim_device *sim = to_sim(ibdev);
	struct sim_port *port;
	int error;

	/* A switch has only port 0. */
	number = number ?: 1;
	port = &sim->ports[number - 1];
	sim_device_call(sim, number, &port->calls.queries);

	spin_lock(&sim->lock);
	attr->state = port->state;
	attr->phys_state = port->phys;
	attr->active_width = port->width;
	attr->active_speed = port->state == IB_PORT_DOWN ? port->junk_speed : port->speed;
	if (port->unstable)
		attr->active_speed = BIT(port->unstable++ % 7);
	if (port->torn && sim_caller_is_linkmon() && port->torn--)
		attr->active_speed = port->junk_speed;
	attr->lid = port->lid;
	attr->sm_lid = port->sm_lid;
	error = -port->fail;
	spin_unlock(&sim->lock);

	attr->active_mtu = IB_MTU_4096;
	attr->max_mtu = IB_MTU_4096;
	attr->gid_tbl_len = GIDS;
	attr->pkey_tbl_len = 1;
	return error;
}

static int get_port_immutable(struct ib_device *ibdev, sim_port_t number,
			      struct ib_port_immutable *immutable)
{
	immutable->core_cap_flags = to_sim(ibdev)->kind->caps;
	immutable->gid_tbl_len = GIDS;
	immutable->pkey_tbl_len = 1;
	return 0;
}

static enum rdma_link_layer get_link_layer(struct ib_device *ibdev, sim_port_t number)
{
	return to_sim(ibdev)->kind->layer;
}

static int query_gid(struct ib_device *ibdev, sim_port_t number, int index, union ib_gid *gid)
{
	*gid = (union ib_gid){};
	if (index)
		return 0;
	gid->global.subnet_prefix = cpu_to_be64(0xfe80ULL << 48);
	gid->global.interface_id = cpu_to_be64(be64_to_cpu(ibdev->node_guid) + number);
	return 0;
}

static int change_gid(const struct ib_gid_attr *attr, void **context)
{
	return 0;
}

static int query_pkey(struct ib_device *ibdev, sim_port_t number, u16 index, u16 *pkey)
{
	*pkey = IB_DEFAULT_PKEY_FULL;
	return 0;
}

static int query_device(struct ib_device *ibdev, struct ib_device_attr *attr, struct ib_udata *data)
{
	attr->sys_image_guid = ibdev->node_guid;
	return 0;
}

static void get_dev_fw_str(struct ib_device *ibdev, char *text)
{
	strscpy(text, "20.43.1014", IB_FW_VERSION_NAME_MAX);
}

static struct net_device *get_netdev(struct ib_device *ibdev, sim_port_t number)
{
	struct sim_device *sim = to_sim(ibdev);
	struct sim_port *port = &sim->ports[number - 1];
	struct net_device *netdev;

	if (sim_caller_is_linkmon())
		count_call(sim, port, &port->calls.lookups);
	spin_lock(&sim->lock);
	netdev = port->netdev;
	if (netdev)
		dev_hold(netdev);
	spin_unlock(&sim->lock);
	return netdev;
}

static ssize_t hca_type_show(struct device *device, struct device_attribute *attr, char *buffer)
{
	return sysfs_emit(buffer, "simulated\n");
}

/* node_exporter gives up on a device without these. */
static DEVICE_ATTR_RO(hca_type);
static struct device_attribute dev_attr_board_id = __ATTR(board_id, 0444, hca_type_show, NULL);
static struct attribute *sim_attrs[] = { &dev_attr_hca_type.attr, &dev_attr_board_id.attr, NULL };
static const struct attribute_group sim_group = { .attrs = sim_attrs };

/* Without it, ib_core refuses to move a device to another namespace. */
static void disassociate_ucontext(struct ib_ucontext *context)
{
}

static const struct ib_device_ops sim_ops = {
	.owner = THIS_MODULE,
	.query_device = query_device,
	.query_port = query_port,
	.query_gid = query_gid,
	.query_pkey = query_pkey,
	.add_gid = change_gid,
	.del_gid = change_gid,
	.get_port_immutable = get_port_immutable,
	.get_link_layer = get_link_layer,
	.get_dev_fw_str = get_dev_fw_str,
	.disassociate_ucontext = disassociate_ucontext,
};

struct sim_device *sim_device_get(const char *id)
{
	struct sim_device *sim, *found = NULL;

	mutex_lock(&devices_lock);
	list_for_each_entry(sim, &devices, node)
		if (!strcmp(sim->id, id))
			found = sim;
	if (found)
		kref_get(&found->users);
	mutex_unlock(&devices_lock);
	return found;
}

static int set_pci_parent(struct sim_device *sim, const char *address)
{
	sim->parent = bus_find_device_by_name(&pci_bus_type, NULL, address);
	return sim->parent ? 0 : -ENODEV;
}

static int set_subfunction_parent(struct sim_device *sim)
{
	struct device *parent = root_device_register(sim->id);

	if (IS_ERR(parent))
		return PTR_ERR(parent);
	parent->bus = (void *)&auxiliary_bus;
	sim->parent = parent;
	sim->own_parent = true;
	return 0;
}

static void free_device(struct kref *users)
{
	struct sim_device *sim = container_of(users, struct sim_device, users);
	u32 i;

	for (i = 0; i < sim->ibdev.phys_port_cnt; i++)
		if (sim->ports[i].netdev)
			dev_put(sim->ports[i].netdev);
	if (sim->own_parent) {
		sim->parent->bus = NULL;
		root_device_unregister(sim->parent);
	} else {
		put_device(sim->parent);
	}
	kvfree(sim->ports);
	ib_dealloc_device(&sim->ibdev);
}

void sim_device_put(struct sim_device *sim)
{
	kref_put(&sim->users, free_device);
}

/* "kind" and "ports" come first, because the other words need them. */
static struct sim_device *alloc_device(const char *id, char **options)
{
	const struct sim_kind *kind = kinds;
	struct sim_device *sim;
	u32 i, ports = 1;

	if (*options && str_has_prefix(*options, "kind=")) {
		const char *name = strsep(options, " ") + strlen("kind=");

		while (strcmp(kind->name, name))
			if (++kind == kinds + ARRAY_SIZE(kinds))
				return ERR_PTR(-EOPNOTSUPP);
	}
	if (*options && str_has_prefix(*options, "ports=") &&
	    (kstrtou32(strsep(options, " ") + strlen("ports="), 10, &ports) ||
	     ports != (sim_port_t)ports))
		return ERR_PTR(-EOPNOTSUPP);

	sim = ib_alloc_device(sim_device, ibdev);
	if (!sim)
		return ERR_PTR(-ENOMEM);
	sim->ports = kvcalloc(ports, sizeof(*sim->ports), GFP_KERNEL);
	if (!sim->ports) {
		ib_dealloc_device(&sim->ibdev);
		return ERR_PTR(-ENOMEM);
	}
	kref_init(&sim->users);

	strscpy(sim->id, id, sizeof(sim->id));
	sim->kind = kind;
	spin_lock_init(&sim->lock);
	init_rwsem(&sim->alive_lock);
	for (i = 0; i < ports; i++) {
		sim->ports[i] = (struct sim_port){
			.state = IB_PORT_ACTIVE,
			.phys = IB_PORT_PHYS_STATE_LINK_UP,
			.width = IB_WIDTH_4X,
			.speed = IB_SPEED_HDR,
			.junk_speed = IB_SPEED_SDR,
			.lid = 6 + i,
			.sm_lid = 1,
			.announce_init = true,
		};
		sim_mad_defaults(&sim->ports[i]);
	}

	sim->ibdev.phys_port_cnt = ports;
	sim->ibdev.num_comp_vectors = 1;
	sim->ibdev.node_type = RDMA_NODE_IB_CA;
	sim->ibdev.node_guid = cpu_to_be64(0x0002c903ULL << 32 | jhash(id, strlen(id), 0));
	ib_set_device_ops(&sim->ibdev, &sim_ops);
	sim->ibdev.ops.driver_id = kind->driver_id;
	if (kind->has_mads)
		sim->ibdev.ops.process_mad = sim_process_mad;
	if (kind->hands_out_netdev)
		sim->ibdev.ops.get_netdev = get_netdev;
#ifdef LINKMON_HAVE_SUB_DEVICES
	if (kind->is_plane)
		sim->ibdev.type = RDMA_DEVICE_TYPE_SMI;
#endif
	return sim;
}

int sim_device_add(const char *id, char *options)
{
	struct sim_device *sim = alloc_device(id, &options);
	struct script_word word;
	const char *name = id;
	int error = 0;

	if (IS_ERR(sim))
		return PTR_ERR(sim);

	while (!error && script_next(&options, &word)) {
		if (script_is(&word, "name"))
			name = word.text;
		else if (script_is(&word, "guid"))
			sim->ibdev.node_guid = cpu_to_be64(word.value);
		else if (script_is(&word, "switch"))
			sim->ibdev.is_switch = true;
		else if (script_is(&word, "pci"))
			error = set_pci_parent(sim, word.text);
		else if (script_is(&word, "subfunction"))
			error = set_subfunction_parent(sim);
		else
			error = sim_device_word(sim, 0, &word);
	}

	sim->ibdev.dev.parent = sim->parent;
	error = error ?: ib_register_device(&sim->ibdev, name, NULL);
	if (error) {
		sim_device_put(sim);
		return error;
	}

	/* It goes with the device's directory. */
	WARN_ON(sysfs_create_group(&sim->ibdev.dev.kobj, &sim_group));
	sim->alive = true;
	mutex_lock(&devices_lock);
	list_add_tail(&sim->node, &devices);
	mutex_unlock(&devices_lock);
	return 0;
}

int sim_device_del(struct sim_device *sim)
{
	bool was_alive;

	down_write(&sim->alive_lock);
	was_alive = sim->alive;
	sim->alive = false;
	up_write(&sim->alive_lock);
	if (!was_alive)
		return -ENODEV;

	/* Still listed, so that a command can end the hang that this may wait for. */
	ib_unregister_device(&sim->ibdev);
	mutex_lock(&devices_lock);
	list_del(&sim->node);
	mutex_unlock(&devices_lock);
	sim_device_put(sim);
	return 0;
}

void sim_device_print_calls(struct seq_file *file)
{
	struct sim_device *sim;
	u32 i;

	mutex_lock(&devices_lock);
	list_for_each_entry(sim, &devices, node) {
		for (i = 0; i < sim->ibdev.phys_port_cnt; i++) {
			const struct sim_port *port = &sim->ports[i];

			seq_printf(file, "%s/%u calls=%u queries=%u counter_mads=%u info_mads=%u",
				   sim->id, i + 1, port->calls.all, port->calls.queries,
				   port->calls.counter_mads, port->calls.info_mads);
			seq_printf(file, " lookups=%u peak=%u overlaps=%u by_others=%u\n",
				   port->calls.lookups, port->calls.peak, sim->overlaps,
				   port->calls.by_others);
		}
	}
	mutex_unlock(&devices_lock);
}

static int netdev_event(struct notifier_block *block, unsigned long event, void *info)
{
	struct net_device *netdev = netdev_notifier_info_to_dev(info);
	struct sim_device *sim;
	u32 i;

	if (event != NETDEV_UNREGISTER || netdev->reg_state == NETREG_REGISTERED)
		return NOTIFY_DONE;

	mutex_lock(&devices_lock);
	list_for_each_entry(sim, &devices, node)
		for (i = 0; i < sim->ibdev.phys_port_cnt; i++)
			if (READ_ONCE(sim->ports[i].netdev) == netdev)
				sim_bind_netdev(sim, i + 1, NULL);
	mutex_unlock(&devices_lock);
	return NOTIFY_DONE;
}

static struct notifier_block notifier = { .notifier_call = netdev_event };

int sim_device_init(void)
{
	return register_netdevice_notifier(&notifier);
}

void sim_device_exit(void)
{
	struct sim_device *sim, *next;

	list_for_each_entry(sim, &devices, node)
		sim_device_word(sim, 0, &(struct script_word){ "hang", "", 0 });
	list_for_each_entry_safe(sim, next, &devices, node)
		sim_device_del(sim);
	unregister_netdevice_notifier(&notifier);
}
