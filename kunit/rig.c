// SPDX-License-Identifier: GPL-2.0
/* The imaginary port: it answers the core's questions, sends its events, and lets time pass. */
#include "rig.h"

#define HISTORY_LEN 256

/* 2027-01-02T00:00:00Z */
#define START_UTC_US LINKMON_SEC(1798848000)

/* "make check" asks for more. */
unsigned int rig_days = 16;
module_param_named(days, rig_days, uint, 0);

struct linkmon_hw_port {
	struct rig *rig;
};

/* Big-endian, as in a register. */
void rig_put(u8 *bytes, int size, u64 value)
{
	for (; size--; value >>= 8)
		bytes[size] = value;
}

LINKMON_ASK(port)
{
	struct rig *rig = port->rig;

	rig->calls.read++;
	task->reading = rig->link;
	if (rig->torn && rig->torn--)
		task->reading.speed = LINKMON_SDR;
	if (rig->unstable)
		task->reading.speed = BIT(rig->unstable++ % 7);
	return -rig->fail;
}

LINKMON_ASK(netdev)
{
	const struct linkmon_look_plan *plan = &task->plan;
	struct linkmon_look *look = &task->look;
	struct rig *rig = port->rig;
	const struct linkmon_look *netdev = &rig->netdev;

	rig->calls.read++;
	rig->calls.registers += plan->firmware_count;
	if (rig->fail && (plan->sign_of_life || !rig->id.is_mlx5))
		return -rig->fail;

	*look = *netdev;
	look->firmware_error = plan->firmware_count && !rig->refuse ? 0 : -EINVAL;
	look->firmware_count = look->firmware_error ? 0 : rig->falls;
	look->at_us = rig->tick.calls.since_us;
	look->address = !!look->name[0];
	look->phys = rig->link.phys;
	look->has_statistics = plan->statistics || look->whole_bond;
	look->settings = look->mtu;
	look->locked = plan->rtnl && !rig->rtnl_busy && look->name[0];
	look->is_uplink &= look->locked;
	look->has_driver_count &= look->locked && plan->driver_count;
	look->driver_count = look->has_driver_count ? netdev->driver_count : 0;
	look->rings = look->locked && plan->rings ? netdev->rings : 0;
	look->mbps = look->locked && look->phys == LINKMON_PHYS_LINK_UP ? netdev->mbps : 0;
	if (!look->locked || !plan->reason || look->phys != LINKMON_PHYS_POLLING)
		look->reason = -EOPNOTSUPP;

	rig->calls.rtnl += look->locked;
	rig->calls.reason += look->reason != -EOPNOTSUPP;
	return 0;
}

static int send_attribute(const struct rig *rig, struct linkmon_task *task, const u8 *attribute)
{
	memcpy(task->attribute, attribute, LINKMON_ATTRIBUTE_SIZE);
	return rig->refuse || (rig->fail && !rig->mads_survive) ? -EIO : 0;
}

LINKMON_ASK(caps)
{
	port->rig->calls.caps++;
	/* PortInfo has the state too, which is what a glance relies on. */
	rig_put(port->rig->port_info + 44, 8,
		port->rig->link.state << 24 | port->rig->link.phys << 16 |
			port->rig->link.width << 8 | port->rig->link.speed);
	return send_attribute(port->rig, task, port->rig->port_info);
}

LINKMON_ASK(counters)
{
	port->rig->calls.counters++;
	return send_attribute(port->rig, task, port->rig->counters);
}

LINKMON_ASK(addresses)
{
	task->tables = port->rig->tables;
	return 0;
}

linkmon_asker linkmon_ask_registers;

int linkmon_ask_registers(struct linkmon_hw_port *port, struct linkmon_task *task)
{
	struct rig *rig = port->rig;
	struct linkmon_read *read;

	for (read = task->reads; read < task->reads + LINKMON_READS; read++) {
		if (!read->which)
			continue;
		rig->calls.phy++;
		rig->calls.pages += read->which == LINKMON_REG_LAST_DOWN;
		read->error = rig->refuse || rig->fail ? -EINVAL : 0;
		rig_fill_register(rig, read->which, read->bytes);
	}
	return 0;
}

LINKMON_ASK(adapter)
{
	port->rig->calls.adapter++;
	if (port->rig->bus_resetting)
		return -EBUSY;
	task->adapter = port->rig->adapter;
	return 0;
}

/* Every timeline also checks that no input takes back downtime that a reader could have seen. */
void rig_feed(struct rig *rig, struct linkmon_input input)
{
	struct linkmon_status *status = &rig->tracker.status;
	s64 downtime_us;

	status->now = rig->now;
	downtime_us = linkmon_status_downtime_us(status);
	linkmon_tracker_feed(&rig->tracker, &input, rig->now);
	KUNIT_ASSERT_GE(rig->test, linkmon_status_downtime_us(status), downtime_us);
	if (rig->observer)
		rig->observer(rig);
}

u32 rig_random(struct rig *rig, u32 below)
{
	return prandom_u32_state(&rig->random) % below;
}

static void note_peak(struct rig *rig)
{
	s64 *recent_us = rig->recent_calls_us;

	recent_us[rig->call_count++ % RIG_RECENT_CALLS] = rig->now.uptime_us;
	while (rig->peak_calls < min_t(u32, rig->call_count, RIG_RECENT_CALLS) &&
	       rig->now.uptime_us - recent_us[(rig->call_count - 1 - rig->peak_calls) %
					      RIG_RECENT_CALLS] <
		       LINKMON_SEC(1))
		rig->peak_calls++;
}

void rig_answer(struct rig *rig)
{
	struct linkmon_task *task = &rig->in_flight;

	task->error = task->question->ask(&(struct linkmon_hw_port){ rig }, task);
	rig->tick.calls.since_us = 0;
	if (!task->error)
		rig->tick.calls.answered_us = rig->now.uptime_us;
	rig_feed(rig, LINKMON_INPUT(ANSWER, .task = task));
}

static void sample(struct rig *rig)
{
	rig->in_flight = (struct linkmon_task){};
	rig_feed(rig, LINKMON_INPUT(BEGIN, .task = &rig->in_flight));
	KUNIT_ASSERT_NOT_NULL(rig->test, rig->in_flight.question);
	note_peak(rig);
	rig->tick.calls.since_us = rig->now.uptime_us;
	rig->tick.calls.deadline_us = rig->now.uptime_us + rig->in_flight.question->hung_after_us;
	if (!rig->hang)
		rig_answer(rig);
}

static void advance_to(struct rig *rig, s64 uptime_us)
{
	s64 step_us = max_t(s64, uptime_us - rig->now.uptime_us, 0);

	rig->now.uptime_us += step_us;
	rig->now.utc_us += step_us;
}

/* The notifier needs RTNL, and tells the state as it is by then. */
static void deliver(struct rig *rig, struct rig_event *event)
{
	struct linkmon_input input = event->input;

	if (input.kind == LINKMON_IN_CARRIER && rig->rtnl_busy) {
		event->due_us += LINKMON_MS(100);
		return;
	}
	if (input.kind == LINKMON_IN_CARRIER)
		input.phys = rig->link.phys;
	*event = rig->events[--rig->event_count];
	rig_feed(rig, input);
}

/* It ticks as the module does, and once more at the end for the checks that follow. */
void rig_wait(struct rig *rig, s64 us)
{
	s64 end_us = rig->now.uptime_us + us;

	for (;;) {
		bool is_loaded = rig->tracker.status.past.recording_since.uptime_us;
		s64 due_us = is_loaded ? linkmon_tracker_due(&rig->tracker) : LINKMON_NEVER,
		    tick_us = rig->ticked_us + rig->tick_every_us;
		struct rig_event *event, *first = NULL;

		for (event = rig->events; event < rig->events + rig->event_count; event++)
			if (!first || event->due_us < first->due_us)
				first = event;

		if (first && first->due_us <= min(min(due_us, tick_us), end_us)) {
			advance_to(rig, first->due_us);
			deliver(rig, first);
		} else if (due_us <= min(tick_us, end_us)) {
			advance_to(rig, due_us);
			sample(rig);
		} else if (tick_us < end_us) {
			advance_to(rig, tick_us);
			rig->ticked_us = rig->now.uptime_us;
			rig_feed(rig, LINKMON_INPUT(TICK, .tick = &rig->tick));
			cond_resched();
		} else {
			break;
		}
	}
	advance_to(rig, end_us);
	rig_feed(rig, LINKMON_INPUT(TICK, .tick = &rig->tick));
}

/* ib_core drops an event whose own query fails. */
void rig_announce(struct rig *rig, struct linkmon_input input, u32 late_ms)
{
	if (!rig->tracker.status.past.recording_since.uptime_us || rig->fail ||
	    rig_random(rig, 100) < rig->lost_percent)
		return;
	if (!late_ms) {
		rig_feed(rig, input);
		return;
	}
	KUNIT_ASSERT_LT(rig->test, rig->event_count, RIG_EVENTS);
	rig->events[rig->event_count++] =
		(struct rig_event){ rig->now.uptime_us + LINKMON_MS(rig_random(rig, late_ms)),
				    input };
}

void rig_count_falls(struct rig *rig, u32 falls)
{
	rig->falls += falls;
	if (!rig->count_lags)
		rig->netdev.driver_count = rig->falls;
}

void rig_move(struct rig *rig, u8 state, u8 phys)
{
	bool by_admin = phys == LINKMON_PHYS_DISABLED || rig->link.phys == LINKMON_PHYS_DISABLED;
	bool changed = state != rig->link.state;

	rig->link.state = state;
	rig->link.phys = phys;
	if (changed && state == LINKMON_DOWN) {
		rig->netdev.carrier_count++;
		rig_count_falls(rig, 1);
		rig->phy.fell = rig->phy.next;
		rig->counters[RIG_DOWNED_BYTE] += rig->counters[RIG_DOWNED_BYTE] < U8_MAX;
	}

	if (rig->id.layer == LINKMON_ETHERNET)
		rig_announce(rig, LINKMON_INPUT(CARRIER, .phys = phys),
			     by_admin ? 0 : rig->late_ms);
	else if (changed && state == LINKMON_ACTIVE)
		rig_announce(rig, LINKMON_INPUT(PORT_ACTIVE), rig->late_ms);
	else if (changed && state != LINKMON_ARMED)
		rig_announce(rig, LINKMON_INPUT(PORT_ERR), rig->late_ms);
}

/* Saves memory as the service does, and then loses all else. */
void rig_unload(struct rig *rig)
{
	const struct linkmon_history *old = &rig->tracker.writer.history;
	struct linkmon_history history = { old->ring, HISTORY_LEN, .notes = old->notes };

	seq_buf_clear(rig->saved);
	rig->tracker.status.now = rig->now;
	linkmon_memory_print_port(rig->saved, &rig->tracker.status, rig->tracker.windows.of,
				  &rig->memory->was);
	KUNIT_ASSERT_FALSE(rig->test, seq_buf_has_overflowed(rig->saved));
	memset(&rig->tracker, 0, sizeof(rig->tracker));
	rig->tracker.writer.history = history;
	rig->tick = (struct linkmon_tick){};
	rig->event_count = 0;
}

/* If the port has not been added, it is absent. */
void rig_recall(struct rig *rig)
{
	char *rest = (char *)linkmon_text_finish(rig->saved), *line;

	while ((line = strsep(&rest, "\n")) && *line) {
		KUNIT_ASSERT_STREQ(rig->test,
				   linkmon_memory_parse(rig->memory, line, rig->now) ?: "", "");
		if (!rig->tracker.status.past.recording_since.uptime_us) {
			rig_feed(rig, LINKMON_INPUT(POLICY, .policy = &rig->policy));
			rig_feed(rig, LINKMON_INPUT(ABSENT, .id = &rig->memory->was.id));
		}
		rig_feed(rig, LINKMON_INPUT(RECALL, .memory = rig->memory));
	}
}

void rig_reset(struct rig *rig, struct kunit *test)
{
	const struct linkmon_history *old = &rig->tracker.writer.history;
	struct linkmon_history history = { old->ring, HISTORY_LEN, .notes = old->notes };
	struct seq_buf *text = rig->text, *saved = rig->saved;
	struct linkmon_memory *memory = rig->memory;

	memset(rig, 0, sizeof(*rig));
	rig->test = test;
	rig->text = text;
	rig->saved = saved;
	rig->memory = memory;
	rig->tracker.writer.history = history;
	rig->tick_every_us = LINKMON_SEC(1);
	rig->ticked_us = RIG_START_US;
	rig->now = (struct linkmon_time){ RIG_START_US, START_UTC_US };
	rig->policy.settings = (struct linkmon_settings){ 5000, 3, 600, 180, RIG_START_US };
	rig->id = (struct linkmon_identity){
		.device = "mlx5_0",
		.bus = "0000:3b:00.0",
		.driver = "mlx5_core",
		.port = 1,
		.port_count = 1,
		.counters_kept = LINKMON_ALL_COUNTERS,
		.has_port_info = true,
		.on_pci = true,
	};
	rig->link = (struct linkmon_reading){
		LINKMON_ACTIVE, LINKMON_PHYS_LINK_UP, LINKMON_4X, LINKMON_HDR, 6, 1, 4096
	};

	/* 1X and 4X; SDR, DDR and QDR. */
	rig->port_info[RIG_WIDTH_ENABLED_BYTE] = 3;
	rig->port_info[30] = 3;
	rig->port_info[32] = 0x70;
	rig->port_info[35] = 0x07;
	prandom_seed_state(&rig->random, 1);
}

struct rig *rig_create(struct kunit *test)
{
	struct rig *rig = test_alloc(test, sizeof(*rig));

	rig->text = test_text(test, HISTORY_LEN * 200);
	rig->tracker.writer.history.ring =
		test_alloc(test, HISTORY_LEN * sizeof(struct linkmon_record));
	rig->tracker.writer.history.notes =
		test_alloc(test, LINKMON_NOTES * sizeof(union linkmon_note));
	rig->saved = test_text(test, 12000);
	rig->memory = test_alloc(test, sizeof(*rig->memory));
	rig_reset(rig, test);
	return rig;
}
