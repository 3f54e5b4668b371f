// SPDX-License-Identifier: GPL-2.0
/* The link, and the words that move it. Those that the simulator has too mean the same here. */
#include "connectx.h"

#define XDR 256

static const struct script_setting settings[] = {
	SCRIPT_SETTING(struct cx_link, state),
	SCRIPT_SETTING(struct cx_link, phys),
	SCRIPT_SETTING(struct cx_link, width),
	SCRIPT_SETTING(struct cx_link, speed),
	SCRIPT_SETTING(struct cx_link, lid),
	SCRIPT_SETTING(struct cx_link, sm_lid),
	SCRIPT_SETTING(struct cx_link, status),
	SCRIPT_SETTING(struct cx_link, quiet),
	SCRIPT_SETTING(struct cx_link, train_ms),
	SCRIPT_SETTING(struct cx_link, counts_intent),
	SCRIPT_SETTING(struct cx_link, pkey),
	SCRIPT_SETTING(struct cx_link, mkey),
	{},
};

/* These words add to their counter. */
static const struct script_setting counters[] = {
	SCRIPT_SETTING(struct cx_counters, symbol_errors),
	SCRIPT_SETTING(struct cx_counters, recoveries),
	SCRIPT_SETTING(struct cx_counters, link_downed),
	SCRIPT_SETTING(struct cx_counters, rcv_errors),
	SCRIPT_SETTING(struct cx_counters, pauses),
	SCRIPT_SETTING(struct cx_counters, sequence_errors),
	SCRIPT_SETTING(struct cx_counters, gave_up),
	{},
};

static const char *const event_names[] = {
	[MLX5_PORT_CHANGE_SUBTYPE_DOWN] = "err",
	[MLX5_PORT_CHANGE_SUBTYPE_ACTIVE] = "active",
	[MLX5_PORT_CHANGE_SUBTYPE_LID] = "lid",
	[MLX5_PORT_CHANGE_SUBTYPE_PKEY] = "pkey",
	[MLX5_PORT_CHANGE_SUBTYPE_CLIENT_REREG] = "sm",
};

/* Nothing announces Training or ARMED. */
static void set_state(struct cx_adapter *cx, u32 state, u32 phys)
{
	struct cx_link *link = &cx->link;
	bool changed = state != link->state;

	lockdep_assert_held(&cx->lock);
	cx_phy_count(link);
	link->state = state;
	link->phys = phys;
	link->trained_at = 0;
	link->counters.link_downed += changed && state == IB_PORT_DOWN;
	if (changed && state == IB_PORT_DOWN)
		cx_phy_fall(link);
	if (!changed || link->quiet)
		return;
	if (state == IB_PORT_DOWN)
		cx_queues_port_event(cx, MLX5_PORT_CHANGE_SUBTYPE_DOWN);
	else if (state == IB_PORT_INIT)
		cx_queues_port_event(cx, MLX5_PORT_CHANGE_SUBTYPE_INITIALIZED);
	else if (state == IB_PORT_ACTIVE)
		cx_queues_port_event(cx, MLX5_PORT_CHANGE_SUBTYPE_ACTIVE);
}

static void move(void *adapter, u32 state, u32 phys)
{
	struct cx_adapter *cx = adapter;

	if (cx_is_ethernet(cx) && state > IB_PORT_DOWN)
		state = IB_PORT_ACTIVE;
	mutex_lock(&cx->lock);
	cx->link.has_partner = state > IB_PORT_DOWN;
	if (!cx->link.switched_off)
		set_state(cx, state, phys);
	mutex_unlock(&cx->lock);
	cx_wake();
}

/* mlx5e switches the port off and on with its interface, and off at probe. */
void cx_link_switch(struct cx_adapter *cx, bool on)
{
	struct cx_link *link = &cx->link;

	if (on != link->switched_off)
		return;
	link->switched_off = !on;
	link->counters.commanded_downs += link->state > IB_PORT_DOWN;
	set_state(cx, IB_PORT_DOWN, on ? IB_PORT_PHYS_STATE_POLLING : IB_PORT_PHYS_STATE_DISABLED);
	if (on && link->has_partner)
		link->trained_at = ktime_add_ms(ktime_get(), link->train_ms);
}

void cx_link_poll(struct cx_adapter *cx)
{
	if (cx->link.trained_at && ktime_after(ktime_get(), cx->link.trained_at))
		set_state(cx, IB_PORT_ACTIVE, IB_PORT_PHYS_STATE_LINK_UP);
}

static int send_event(struct cx_adapter *cx, const char *name)
{
	int subtype;

	for (subtype = 0; subtype < ARRAY_SIZE(event_names); subtype++) {
		if (event_names[subtype] && !strcmp(event_names[subtype], name)) {
			cx_queues_port_event(cx, subtype);
			return 0;
		}
	}
	return -EINVAL;
}

int cx_link_word(struct cx_adapter *cx, const struct script_word *word)
{
	u32 *counter = script_field(counters, &cx->link.counters, word);
	int error = 0;

	if (script_move(word, move, cx))
		return 0;

	mutex_lock(&cx->lock);
	if (counter)
		*counter += word->value;
	else if (script_is(word, "reset_counters"))
		cx->link.counters = (struct cx_counters){};
	else if (script_is(word, "event"))
		error = send_event(cx, word->text);
	else if (!script_set(settings, &cx->link, word) && !cx_phy_word(&cx->link, word))
		error = -EINVAL;
	mutex_unlock(&cx->lock);
	return error;
}

/* ACTIVE, at 100 Gb/s Ethernet, 4X XDR or 4X HDR. */
void cx_link_init(struct cx_adapter *cx)
{
	u32 ib_speed = cx->kind == CX_IB_PLANES ? XDR : IB_SPEED_HDR;

	cx->link = (struct cx_link){
		.state = IB_PORT_ACTIVE,
		.phys = IB_PORT_PHYS_STATE_LINK_UP,
		.width = IB_WIDTH_4X,
		.speed = cx_is_ethernet(cx) ? SPEED_100000 : ib_speed,
		.lid = 6 + cx->index,
		.sm_lid = 1,
		.pkey = 0xffff,
		.has_partner = true,
	};
	cx_phy_init(&cx->link.phy);
}
