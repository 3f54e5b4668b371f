/* SPDX-License-Identifier: GPL-2.0 */
/* All that is known about a port at one instant: what findings judge and files show. */
#ifndef LINKMON_CORE_STATUS_H
#define LINKMON_CORE_STATUS_H

#include <linux/kernel.h>

#include "caps.h"
#include "clock.h"
#include "counters.h"
#include "findings.h"
#include "identity.h"
#include "pcie.h"
#include "rate.h"

/* Why the port's present state is not known. */
enum linkmon_blind {
	LINKMON_SEEING,
	LINKMON_BLIND_NO_READING,
	LINKMON_BLIND_FAILED,
	LINKMON_BLIND_HUNG,
	LINKMON_BLIND_NONSENSE,
	LINKMON_BLIND_NO_NETDEV,
	LINKMON_BLIND_IGNORED,
	LINKMON_BLIND_GONE,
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

struct linkmon_status {
	struct linkmon_identity id;
	struct linkmon_policy policy;
	struct linkmon_time now;
	struct linkmon_health health;

	u8 blind;
	int blind_code; /* the errno or the state code */

	/* The last good reading. It outlasts a failed or hung query, but no other blindness. */
	u8 state;
	u8 phys;
	u8 raw_width;
	u16 raw_speed;
	u32 lid;
	u32 sm_lid;
	u32 mtu;
	struct linkmon_rate rate;
	struct linkmon_netdev_view netdev;
	struct linkmon_time since;
	s64 reading_us;

	struct linkmon_caps caps;
	struct linkmon_adapter adapter;
	struct linkmon_counters counters;

	/* Since recording began. */
	struct linkmon_time recording_since;
	struct linkmon_time last_drop;
	struct linkmon_rate last_rate;
	struct linkmon_rate best_rate;
	u64 drops;
	u64 losses;
	s64 downtime_us; /* of outages that are over */
	s64 outage_since_us;
	s64 active_heard_us; /* the first ACTIVE event that no reading has dealt with */

	/* Evidence for findings. */
	s64 failing_since_us;
	s64 hung_since_us;
	s64 awaiting_manager_since_us;
	s64 training_since_us;
	s64 last_attempt_us;
	s64 last_loss_us;
	u32 attempts; /* since the last ACTIVE */
	u32 losses_in_window;
	u32 losses_in_day;
	u32 unconfirmed_in_window;
	u32 flap_peak; /* the most in one window, since a window had none */
	u32 symbol_errors_in_hour;
	u32 link_faults_in_window;
	bool stuck_in_training;
	bool seen_active;
	bool awaiting_caps;
	bool fatal;
	bool left_unresponsive;
	bool pci_vanished;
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
	return status->policy.expected || status->policy.remembered || status->seen_active;
}

static inline bool linkmon_status_gone(const struct linkmon_status *status)
{
	return status->blind == LINKMON_BLIND_GONE;
}

static inline bool linkmon_status_active(const struct linkmon_status *status)
{
	return !status->blind && linkmon_state_active(status->state);
}

/* Its driver fills in nothing, as mana's did before Linux 6.10. That is no fault of the link. */
static inline bool linkmon_status_stateless(const struct linkmon_status *status)
{
	return status->id.layer == LINKMON_OTHER_LAYER && status->blind == LINKMON_BLIND_NONSENSE &&
	       !status->blind_code;
}

static inline const char *linkmon_status_state_word(const struct linkmon_status *status)
{
	return linkmon_state_name(status->blind ? LINKMON_NO_STATE : status->state);
}

static inline struct linkmon_rate linkmon_status_best(const struct linkmon_status *status)
{
	struct linkmon_rate remembered = {
		.mbps = status->policy.remembered_mbps,
		.kind = LINKMON_RATE_REMEMBERED,
	};

	return remembered.mbps > status->best_rate.mbps ? remembered : status->best_rate;
}

/* The total, if the open outage ends at @until_us. */
static inline s64 linkmon_status_downtime_until(const struct linkmon_status *status, s64 until_us)
{
	if (!status->outage_since_us || until_us < status->outage_since_us)
		return status->downtime_us;
	return status->downtime_us + until_us - status->outage_since_us;
}

/* An outage may yet be found to have ended at an event, and the total must never fall. */
static inline s64 linkmon_status_downtime_us(const struct linkmon_status *status)
{
	s64 until_us = status->active_heard_us ?: status->now.uptime_us;

	return linkmon_status_downtime_until(status, until_us);
}

/* Since when the adapter has not answered; zero if it has. */
static inline s64 linkmon_status_silent_since(const struct linkmon_status *status)
{
	return min_not_zero(status->failing_since_us, status->hung_since_us);
}

#endif
