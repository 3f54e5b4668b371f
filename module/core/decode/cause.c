// SPDX-License-Identifier: GPL-2.0
#include "core/decode/cause.h"
#include "core/decode/registers.h"

#define OTHER LINKMON_CLASS_UNKNOWN
#define SIGNAL LINKMON_CLASS_SIGNAL
#define CABLE LINKMON_CLASS_CABLE
#define THERMAL LINKMON_CLASS_THERMAL
#define COMMAND LINKMON_CLASS_COMMAND
#define PEER LINKMON_CLASS_PEER
#define FLOW LINKMON_CLASS_FLOW_CONTROL

/* These two say only that the peer saw trouble first. */
#define REMOTE_FAULT 20
#define PEER_RETRAINED 21

/* The first row that has a code counts, and the last has every code. */
static const struct linkmon_meaning reasons[] = {
	{ 2, 2, SIGNAL, "high bit error rate" },
	{ 3, 6, SIGNAL, "lost its lock on the signal" },
	{ 7, 9, SIGNAL, "too many coding errors" },
	{ 10, 10, SIGNAL, "retransmission timed out" },
	{ 11, 11, SIGNAL, "lost the heartbeat" },
	{ 12, 12, FLOW, "no credits for too long" },
	{ 13, 13, SIGNAL, "too many integrity errors" },
	{ 14, 14, FLOW, "receive buffer overrun" },
	{ 15, 19, COMMAND, "switched off by a command" },
	{ 20, 20, PEER, "the peer reported a fault" },
	{ 21, 21, PEER, "the peer began to train again" },
	{ 22, 22, COMMAND, "switched off by management" },
	{ 23, 23, CABLE, "cable unplugged" },
	{ 24, 24, CABLE, "module does not answer" },
	{ 25, 25, THERMAL, "module too hot" },
	{ 26, 27, CABLE, "module draws too much power" },
	{ 28, 30, SIGNAL, "retrained for its error rate" },
	{ 31, 31, FLOW, "retrained for lack of credits" },
	{ 32, 32, PEER, "the peer went to sleep" },
	{ 33, 34, PEER, "the peer's port was disabled" },
	{ 35, 35, PEER, "the peer is too hot" },
	{ 36, 36, PEER, "the peer forced the link down" },
	{ 37, 37, PEER, "the peer was reset" },
	{ 38, 38, COMMAND, "reset" },
	{ 39, 39, SIGNAL, "retrained for its retransmissions" },
	{ 40, 40, COMMAND, "forced down by the adapter" },
	{ 43, 43, SIGNAL, "too many recoveries" },
	{ 45, 45, SIGNAL, "lost too much bandwidth" },
	{ 46, 46, CABLE, "laser fault" },
	{ 47, 47, SIGNAL, "high symbol error rate" },
	{ 48, 48, COMMAND, "switched off by a command" },
	{ 49, 49, SIGNAL, "high bit error rate" },
	{ 52, 53, COMMAND, "switched off by a command" },
	{ 58, 58, SIGNAL, "lost too much bandwidth" },
	{ 59, 59, PEER, "the peer isolated the link" },
	{ 60, 60, CABLE, "module reset itself" },
	{ 0, U16_MAX, OTHER, "not known" },
};

static const struct linkmon_meaning statuses[] = {
	{ 0, 0, OTHER, "no fault" },
	{ 1, 1, COMMAND, "switched off by a command" },
	{ 2, 2, PEER, "no partner" },
	{ 3, 4, PEER, "negotiation is not answered", true },
	{ 5, 8, SIGNAL, "training failed", true },
	{ 9, 13, SIGNAL, "no lock on the signal", true },
	{ 14, 14, PEER, "the peer reports a fault", true },
	{ 15, 15, SIGNAL, "poor signal", true },
	{ 16, 16, CABLE, "the cable does not suit the port" },
	{ 17, 17, SIGNAL, "high bit error rate", true },
	{ 18, 19, OTHER, "internal error" },
	{ 20, 20, CABLE, "the cable does not suit the port" },
	{ 21, 21, COMMAND, "switched off by the subnet manager" },
	{ 22, 23, OTHER, "internal error" },
	{ 24, 32, CABLE, "the cable does not suit the port" },
	{ 34, 35, OTHER, "speed was lowered" },
	{ 36, 36, PEER, "no partner" },
	{ 38, 38, PEER, "no FEC mode in common", true },
	{ 39, 39, PEER, "no speed in common", true },
	{ 40, 40, PEER, "the peer speaks another protocol", true },
	{ 41, 41, CABLE, "the module cannot do this rate" },
	{ 42, 42, SIGNAL, "poor signal at this rate", true },
	{ 48, 49, SIGNAL, "poor signal", true },
	{ 50, 50, OTHER, "internal error" },
	{ 52, 52, SIGNAL, "poor signal", true },
	{ 55, 55, OTHER, "internal error" },
	{ 56, 56, SIGNAL, "the lanes' clocks differ", true },
	{ 57, 57, PEER, "no signal" },
	{ 60, 60, PEER, "no partner" },
	{ 62, 66, SIGNAL, "training failed", true },
	{ 68, 68, OTHER, "internal time-out" },
	{ 69, 69, PEER, "negotiation failed", true },
	{ 70, 70, SIGNAL, "high bit error rate", true },
	{ 128, 128, OTHER, "still diagnosing" },
	{ 1024, 1024, CABLE, "unplugged" },
	{ 1026, 1027, CABLE, "module cannot be read" },
	{ 1025, 1029, CABLE, "module not accepted" },
	{ 1030, 1030, THERMAL, "module too hot, and shut down" },
	{ 1031, 1031, CABLE, "cable shorted" },
	{ 1033, 1034, COMMAND, "module switched off" },
	{ 1036, 1036, CABLE, "module not accepted" },
	{ 1032, 1035, CABLE, "not enough power for the module" },
	{ 1040, 1040, CABLE, "not enough power for the module" },
	{ 1043, 1046, CABLE, "the module limits the speed" },
	{ 1042, 1048, CABLE, "module fault" },
	{ 1050, 1053, CABLE, "module failed to boot" },
	{ 1054, 1054, COMMAND, "module in low-power mode" },
	{ 1055, 1063, CABLE, "laser fault" },
	{ 0, U16_MAX, OTHER, "not known" },
};

static const struct linkmon_meaning *meaning_of(const struct linkmon_meaning *row, u16 code)
{
	while (code < row->first || code > row->last)
		row++;
	return row;
}

const struct linkmon_meaning *linkmon_cause_reason(unsigned int code)
{
	return meaning_of(reasons, min_t(unsigned int, code, U16_MAX));
}

const struct linkmon_meaning *linkmon_cause_status(unsigned int code)
{
	return meaning_of(statuses, min_t(unsigned int, code, U16_MAX));
}

struct linkmon_cause linkmon_cause_decode(const u8 *last_down)
{
	u8 blame = last_down[0x0b] & 0xf;

	return (struct linkmon_cause){
		.local = last_down[0x0f],
		.remote = last_down[0x13],
		.blame = blame <= LINKMON_BLAME_REMOTE ? blame : LINKMON_BLAME_NOBODY,
	};
}

u16 linkmon_cause_decode_status(const u8 *page)
{
	return linkmon_register_number(page + 0x0e, 2);
}

/* A port that is switched off looks like a lost signal from the other end, so the peer's word counts. */
enum linkmon_class linkmon_cause_class(const struct linkmon_cause *cause)
{
	enum linkmon_class local = linkmon_cause_reason(cause->local)->class;
	enum linkmon_class remote = linkmon_cause_reason(cause->remote)->class;
	enum linkmon_class status = linkmon_cause_status(cause->status)->class;

	if (status == THERMAL)
		return THERMAL;
	if (local == COMMAND || local == CABLE || local == THERMAL)
		return local;
	if (remote == COMMAND)
		return PEER;
	if (remote == CABLE || remote == THERMAL || (status == CABLE && !remote))
		return remote ?: status;
	/* What the peer blames on its own peer is this end's. */
	if (remote != OTHER && remote != PEER &&
	    (!local || cause->local == REMOTE_FAULT || cause->local == PEER_RETRAINED))
		return remote;
	return local;
}

static const struct {
	const char *name;
	const char *remedy;
} classes[LINKMON_CLASSES] = {
	[OTHER] = { "unknown" },
	[SIGNAL] = { "signal", "clean or replace the cable" },
	[CABLE] = { "cable", "reseat the cable, or replace it" },
	[THERMAL] = { "thermal", "check the cooling" },
	[COMMAND] = { "command", "find out who switched the port off or reset it" },
	[PEER] = { "peer", "check the switch port and its log" },
	[FLOW] = { "flow_control", "look for congestion, or a host that has stopped receiving" },
};

const char *linkmon_class_name(enum linkmon_class class)
{
	return classes[class].name;
}

/* NULL if the class points nowhere. */
const char *linkmon_class_remedy(enum linkmon_class class)
{
	return classes[class].remedy;
}
