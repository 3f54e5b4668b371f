// SPDX-License-Identifier: GPL-2.0
#include "core/model/config.h"

struct linkmon_policy linkmon_config_policy(const struct linkmon_config *config,
					    const struct linkmon_identity *id)
{
	struct linkmon_policy policy = {
		.settings = config->settings,
		.ignored = linkmon_list_matches(&config->ignore, id),
	};
	struct linkmon_entry entry;

	linkmon_list_for_each(&entry, &config->expect) {
		if (!entry.count && linkmon_entry_matches(&entry, id)) {
			policy.expected = true;
			policy.expected_mbps = max(policy.expected_mbps, entry.mbps);
		}
	}
	linkmon_list_for_each(&entry, &config->remember) {
		if (!entry.count && linkmon_entry_matches(&entry, id)) {
			policy.remembered = true;
			policy.remembered_mbps = max(policy.remembered_mbps, entry.mbps);
		}
	}
	return policy;
}
