// SPDX-License-Identifier: GPL-2.0
#include "client.h"
#include "compat.h"
#include "port.h"
#include "registry.h"

static struct ib_client client;

/* Unloading calls remove() too, but the devices are not going anywhere. */
static bool unloading;

static void notify_all(struct linkmon_device *device, struct linkmon_input input)
{
	struct linkmon_port *port;
	u32 i;

	linkmon_device_for_each_port(port, i, device)
		linkmon_port_notify(port, input);
}

static void notify_one(struct linkmon_device *device, u32 port, struct linkmon_input input)
{
	if (port >= 1 && port <= device->origin.port_count)
		linkmon_port_notify(device->ports[port - 1], input);
}

/* Holds up the device's other clients while it runs: only stamp and queue. */
static void handle_event(struct ib_event_handler *handler, struct ib_event *event)
{
	struct linkmon_device *device = container_of(handler, struct linkmon_device, events);

	switch (event->event) {
	case IB_EVENT_PORT_ERR:
		notify_one(device, event->element.port_num, LINKMON_INPUT(PORT_ERR));
		break;
	case IB_EVENT_PORT_ACTIVE:
		notify_one(device, event->element.port_num, LINKMON_INPUT(PORT_ACTIVE));
		break;
	case IB_EVENT_PKEY_CHANGE:
		notify_one(device, event->element.port_num, LINKMON_INPUT(PKEY));
		break;
	case IB_EVENT_LID_CHANGE:
	case IB_EVENT_SM_CHANGE:
	case IB_EVENT_CLIENT_REREGISTER:
		notify_one(device, event->element.port_num, LINKMON_INPUT(HINT));
		break;
	case IB_EVENT_DEVICE_FATAL:
		notify_all(device, LINKMON_INPUT(FATAL));
		break;
	default:
		if (linkmon_is_speed_change(event))
			notify_all(device, LINKMON_INPUT(HINT));
	}
}

/* Every registration waits for this, so it leaves the first reading to the sampler. */
static int add_device(struct ib_device *ibdev)
{
	struct workqueue_struct *sampler;
	struct linkmon_device *device;
	struct linkmon_port *port;
	u32 i;

	/* ib_core knows only a switch's management port, which has no link. */
	if (rdma_cap_ib_switch(ibdev))
		return -EOPNOTSUPP;

	sampler = alloc_ordered_workqueue("ib_linkmon", 0);
	device = sampler ? linkmon_registry_attach(ibdev) : NULL;
	ib_set_client_data(ibdev, &client, device);
	if (!device) {
		if (sampler)
			destroy_workqueue(sampler);
		pr_err("cannot record \"%*pEhp\": out of memory\n",
		       (int)strlen(dev_name(&ibdev->dev)), dev_name(&ibdev->dev));
		linkmon_registry_count_unmonitored(1);
		/* An error would be swallowed, and we would not hear of the device's removal. */
		return 0;
	}

	device->ibdev = ibdev;
	device->sampler = sampler;
	INIT_IB_EVENT_HANDLER(&device->events, ibdev, handle_event);
	ib_register_event_handler(&device->events);
	linkmon_device_for_each_port(port, i, device)
		linkmon_port_start(port);
	return 0;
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
	linkmon_device_for_each_port(port, i, device) {
		linkmon_port_stop(port);
		if (!READ_ONCE(unloading))
			linkmon_port_feed(port, LINKMON_INPUT(DETACH));
	}

	/* The driver may free its device once we return, so even a hung call is waited for. */
	linkmon_device_for_each_port(port, i, device)
		linkmon_port_drain(port);
	destroy_workqueue(device->sampler);
	device->sampler = NULL;
	device->ibdev = NULL;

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
