/* SPDX-License-Identifier: GPL-2.0 */
/* A file in /sys/module/ib_linkmon to sleep on with poll(). Holding it open blocks no unloading. */
#ifndef LINKMON_SIGNAL_FILE_H
#define LINKMON_SIGNAL_FILE_H

#include <linux/module.h>
#include <linux/sysfs.h>

struct linkmon_signal_file {
	struct module_attribute attribute;
	struct kernfs_node *node;
};

static inline int linkmon_signal_file_add(struct linkmon_signal_file *file)
{
	struct kobject *module = &THIS_MODULE->mkobj.kobj;
	int error = sysfs_create_file(module, &file->attribute.attr);

	if (!error)
		file->node = sysfs_get_dirent(module->sd, file->attribute.attr.name);
	return error;
}

/* Does not sleep. */
static inline void linkmon_signal_file_wake(struct linkmon_signal_file *file)
{
	sysfs_notify_dirent(file->node);
}

/* sysfs would let a poller sleep for ever. Woken, it reads ENODEV. */
static inline void linkmon_signal_file_remove(struct linkmon_signal_file *file)
{
	sysfs_remove_file(&THIS_MODULE->mkobj.kobj, &file->attribute.attr);
	linkmon_signal_file_wake(file);
	sysfs_put(file->node);
}

#endif
