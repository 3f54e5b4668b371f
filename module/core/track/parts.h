/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of a port's tracker. Each is changed by the file that declares it, or reset whole. */
#ifndef LINKMON_TRACK_PARTS_H
#define LINKMON_TRACK_PARTS_H

#include "core/model/negotiation.h"
#include "core/track/addresses.h"
#include "core/track/carrier.h"
#include "core/track/confirm.h"
#include "core/track/errors.h"
#include "core/track/events.h"
#include "core/track/glance.h"
#include "core/track/reason.h"
#include "core/track/schedule.h"
#include "core/track/signal.h"

/* What is known of an mlx5 adapter's registers. */
struct linkmon_firmware {
	struct linkmon_features features;
	struct linkmon_lanes lanes;
	struct linkmon_backoff refusals[LINKMON_REGISTERS];
	s64 module_took_us;
};

struct linkmon_tracker {
	struct linkmon_status status;
	struct linkmon_negotiations negotiations;
	struct linkmon_writer writer;
	struct linkmon_windows windows;
	struct linkmon_schedule schedule;
	struct linkmon_cable cable; /* as last recorded */

	/* These start afresh whenever sampling does. */
	struct linkmon_events events;
	struct linkmon_carrier carrier;
	struct linkmon_glance glance;
	struct linkmon_addresses addresses;

	/* And these also when the port has been out of sight. */
	struct linkmon_confirm confirm;
	struct linkmon_drops drops;
	struct linkmon_errors errors;
	struct linkmon_firmware firmware;
	struct linkmon_signal_tracker signal;
	struct linkmon_reason reason;
};

/* What came of a reading. */
struct linkmon_outcome {
	bool believed;
	bool changed; /* since the one before, or there were events */
	bool came_up;
	bool became_active;
	bool wants_caps; /* PortInfo must be read before it can be believed */
};

#endif
