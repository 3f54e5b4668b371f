/* SPDX-License-Identifier: GPL-2.0 */
/* The files. Each read formats a snapshot, and none reaches an adapter. */
#ifndef LINKMON_DEBUGFS_H
#define LINKMON_DEBUGFS_H

struct linkmon_device;

void linkmon_debugfs_init(void);
void linkmon_debugfs_publish_host(void);
void linkmon_debugfs_exit(void);

void linkmon_debugfs_add_device(struct linkmon_device *device);
void linkmon_debugfs_rename_device(struct linkmon_device *device);
void linkmon_debugfs_remove_device(struct linkmon_device *device);

#endif
