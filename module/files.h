/* SPDX-License-Identifier: GPL-2.0 */
/* debugfs, and the ports' files in it. Each read formats a snapshot, and none reaches an adapter. */
#ifndef LINKMON_FILES_H
#define LINKMON_FILES_H

#include <linux/module.h>
#include <linux/seq_file.h>

#include "device.h"

#define SIZED_FOPS(open_function)                                              \
	{                                                                      \
		.owner = THIS_MODULE, .open = open_function, .read = seq_read, \
		.llseek = seq_lseek, .release = single_release,                \
	}

static inline void lend_buffer(struct seq_file *file, struct seq_buf *out)
{
	char *buffer;
	size_t size = seq_get_buf(file, &buffer);

	seq_buf_init(out, buffer, size);
}

static inline int return_buffer(struct seq_file *file, struct seq_buf *out, int error)
{
	seq_commit(file, seq_buf_has_overflowed(out) ? -1 : seq_buf_used(out));
	return error;
}

void linkmon_files_init(void);
void linkmon_files_add_beside(const char *name, const void *data,
			      const struct file_operations *fops);
void linkmon_files_exit(void);

void linkmon_files_add_device(struct linkmon_device *device);
void linkmon_files_rename_device(struct linkmon_device *device);
void linkmon_files_remove_device(struct linkmon_device *device);

#endif
