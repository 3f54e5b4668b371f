/* SPDX-License-Identifier: GPL-2.0 */
/* What the journal has that the store has not yet taken in. */
#ifndef TOOL_JOURNAL_H
#define TOOL_JOURNAL_H

#include "past/loads.h"

int journal_read(struct loads *loads, struct text *bookmark);
int journal_keep_bookmark(const struct text *bookmark);

#endif
