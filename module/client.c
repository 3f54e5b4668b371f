// SPDX-License-Identifier: GPL-2.0
#include "client.h"
#include "hw/compat.h"
#include "hw/mlx5.h"
#include "registry.h"

static struct ib_client client;

/* Unloading calls remove() too, but the devices are not going anywhere. */
static bool unloading;

static void feed_all(struct linkmon_device *device, struct linkmon_input input)
{
	struct linkmon_port *port;
	u32 i;

	linkmon_device_for_each_port(port, i, device)
		linkmon_port_feed(port, input);
}

static void feed_one(struct linkmon_device *device, u32 port, struct linkmon_input input)
{
	if (port >= 1 && port <= device->id.port_count)
		linkmon_port_feed(device->ports[port - 1], input);
}

/* Holds up the device's other clients while it runs: only stamp and queue. */
static void handle_event(struct ib_event_handler *handler, struct ib_event *event)
{
	struct linkmon_device *device = container_of(handler, struct linkmon_device, events);

	switch (event->event) {
	case IB_EVENT_PORT_ERR:
		feed_one(device, event->element.port_num, LINKMON_INPUT(PORT_ERR));
		break;
	case IB_EVENT_PORT_ACTIVE:
		feed_one(device, event->element.port_num, LINKMON_INPUT(PORT_ACTIVE));
		break;
	case IB_EVENT_PKEY_CHANGE:
		feed_one(device, event->element.port_num, LINKMON_INPUT(PKEY));
		break;
	case IB_EVENT_GID_CHANGE:
		feed_one(device, event->element.port_num, LINKMON_INPUT(GID));
		break;
	case IB_EVENT_LID_CHANGE:
	case IB_EVENT_SM_CHANGE:
	case IB_EVENT_CLIENT_REREGISTER:
		feed_one(device, event->element.port_num, LINKMON_INPUT(HINT));
		break;
	case IB_EVENT_DEVICE_FATAL:
		feed_all(device, LINKMON_INPUT(FATAL));
		break;
	default:
		if (linkmon_is_speed_change(event))
			feed_all(device, LINKMON_INPUT(HINT));
	}
}

/* Every registration waits for this, so it leaves the first reading to the sampler. */
static int add_device(struct ib_device *ibdev)
{
	struct workqueue_struct *queue;
	struct linkmon_device *device;
	struct linkmon_port *port;
	u32 i;

	/* ib_core knows only a switch's management port, which has no link. */
	if (rdma_cap_ib_switch(ibdev))
		return -EOPNOTSUPP;

	queue = alloc_ordered_workqueue("ib_linkmon", 0);
	device = queue ? linkmon_registry_attach(ibdev) : NULL;
	ib_set_client_data(ibdev, &client, device);
	if (!device) {
		if (queue)
			destroy_workqueue(queue);
		pr_err("cannot record \"%*pEhp\": out of memory\n",
		       (int)strlen(dev_name(&ibdev->dev)), dev_name(&ibdev->dev));
		linkmon_registry_count_unmonitored(1);
		/* An error would be swallowed, and we would not hear of the device's removal. */
		return 0;
	}

	device->sampler.queue = queue;
	device->sampler.hw.ibdev = ibdev;
	device->sampler.hw.is_virtual = device->id.is_virtual;
	INIT_IB_EVENT_HANDLER(&device->events, ibdev, handle_event);
	ib_register_event_handler(&device->events);
	linkmon_device_for_each_port(port, i, device)
		linkmon_port_start(port, &device->sampler);
	return 0;
}

static bool is_ignored(struct linkmon_device *device)
{
	struct linkmon_port *port;
	u32 i;

	linkmon_device_for_each_port(port, i, device)
		if (!READ_ONCE(port->tracker.status.policy.ignored))
			return false;
	return true;
}

/* mlx5 can unregister a device that crashed before ib_core has passed on its fatal event. */
static bool has_crashed(struct linkmon_device *device)
{
	struct linkmon_calls calls = linkmon_sampler_calls(&device->sampler);
	bool crashed;

	if (!linkmon_mlx5_has_registers(device->sampler.hw.ibdev) ||
	    READ_ONCE(linkmon_config.settings.no_phy) || is_ignored(device) ||
	    linkmon_calls_hung(&calls, linkmon_now().uptime_us))
		return false;
	/* A device gets one call at a time. */
	flush_workqueue(device->sampler.queue);
	linkmon_sampler_begin_call(&device->sampler, LINKMON_HUNG_US);
	crashed = linkmon_mlx5_has_crashed(device->sampler.hw.ibdev);
	linkmon_sampler_end_call(&device->sampler, !crashed);
	return crashed;
}

static void remove_device(struct ib_device *ibdev, void *client_data)
{
	struct linkmon_device *device = client_data;
	struct linkmon_port *port;
	u32 i;

	if (!device) {
		linkmon_registry_count_unmonitored(-1);
		return;
	}

	ib_unregister_event_handler(&device->events);
	linkmon_device_for_each_port(port, i, device)
		linkmon_port_stop(port);
	if (!READ_ONCE(unloading)) {
		if (has_crashed(device))
			feed_all(device, LINKMON_INPUT(FATAL));
		feed_all(device, LINKMON_INPUT(DETACH));
	}

	/* The driver may free its device once we return, so even a hung call is waited for. */
	linkmon_device_for_each_port(port, i, device)
		linkmon_port_drain(port);
	destroy_workqueue(device->sampler.queue);
	device->sampler.hw.ibdev = NULL;

	if (!READ_ONCE(unloading))
		linkmon_registry_retire(device);
}

static void rename_device(struct ib_device *ibdev, void *client_data)
{
	if (client_data)
		linkmon_registry_rename(client_data, dev_name(&ibdev->dev));
}

static struct ib_client client = {
	.name = KBUILD_MODNAME,
	.add = add_device,
	.remove = remove_device,
	.rename = rename_device,
	.no_kverbs_req = true,
};

int linkmon_client_init(void)
{
	return ib_register_client(&client);
}

void linkmon_client_exit(void)
{
	WRITE_ONCE(unloading, true);
	ib_unregister_client(&client);
}
