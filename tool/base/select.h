/* SPDX-License-Identifier: GPL-2.0 */
/* Which ports the command line names. */
#ifndef TOOL_SELECT_H
#define TOOL_SELECT_H

#include "base/module.h"

void select_add(const char *typed);
bool select_any(void);
const char *select_word(size_t index);
const char *select_fault(const char *word);
bool select_word_matches(size_t index, const struct port *port);

bool select_port(const struct port *port);
bool select_name(const char *name);
void select_refuse_unmatched(void);
struct ports select_ports(void);

#endif
