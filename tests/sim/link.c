// SPDX-License-Identifier: GPL-2.0
/* The words that move a simulated link, and make its adapter misbehave. */
#include "sim.h"

static const struct script_setting port_settings[] = { SCRIPT_SETTING(struct sim_port, state),
						       SCRIPT_SETTING(struct sim_port, phys),
						       SCRIPT_SETTING(struct sim_port, width),
						       SCRIPT_SETTING(struct sim_port, speed),
						       SCRIPT_SETTING(struct sim_port, junk_speed),
						       SCRIPT_SETTING(struct sim_port, lid),
						       SCRIPT_SETTING(struct sim_port, sm_lid),
						       SCRIPT_SETTING(struct sim_port, torn),
						       SCRIPT_SETTING(struct sim_port, unstable),
						       SCRIPT_SETTING(struct sim_port, fail),
						       SCRIPT_SETTING(struct sim_port, quiet),
						       SCRIPT_SETTING(struct sim_port,
								      announce_init),
						       SCRIPT_SETTING(struct sim_port, refuse_mad),
						       SCRIPT_SETTING(struct sim_port, traffic),
						       {} };

static const struct script_setting device_settings[] = {
	SCRIPT_SETTING(struct sim_device, delay_us), SCRIPT_SETTING(struct sim_device, hang), {}
};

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

struct sim_link {
	struct sim_device *sim;
	u32 number;
};

/* Moves a link as firmware does. Nothing announces Training or ARMED. */
static void move(void *link, u32 state, u32 phys)
{
	struct sim_device *sim = ((struct sim_link *)link)->sim;
	u32 number = ((struct sim_link *)link)->number;
	struct sim_port *port = &sim->ports[number - 1];
	u32 old_state;

	spin_lock(&sim->lock);
	old_state = port->state;
	port->state = state;
	port->phys = phys;
	if (state == IB_PORT_DOWN && old_state != state)
		sim_mad_word(port, &(struct script_word){ "link_downed", "", 1 });
	spin_unlock(&sim->lock);

	if (state == old_state)
		return;
	if (state == IB_PORT_ACTIVE)
		send_event(sim, number, IB_EVENT_PORT_ACTIVE);
	else if (state == IB_PORT_DOWN || (state == IB_PORT_INIT && port->announce_init))
		send_event(sim, number, IB_EVENT_PORT_ERR);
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

static int port_word(struct sim_device *sim, u32 number, const struct script_word *word)
{
	struct sim_port *port = &sim->ports[number - 1];
	int i, error = 0;

	if (script_move(word, move, &(struct sim_link){ sim, number }))
		return 0;
	for (i = 0; i < ARRAY_SIZE(events); i++) {
		if (script_is(word, "event") && !strcmp(word->text, events[i].name)) {
			send_event(sim, number, events[i].type);
			return 0;
		}
	}
	if (script_is(word, "netdev"))
		return sim_bind_netdev(sim, number, dev_get_by_name(&init_net, word->text));

	spin_lock(&sim->lock);
	if (script_is(word, "zero"))
		port->calls = (struct sim_calls){};
	else if (!script_set(port_settings, port, word))
		error = sim_mad_word(port, word);
	spin_unlock(&sim->lock);
	return error;
}

int sim_device_word(struct sim_device *sim, u32 port, const struct script_word *word)
{
	int error = 0;
	u32 number;

	if (script_set(device_settings, sim, word)) {
		wake_up_all(&sim_unhang);
		return 0;
	}
	for (number = port ?: 1; number <= (port ?: sim->ibdev.phys_port_cnt) && !error; number++)
		error = port_word(sim, number, word);
	return error;
}
