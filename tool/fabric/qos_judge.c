// SPDX-License-Identifier: GPL-2.0
#include "fabric/qos_judge.h"

/* Less pause than this is ordinary. Frames count where a driver keeps no durations. */
#define NOTABLE_PAUSE_SHARE 0.01
#define NOTABLE_PAUSE_FRAMES_A_SECOND 100

double qos_gbps(const struct traffic *moved, s64 bytes)
{
	return bytes * 8 / 1000.0 / moved->at_us;
}

/* Of the time of all the port's wires. */
double qos_pause_share(const struct traffic *moved, int priority, int direction)
{
	return min((double)moved->pause_us[priority][direction] / moved->at_us /
			   max(moved->wires, 1),
		   1);
}

static double pause_frames_a_second(const struct traffic *moved, int priority, int direction)
{
	return (double)moved->pause_frames[priority][direction] * USEC_PER_SEC / moved->at_us;
}

char *qos_rdma_text(const struct traffic *moved)
{
	if (moved->unit == RDMA_BYTES)
		return printed("%.3g Gb/s", qos_gbps(moved, moved->rdma));
	return moved->unit ? printed("%lld packets", moved->rdma) : printed("no counters");
}

/* NULL if there was none. */
char *qos_pause_text(const struct traffic *moved, int priority, int direction)
{
	char *kind __freed = priority == ALL_PRIORITIES ?
				     printed("global pause") :
				     printed("PFC pause on priority %d", priority);
	const char *sender = direction == RECEIVED ? "the switch" : "this host";

	if (moved->pause_us[priority][direction])
		return printed("%s from %s took %.2g%% of the link's time", kind, sender,
			       min(100 * qos_pause_share(moved, priority, direction), 99));
	if (moved->pause_frames[priority][direction])
		return printed("%s from %s came %.0f times a second", kind, sender,
			       pause_frames_a_second(moved, priority, direction));
	return NULL;
}

/* One or more if it is worth a word. */
double qos_pause_weight(const struct traffic *moved, int priority, int direction)
{
	if (moved->pause_us[priority][direction])
		return qos_pause_share(moved, priority, direction) / NOTABLE_PAUSE_SHARE;
	return pause_frames_a_second(moved, priority, direction) / NOTABLE_PAUSE_FRAMES_A_SECOND;
}

static char *pause_conclusion(const struct traffic *moved, int priority)
{
	int direction = qos_pause_weight(moved, priority, SENT) >
			qos_pause_weight(moved, priority, RECEIVED);
	char *what __freed = qos_pause_text(moved, priority, direction);

	if (qos_pause_weight(moved, priority, direction) < 1)
		return NULL;
	return printed("%s. %s", what,
		       direction == RECEIVED ?
			       "Look for congestion beyond the switch port" :
			       "It cannot take in what arrives: check PCIe and NUMA placement");
}

static bool is_lossless(const struct gid *gid, u8 pfc)
{
	for (unsigned int i = 0; i < gid->rule_count; i++)
		if (gid->rules[i].to < PRIORITIES && pfc & BIT(gid->rules[i].to))
			return true;
	return false;
}

static char *way_to_pfc(const struct priorities *priorities)
{
	const struct gid *gids = priorities->gids;
	const char *cause = priorities->gid_count && !gids->index && !gids->tagged ?
				    "GID 0 is on the untagged interface" :
				    "the port trusts PCP";

	for (int dscp = 0; dscp < ARRAY_SIZE(priorities->priorities_of_dscp); dscp++)
		if (priorities->priorities_of_dscp[dscp] & priorities->pfc)
			return printed("the port trusts DSCP. Give RDMA traffic class %d (DSCP %d)",
				       dscp * 4, dscp);
	if (priorities->trusts_dscp)
		return printed("the port trusts DSCP, and maps none to that. Add one with dcb app");
	for (unsigned int i = 0; i < priorities->gid_count; i++)
		if (is_lossless(&gids[i], priorities->pfc))
			return printed("%s. Use GID index %u, on %s", cause, gids[i].index,
				       gids[i].netdev);
	return printed("%s. No VLAN with a GID has an egress map to that priority; add one", cause);
}

static char *pfc_conclusion(const struct traffic *moved, const struct priorities *priorities,
			    int busiest)
{
	char *pause __freed = pause_conclusion(moved, busiest), *way __freed = NULL;
	struct text lossless __cleared = {};

	if (!priorities->pfc_known)
		return printed("; the driver does not tell its PFC settings");
	if (!priorities->pfc)
		return printed(
			"; PFC is off on every priority. If this fabric is lossless, turn it on with dcb pfc");
	if (priorities->pfc & BIT(busiest))
		return printed(", which has PFC%s%s", pause ? "; " : "", pause ?: "");
	for (int i = 0; i < PRIORITIES; i++)
		if (priorities->pfc & BIT(i))
			text_printf(&lossless, "%s%d", lossless.length ? "," : "", i);
	way = way_to_pfc(priorities);
	return printed("; PFC is on %s; %s", lossless.bytes, way);
}

char *qos_conclusion(const struct traffic *moved, const struct priorities *priorities)
{
	char *global = pause_conclusion(moved, ALL_PRIORITIES);
	char *rdma __freed = qos_rdma_text(moved), *pfc __freed = NULL;
	int busiest = 0;
	s64 total = 0;

	/* It stops every priority, so no choice of one helps. */
	if (global)
		return global;
	for (int i = 0; i < PRIORITIES; i++) {
		total += moved->bytes[i];
		busiest = moved->bytes[i] > moved->bytes[busiest] ? i : busiest;
	}
	if (moved->unit && !moved->rdma)
		return printed(
			"RDMA moved nothing, so there is nothing to judge. Run this again under load");
	if (!moved->has_priorities)
		return printed("this driver has no per-priority counters that we know");
	/* Some TCP chatter is always counted, so "none" is under a hundredth. */
	if (moved->unit && (!total || (moved->unit == RDMA_BYTES && total < moved->rdma / 100)))
		return printed(
			"RDMA moved %s and no priority counter did: they do not see RDMA traffic. Check the priority on the switch",
			rdma);
	if (!total)
		return printed("nothing moved. Run this again under load");
	pfc = pfc_conclusion(moved, priorities, busiest);
	return printed("traffic is on priority %d%s", busiest, pfc);
}
