/* SPDX-License-Identifier: GPL-2.0 */
/* The phy files, of a port and of the host. */
#ifndef LINKMON_FORMAT_PHY_TEXT_H
#define LINKMON_FORMAT_PHY_TEXT_H

#include "core/model/host.h"

void linkmon_print_phy(struct seq_buf *out, const struct linkmon_status *status);
void linkmon_phys_print(struct seq_buf *out, const struct linkmon_host *host);

#endif
