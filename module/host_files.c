// SPDX-License-Identifier: GPL-2.0
#include "event_file.h"
#include "files.h"
#include "host_files.h"
#include "registry.h"
#include "views.h"

static const struct host_file {
	const char *name;
	linkmon_view *view;
	size_t bytes_a_port; /* a generous guess */
} host_files[] = {
	{ "summary", linkmon_view_summary, 100 }, { "health", linkmon_view_health, 64 },
	{ "status", linkmon_view_status, 1400 },  { "phy", linkmon_view_phy, 100 },
	{ "memory", linkmon_view_memory, 300 },	  { "metrics", linkmon_view_metrics, 2500 },
};

static int host_show(struct seq_file *file, void *unused)
{
	const struct host_file *which = file->private;
	struct seq_buf out;

	lend_buffer(file, &out);
	return return_buffer(file, &out, which->view(&out));
}

static int host_open(struct inode *inode, struct file *file)
{
	const struct host_file *which = inode->i_private;

	return single_open_size(file, host_show, inode->i_private,
				PAGE_SIZE + which->bytes_a_port *
						    READ_ONCE(linkmon_registry.port_count));
}

static const struct file_operations host_fops = SIZED_FOPS(host_open);

void linkmon_host_files_add(void)
{
	const struct host_file *file;

	for (file = host_files; file < host_files + ARRAY_SIZE(host_files); file++)
		linkmon_files_add_beside(file->name, file, &host_fops);
	linkmon_files_add_beside("events", NULL, &linkmon_event_file_fops);
}
