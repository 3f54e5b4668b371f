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
#include "core/model/maintenance.h"
#include "core/model/phy.h"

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
	s64 loaded_us; /* when the host's own grace began; zero if it gets none */
	bool no_phy; /* no register and no module is read */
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
	bool stall_counted;
};

/* Since the device last came to us. */
struct linkmon_attachment {
	struct linkmon_caps caps;
	struct linkmon_adapter adapter;
	bool caps_answered; /* or refused */
	bool surveyed; /* every question has been asked once */
	bool has_pkey;
	u16 pkey; /* at index 0 */
};

/* Since its driver registered it. A move between namespaces, or a load of ours, does not end that. */
struct linkmon_registration {
	bool fatal;
	bool left_unresponsive;
	bool was_enabled; /* its interface has been seen set up */
};

/* Why a device is gone. From HANDED_OVER on, the cause is innocent. */
enum linkmon_absence {
	LINKMON_UNEXPLAINED,
	LINKMON_LEFT_THE_BUS,
	LINKMON_HANDED_OVER, /* another driver, such as vfio, has its PCI function */
	LINKMON_BONDED, /* another port stands for its bond */
	LINKMON_REPLACED,
};

/* What only a look at the whole host can tell about a port. */
struct linkmon_relations {
	s64 together_us; /* the loss that it shared with this many other ports: */
	u32 together_with;
	u8 absence;
	bool replaces_another;
};

/* The time that a link gets to come up, after something that is no fault of its own. */
struct linkmon_grace {
	s64 first_us; /* of several spells that ran into each other */
	s64 since_us;
	bool came_up;
	bool met_its_rate; /* that expect names */
};

/* Since recording began. */
struct linkmon_past {
	struct linkmon_time recording_since;
	struct linkmon_time last_drop;
	struct linkmon_rate last_rate;
	struct linkmon_rate best_rate;
	struct linkmon_rate best_bond_rate; /* while the port stands for a whole bond */
	struct linkmon_standing standing;
	u64 drops;
	u64 losses;
	u64 member_drops;
	u64 resets;
	s64 reading_us; /* when the last good reading began */
	s64 set_down_us; /* when someone set its interface down, if that was its last state */
	s64 downtime_us; /* of outages that are over */
	s64 outage_since_us;
	s64 outage_until_us; /* if an event says that it is over, and no reading has yet */
	u16 best_bond_size;
	bool seen_active;
	bool seen_present; /* and not only recalled from memory */
	bool changed_layer; /* so the remember parameter no longer describes it */
	bool recalled;
};

/* What is counted by age: the name in memory, and the seconds that it counts, or 0 for flap_window_s. */
#define LINKMON_EACH_WINDOW(ROW)                    \
	ROW(LOSSES, "losses", 0)                    \
	ROW(LOSSES_IN_DAY, "losses_in_day", 86400)  \
	ROW(UNCONFIRMED, "unconfirmed", 0)          \
	ROW(SYMBOL_ERRORS, "symbol_errors", 3600)   \
	ROW(RECEIVE_ERRORS, "receive_errors", 3600) \
	ROW(LINK_FAULTS, "link_faults", 0)          \
	ROW(RESETS, "resets", 86400)                \
	ROW(STALLS, "stalls", 0)

#define LINKMON_WINDOW_ENUM(NAME, ...) LINKMON_##NAME,

enum linkmon_window_kind {
	LINKMON_EACH_WINDOW(LINKMON_WINDOW_ENUM) LINKMON_WINDOWS
};

/* Since the last "ack", but for high_ber_us. */
struct linkmon_recent {
	u32 count[LINKMON_WINDOWS];
	u32 flap_peak; /* the most losses in one window, since a window had none */
	s64 last_loss_us;
	s64 last_reset_us;
	s64 high_ber_us; /* about when its error rate was last past a limit */
	bool warned_of_last_loss; /* its error rate was past a limit when it fell */
	bool cable_is_newer; /* than everything that is counted here */
	struct linkmon_cause cause; /* of the last drop, if that is known */
	s64 unstuck_us; /* when the last of these was cleared: */
	u16 stuck_counters; /* those that errors on a steady link have filled */
	char last_member[IFNAMSIZ]; /* of a bond, if the last loss was only that member's */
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
	struct linkmon_registration registration;
	struct linkmon_relations relations;
	struct linkmon_grace grace;
	struct linkmon_maintenance maintenance;
	struct linkmon_recent recent;
	struct linkmon_past past;
	struct linkmon_counters counters;
	struct linkmon_phy phy;
	struct linkmon_phy_totals phy_totals;
	struct linkmon_netdev_view netdev; /* as last seen, so that a gone port still names it */
};

static inline s64 linkmon_settings_window_us(const struct linkmon_settings *settings)
{
	return LINKMON_SEC(settings->flap_window_s);
}

static inline bool linkmon_status_had_a_bad_signal(const struct linkmon_status *status)
{
	return linkmon_recent(status->recent.high_ber_us,
			      linkmon_settings_window_us(&status->policy.settings),
			      status->now.uptime_us);
}

/* For what changes slowly, or is dear to ask: a minute by default. */
static inline s64 linkmon_settings_slow_poll_us(const struct linkmon_settings *settings)
{
	return 12 * LINKMON_MS(settings->poll_ms);
}

static inline bool linkmon_settings_in_grace(const struct linkmon_settings *settings, s64 now_us)
{
	return linkmon_recent(settings->loaded_us, LINKMON_SEC(settings->grace_s), now_us);
}

/* Whether it has been working, in this load or before, and nobody has set it down. */
static inline bool linkmon_status_in_use(const struct linkmon_status *status)
{
	return (status->policy.remembered || status->past.seen_active) && !status->past.set_down_us;
}

static inline bool linkmon_status_wanted(const struct linkmon_status *status)
{
	return status->policy.expected || linkmon_status_in_use(status);
}

static inline bool linkmon_status_failed(const struct linkmon_status *status)
{
	return status->registration.fatal || status->registration.left_unresponsive;
}

static inline bool linkmon_status_excused(const struct linkmon_status *status)
{
	return status->relations.absence >= LINKMON_HANDED_OVER;
}

/* Grace never softens what was already critical. */
static inline bool linkmon_status_in_grace(const struct linkmon_status *status)
{
	return status->past.standing.severity < LINKMON_CRITICAL &&
	       !linkmon_status_failed(status) &&
	       linkmon_recent(status->grace.since_us, LINKMON_SEC(status->policy.settings.grace_s),
			      status->now.uptime_us);
}

static inline bool linkmon_status_coming_up(const struct linkmon_status *status)
{
	return linkmon_status_in_grace(status) && !status->grace.came_up;
}

static inline bool linkmon_status_in_maintenance(const struct linkmon_status *status)
{
	return linkmon_maintenance_holds(&status->maintenance, status->now.uptime_us);
}

static inline s64 linkmon_status_utc_of(const struct linkmon_status *status, s64 uptime_us)
{
	return status->now.utc_us - status->now.uptime_us + uptime_us;
}

/* The module was last read before the link came up, when it was dark. */
static inline bool linkmon_status_light_is_outdated(const struct linkmon_status *s)
{
	return s->link.state > LINKMON_DOWN && !s->phy.module_had_link;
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

static inline struct linkmon_rate linkmon_rate_better(struct linkmon_rate seen, u32 remembered_mbps)
{
	struct linkmon_rate remembered = { .mbps = remembered_mbps,
					   .kind = LINKMON_RATE_REMEMBERED };

	return remembered_mbps > seen.mbps ? remembered : seen;
}

/* A bond's rate is no measure for its member, nor the reverse. */
static inline struct linkmon_rate linkmon_status_best(const struct linkmon_status *status)
{
	if (status->netdev.whole_bond)
		return status->past.best_bond_rate;
	return linkmon_rate_better(status->past.best_rate, status->policy.remembered_mbps);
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
