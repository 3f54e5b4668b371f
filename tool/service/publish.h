/* SPDX-License-Identifier: GPL-2.0 */
/* Copies of the module's files: for node_exporter, and for users who are not root. */
#ifndef TOOL_PUBLISH_H
#define TOOL_PUBLISH_H

#include "base/system.h"

void publish(bool stopping);
void publish_claim_service(void);
void publish_store_is_complete(bool complete);

#endif
