/* SPDX-License-Identifier: GPL-2.0 */
/* All that is known about a port at one instant: what findings judge and files show. */
#ifndef LINKMON_MODEL_STATUS_H
#define LINKMON_MODEL_STATUS_H

#include "core/base/clock.h"
#include "core/base/identity.h"
#include "core/decode/caps.h"
#include "core/decode/counters.h"
#include "core/decode/pcie.h"
#include "core/decode/rate.h"
#include "core/model/finding.h"

/* Why the port's present state is not known. */
enum linkmon_unknown {
	LINKMON_KNOWN,
	LINKMON_UNKNOWN_NO_READING,
	LINKMON_UNKNOWN_FAILED,
	LINKMON_UNKNOWN_HUNG,
	LINKMON_UNKNOWN_NONSENSE,
	LINKMON_UNKNOWN_NO_NETDEV,
	LINKMON_UNKNOWN_IGNORED,
	LINKMON_UNKNOWN_GONE,
};

struct linkmon_settings {
	u32 poll_ms;
	u32 flap_count;
	u32 flap_window_s;
	u32 grace_s;
	s64 loaded_us;
};

/* What the parameters say about one port. */
struct linkmon_policy {
	struct linkmon_settings settings;
	u32 expected_mbps;
	u32 remembered_mbps;
	bool expected;
	bool remembered;
	bool ignored;
};

struct linkmon_adapter {
	char firmware[64];
	struct linkmon_pcie pcie;
};

/* The last good reading. It outlasts a query that fails or hangs, but no other gap in sight. */
struct linkmon_link {
	struct linkmon_time since; /* when this state began */
	struct linkmon_rate rate;
	u32 lid;
	u32 sm_lid;
	u32 mtu;
	u16 raw_speed;
	u8 raw_width;
	u8 state;
	u8 phys;
};

/* Since the port was last ACTIVE. */
struct linkmon_progress {
	s64 awaiting_manager_since_us;
	s64 training_since_us;
	s64 last_attempt_us;
	u32 attempts;
	bool stuck_in_training;
};

/* Since sampling last started or stopped. */
struct linkmon_contact {
	enum linkmon_unknown unknown;
	int code; /* the errno or the state code */
	s64 failing_since_us;
	s64 hung_since_us;
};

/* Since the device last registered. */
struct linkmon_attachment {
	struct linkmon_caps caps;
	struct linkmon_adapter adapter;
	bool caps_answered; /* or refused */
	bool fatal;
	bool left_unresponsive;
	bool pci_vanished;
};

/* Since recording began. */
struct linkmon_past {
	struct linkmon_time recording_since;
	struct linkmon_time last_drop;
	struct linkmon_rate last_rate;
	struct linkmon_rate best_rate;
	u64 drops;
	u64 losses;
	s64 reading_us; /* when the last good reading began */
	s64 last_loss_us;
	s64 downtime_us; /* of outages that are over */
	s64 outage_since_us;
	s64 outage_until_us; /* if an event says that it is over, and no reading has yet */
	bool seen_active;
};

/* Within the windows that findings look at, and since the last "ack". */
struct linkmon_recent {
	u32 losses_in_window;
	u32 losses_in_day;
	u32 unconfirmed_in_window;
	u32 flap_peak; /* the most losses in one window, since a window had none */
	u32 symbol_errors_in_hour;
	u32 link_faults_in_window;
};

/* Each group is reset as a whole, when its lifetime ends. */
struct linkmon_status {
	struct linkmon_identity id;
	struct linkmon_policy policy;
	struct linkmon_time now;
	struct linkmon_health health;

	struct linkmon_link link;
	struct linkmon_progress bring_up;
	struct linkmon_contact contact;
	struct linkmon_attachment attachment;
	struct linkmon_recent recent;
	struct linkmon_past past;
	struct linkmon_counters counters;
	struct linkmon_netdev_view netdev; /* as last seen, so that a gone port still names it */
};

static inline s64 linkmon_settings_window_us(const struct linkmon_settings *settings)
{
	return LINKMON_SEC(settings->flap_window_s);
}

static inline bool linkmon_settings_in_grace(const struct linkmon_settings *settings, s64 now_us)
{
	return now_us - settings->loaded_us < LINKMON_SEC(settings->grace_s);
}

static inline bool linkmon_status_wanted(const struct linkmon_status *status)
{
	return status->policy.expected || status->policy.remembered || status->past.seen_active;
}

static inline bool linkmon_status_gone(const struct linkmon_status *status)
{
	return status->contact.unknown == LINKMON_UNKNOWN_GONE;
}

static inline bool linkmon_status_active(const struct linkmon_status *status)
{
	return !status->contact.unknown && linkmon_state_active(status->link.state);
}

/* Its driver fills in nothing, as mana's did before Linux 6.10. That is no fault of the link. */
static inline bool linkmon_status_stateless(const struct linkmon_status *status)
{
	return status->id.layer == LINKMON_OTHER_LAYER &&
	       status->contact.unknown == LINKMON_UNKNOWN_NONSENSE && !status->contact.code;
}

static inline const char *linkmon_status_state_word(const struct linkmon_status *status)
{
	return linkmon_state_name(status->contact.unknown ? LINKMON_NO_STATE : status->link.state);
}

static inline struct linkmon_rate linkmon_status_best(const struct linkmon_status *status)
{
	struct linkmon_rate remembered = {
		.mbps = status->policy.remembered_mbps,
		.kind = LINKMON_RATE_REMEMBERED,
	};

	return remembered.mbps > status->past.best_rate.mbps ? remembered : status->past.best_rate;
}

/* The total, if the open outage ends at @until_us. */
static inline s64 linkmon_status_downtime_until(const struct linkmon_status *status, s64 until_us)
{
	if (!status->past.outage_since_us || until_us < status->past.outage_since_us)
		return status->past.downtime_us;
	return status->past.downtime_us + until_us - status->past.outage_since_us;
}

/* An outage may yet be found to have ended at an event, and the total must never fall. */
static inline s64 linkmon_status_downtime_us(const struct linkmon_status *status)
{
	s64 until_us = status->past.outage_until_us ?: status->now.uptime_us;

	return linkmon_status_downtime_until(status, until_us);
}

/* Since when the adapter has not answered; zero if it has. */
static inline s64 linkmon_status_silent_since(const struct linkmon_status *status)
{
	return min_not_zero(status->contact.failing_since_us, status->contact.hung_since_us);
}

#endif
