// SPDX-License-Identifier: GPL-2.0
/* The words that move a simulated link, and make its adapter misbehave. */
#include "sim.h"

static const struct sim_setting port_settings[] = { SIM_SETTING(struct sim_port, state),
						    SIM_SETTING(struct sim_port, phys),
						    SIM_SETTING(struct sim_port, width),
						    SIM_SETTING(struct sim_port, speed),
						    SIM_SETTING(struct sim_port, junk_speed),
						    SIM_SETTING(struct sim_port, lid),
						    SIM_SETTING(struct sim_port, sm_lid),
						    SIM_SETTING(struct sim_port, torn),
						    SIM_SETTING(struct sim_port, unstable),
						    SIM_SETTING(struct sim_port, fail),
						    SIM_SETTING(struct sim_port, quiet),
						    SIM_SETTING(struct sim_port, announce_init),
						    SIM_SETTING(struct sim_port, refuse_mad),
						    SIM_SETTING(struct sim_port, traffic),
						    {} };

static const struct sim_setting device_settings[] = { SIM_SETTING(struct sim_device, delay_us),
						      SIM_SETTING(struct sim_device, hang),
						      {} };

static const struct {
	const char *name;
	enum ib_event_type type;
} events[] = {
	{ "err", IB_EVENT_PORT_ERR },	  { "active", IB_EVENT_PORT_ACTIVE },
	{ "lid", IB_EVENT_LID_CHANGE },	  { "sm", IB_EVENT_SM_CHANGE },
	{ "pkey", IB_EVENT_PKEY_CHANGE }, { "fatal", IB_EVENT_DEVICE_FATAL },
};

static void send_event(struct sim_device *sim, u32 number, enum ib_event_type type)
{
	struct ib_event event = { .device = &sim->ibdev, .event = type };

	/* mlx4 gives a fatal event no port. */
	event.element.port_num = type == IB_EVENT_DEVICE_FATAL ? 0 : number;
	down_read(&sim->alive_lock);
	if (sim->alive && !READ_ONCE(sim->ports[number - 1].quiet))
		ib_dispatch_event(&event);
	up_read(&sim->alive_lock);
}

/* Moves a link as firmware does. Nothing announces Training or ARMED. */
static void move(struct sim_device *sim, u32 number, u32 state, u32 phys)
{
	struct sim_port *port = &sim->ports[number - 1];
	u32 old_state;

	spin_lock(&sim->lock);
	old_state = port->state;
	port->state = state;
	port->phys = phys;
	if (state == IB_PORT_DOWN && old_state != state)
		sim_mad_word(port, "link_downed", "", 1);
	spin_unlock(&sim->lock);

	if (state == old_state)
		return;
	if (state == IB_PORT_ACTIVE)
		send_event(sim, number, IB_EVENT_PORT_ACTIVE);
	else if (state == IB_PORT_DOWN || (state == IB_PORT_INIT && port->announce_init))
		send_event(sim, number, IB_EVENT_PORT_ERR);
}

static const struct {
	const char *name;
	u32 state, phys;
} moves[] = {
	{ "down", IB_PORT_DOWN, IB_PORT_PHYS_STATE_POLLING },
	{ "train", IB_PORT_DOWN, IB_PORT_PHYS_STATE_PORT_CONFIGURATION_TRAINING },
	{ "init", IB_PORT_INIT, IB_PORT_PHYS_STATE_LINK_UP },
	{ "armed", IB_PORT_ARMED, IB_PORT_PHYS_STATE_LINK_UP },
	{ "up", IB_PORT_ACTIVE, IB_PORT_PHYS_STATE_LINK_UP },
};

/* flap=COUNT:GAP_US[:DOWN_US] */
static int flap(struct sim_device *sim, u32 number, const char *text)
{
	u32 count, gap_us, down_us;
	int given = sscanf(text, "%u:%u:%u", &count, &gap_us, &down_us);

	if (given < 2)
		return -EINVAL;
	while (count--) {
		move(sim, number, IB_PORT_DOWN, IB_PORT_PHYS_STATE_POLLING);
		sim_pause(given == 3 ? down_us : gap_us);
		move(sim, number, IB_PORT_INIT, IB_PORT_PHYS_STATE_LINK_UP);
		move(sim, number, IB_PORT_ACTIVE, IB_PORT_PHYS_STATE_LINK_UP);
		sim_pause(gap_us);
		cond_resched();
	}
	return 0;
}

/* Takes over the caller's reference to @netdev, which may be NULL. */
int sim_bind_netdev(struct sim_device *sim, u32 number, struct net_device *netdev)
{
	int error = 0;

	if (!sim->ibdev.ops.get_netdev)
		error = ib_device_set_netdev(&sim->ibdev, netdev, number);
	spin_lock(&sim->lock);
	swap(sim->ports[number - 1].netdev, netdev);
	spin_unlock(&sim->lock);
	if (netdev)
		dev_put(netdev);
	return error;
}

static int port_word(struct sim_device *sim, u32 number, const char *key, const char *text,
		     u32 value)
{
	struct sim_port *port = &sim->ports[number - 1];
	int i, error = 0;

	for (i = 0; i < ARRAY_SIZE(moves); i++) {
		if (!strcmp(key, moves[i].name)) {
			move(sim, number, moves[i].state, moves[i].phys);
			return 0;
		}
	}
	for (i = 0; i < ARRAY_SIZE(events); i++) {
		if (!strcmp(key, "event") && !strcmp(text, events[i].name)) {
			send_event(sim, number, events[i].type);
			return 0;
		}
	}
	if (!strcmp(key, "flap"))
		return flap(sim, number, text);
	if (!strcmp(key, "netdev"))
		return sim_bind_netdev(sim, number, dev_get_by_name(&init_net, text));

	spin_lock(&sim->lock);
	if (!strcmp(key, "zero"))
		port->calls = (struct sim_calls){};
	else if (!sim_apply(port_settings, port, key, value))
		error = sim_mad_word(port, key, text, value);
	spin_unlock(&sim->lock);
	return error;
}

int sim_device_word(struct sim_device *sim, u32 port, const char *key, const char *text, u32 value)
{
	int error = 0;
	u32 number;

	if (sim_apply(device_settings, sim, key, value)) {
		wake_up_all(&sim_unhang);
		return 0;
	}
	for (number = port ?: 1; number <= (port ?: sim->ibdev.phys_port_cnt) && !error; number++)
		error = port_word(sim, number, key, text, value);
	return error;
}
