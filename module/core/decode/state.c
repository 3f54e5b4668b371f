// SPDX-License-Identifier: GPL-2.0
#include "core/decode/state.h"
#include "core/base/text.h"

static const char *const layer_names[] = {
	[LINKMON_INFINIBAND] = "InfiniBand",
	[LINKMON_OMNI_PATH] = "Omni-Path",
	[LINKMON_ETHERNET] = "Ethernet",
	[LINKMON_OTHER_LAYER] = "Unspecified",
};

static const char *const state_names[] = {
	[LINKMON_DOWN] = "DOWN",
	[LINKMON_INIT] = "INIT",
	[LINKMON_ARMED] = "ARMED",
	[LINKMON_ACTIVE] = "ACTIVE",
	[LINKMON_ACTIVE_DEFER] = "ACTIVE_DEFER",
};

/* Spelled as sysfs does, so that a script need only change its path. */
static const char *const phys_names[] = {
	[LINKMON_PHYS_SLEEP] = "Sleep",	      [LINKMON_PHYS_POLLING] = "Polling",
	[LINKMON_PHYS_DISABLED] = "Disabled", [LINKMON_PHYS_TRAINING] = "PortConfigurationTraining",
	[LINKMON_PHYS_LINK_UP] = "LinkUp",    [LINKMON_PHYS_RECOVERY] = "LinkErrorRecovery",
	[LINKMON_PHYS_TEST] = "Phy Test",     [LINKMON_PHYS_OPA_OFFLINE] = "Offline",
	[LINKMON_PHYS_OPA_TEST] = "Test",
};

static const char *known_phys(enum linkmon_layer layer, unsigned int phys)
{
	if (phys > LINKMON_PHYS_TEST && layer != LINKMON_OMNI_PATH)
		return NULL;
	return linkmon_lookup(phys_names, phys);
}

const char *linkmon_layer_name(enum linkmon_layer layer)
{
	return layer_names[layer];
}

const char *linkmon_state_name(unsigned int state)
{
	return linkmon_lookup(state_names, state) ?: "unknown";
}

const char *linkmon_phys_name(enum linkmon_layer layer, unsigned int phys)
{
	return known_phys(layer, phys) ?: "unknown";
}

/* The name where a value may hold no space. */
const char *linkmon_phys_word(enum linkmon_layer layer, unsigned int phys)
{
	return phys == LINKMON_PHYS_TEST ? "PhyTest" : linkmon_phys_name(layer, phys);
}

/* A code that we do not know denies nothing: some drivers leave the field at zero. */
bool linkmon_phys_denies_link(enum linkmon_layer layer, unsigned int phys)
{
	return known_phys(layer, phys) && phys != LINKMON_PHYS_LINK_UP &&
	       phys != LINKMON_PHYS_RECOVERY;
}
