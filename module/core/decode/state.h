/* SPDX-License-Identifier: GPL-2.0 */
/* Link layers and port states, with the InfiniBand specification's codes. */
#ifndef LINKMON_DECODE_STATE_H
#define LINKMON_DECODE_STATE_H

#include "core/base/kernel.h"

enum linkmon_layer {
	LINKMON_INFINIBAND,
	LINKMON_OMNI_PATH,
	LINKMON_ETHERNET,
	LINKMON_OTHER_LAYER,
};

enum linkmon_state {
	LINKMON_NO_STATE,
	LINKMON_DOWN,
	LINKMON_INIT,
	LINKMON_ARMED,
	LINKMON_ACTIVE,
	LINKMON_ACTIVE_DEFER,
};

enum linkmon_phys {
	LINKMON_PHYS_SLEEP = 1,
	LINKMON_PHYS_POLLING,
	LINKMON_PHYS_DISABLED,
	LINKMON_PHYS_TRAINING,
	LINKMON_PHYS_LINK_UP,
	LINKMON_PHYS_RECOVERY,
	LINKMON_PHYS_TEST,
	LINKMON_PHYS_OPA_OFFLINE = 9,
	LINKMON_PHYS_OPA_TEST = 11,
};

static inline bool linkmon_state_valid(unsigned int state)
{
	return state >= LINKMON_DOWN && state <= LINKMON_ACTIVE_DEFER;
}

/* ACTIVE_DEFER is ACTIVE riding out an error: no fall, and no rise when it ends. */
static inline u8 linkmon_state_rank(u8 state)
{
	return state == LINKMON_ACTIVE_DEFER ? LINKMON_ACTIVE : state;
}

static inline bool linkmon_state_active(u8 state)
{
	return linkmon_state_rank(state) == LINKMON_ACTIVE;
}

static inline bool linkmon_state_awaits_manager(u8 state)
{
	return state == LINKMON_INIT || state == LINKMON_ARMED;
}

const char *linkmon_layer_name(enum linkmon_layer layer);
const char *linkmon_state_name(unsigned int state);
const char *linkmon_phys_name(enum linkmon_layer layer, unsigned int phys);
const char *linkmon_phys_word(enum linkmon_layer layer, unsigned int phys);
bool linkmon_phys_denies_link(enum linkmon_layer layer, unsigned int phys);

#endif
