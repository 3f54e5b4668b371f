/* SPDX-License-Identifier: GPL-2.0 */
/* The events file: every record, in order of writing, for readers that follow it. */
#ifndef LINKMON_EVENT_FILE_H
#define LINKMON_EVENT_FILE_H

#include <linux/fs.h>

#include "core/model/stream.h"

extern unsigned int linkmon_events_len;
extern const struct file_operations linkmon_event_file_fops;

int linkmon_event_file_init(struct linkmon_time now);
void linkmon_event_file_stop(void);
void linkmon_event_file_wake(void);
void linkmon_event_file_exit(void);
void linkmon_event_file_write(const struct linkmon_identity *id, u64 seq,
			      const struct linkmon_record *record, const union linkmon_note *note);

#endif
