/* SPDX-License-Identifier: GPL-2.0 */
/* The parameters' values, and what they say about one port. */
#ifndef LINKMON_CORE_CONFIG_H
#define LINKMON_CORE_CONFIG_H

#include "match.h"
#include "status.h"

struct linkmon_config {
	struct linkmon_settings settings;
	struct linkmon_list expect;
	struct linkmon_list remember;
	struct linkmon_list ignore;
};

struct linkmon_policy linkmon_config_policy(const struct linkmon_config *config,
					    const struct linkmon_identity *id);

#endif
