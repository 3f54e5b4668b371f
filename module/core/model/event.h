/* SPDX-License-Identifier: GPL-2.0 */
/* Every kind of record. */
#ifndef LINKMON_MODEL_EVENT_H
#define LINKMON_MODEL_EVENT_H

/*
 * A row has the event, its word, its level in the kernel log, and the printer of its keys in
 * format/record.c. The printer "numbers" shows a record's numbers[] under the names that follow.
 */
#define LINKMON_EACH_EVENT(ROW)                              \
	ROW(ADDED, "added", INFO, state_and_rate)            \
	ROW(REMOVED, "removed", NOTICE, numbers)             \
	ROW(RENAMED, "renamed", INFO, old_name)              \
	ROW(IGNORED, "ignored", NOTICE, numbers)             \
	ROW(NO_NETDEV, "no_netdev", NOTICE, numbers)         \
	ROW(DOWN, "down", WARNING, drop)                     \
	ROW(PHYS, "phys", DEBUG, phys)                       \
	ROW(LINK_UP, "link_up", INFO, rates)                 \
	ROW(ARMED, "armed", INFO, numbers)                   \
	ROW(ACTIVE, "active", INFO, lids)                    \
	ROW(RATE, "rate", NOTICE, rates)                     \
	ROW(LID, "lid", INFO, lids)                          \
	ROW(SM, "sm", INFO, lids)                            \
	ROW(PKEY, "pkey", INFO, pkey)                        \
	ROW(GID, "gid", INFO, gid)                           \
	ROW(MTU, "mtu", INFO, numbers, "mtu", "was")         \
	ROW(REASON, "reason", NOTICE, reason)                \
	ROW(CABLE, "cable", INFO, cable)                     \
	ROW(SIGNAL, "signal", INFO, signal)                  \
	ROW(BOND, "bond", NOTICE, members)                   \
	ROW(FATAL, "fatal", ERR, numbers)                    \
	ROW(RESET, "reset", WARNING, numbers)                \
	ROW(ERRORS, "errors", NOTICE, errors)                \
	ROW(HEALTH, "health", INFO, health)                  \
	ROW(ACK, "ack", NOTICE, user)                        \
	ROW(FORGET, "forget", NOTICE, user)                  \
	ROW(MAINTENANCE, "maintenance", NOTICE, maintenance) \
	ROW(CLOCK, "clock", NOTICE, numbers, "step_ms")      \
	ROW(SKIPPED, "skipped", NOTICE, numbers, "records")

#define LINKMON_EVENT_ENUM(NAME, ...) LINKMON_EV_##NAME,
enum linkmon_event {
	LINKMON_EACH_EVENT(LINKMON_EVENT_ENUM) LINKMON_EVENTS
};

#endif
