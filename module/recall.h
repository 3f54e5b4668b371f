/* SPDX-License-Identifier: GPL-2.0 */
/* Takes back the memory of an earlier load. */
#ifndef LINKMON_RECALL_H
#define LINKMON_RECALL_H

#include <linux/types.h>

int linkmon_recall_text(const char *text);
void linkmon_recall_set_open(bool open);

#endif
