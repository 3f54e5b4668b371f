/* SPDX-License-Identifier: GPL-2.0 */
/* The parameters' values, and what they say about one port. */
#ifndef LINKMON_MODEL_CONFIG_H
#define LINKMON_MODEL_CONFIG_H

#include "core/base/match.h"
#include "core/model/status.h"

struct linkmon_config {
	struct linkmon_settings settings;
	struct linkmon_maintenance maintenance; /* of the whole host */
	struct linkmon_list expect;
	struct linkmon_list remember;
	struct linkmon_list ignore;
};

struct linkmon_policy linkmon_config_policy(const struct linkmon_config *config,
					    const struct linkmon_identity *id);

#endif
