// SPDX-License-Identifier: GPL-2.0
#include "core/format/host_text.h"
#include "core/judge/remember.h"
#include "event_file.h"
#include "files.h"
#include "host_files.h"
#include "registry.h"

static const struct host_file {
	const char *name;
	linkmon_host_printer *print;
	size_t bytes_a_port; /* a generous guess */
} host_files[] = {
	{ "summary", NULL, 100 }, /* needs no copy of the whole host */
	{ "health", linkmon_verdict_print_health, 64 },
	{ "status", linkmon_statuses_print, 1100 },
	{ "remember", linkmon_remember_print, 24 },
	{ "metrics", linkmon_metrics_print, 2400 },
};

static int host_show(struct seq_file *file, void *unused)
{
	const struct host_file *which = file->private;
	struct seq_buf out;
	int error = 0;

	lend_buffer(file, &out);
	if (which->print)
		error = linkmon_registry_print(&out, which->print);
	else
		linkmon_registry_print_summary(&out);
	return return_buffer(file, &out, error);
}

static int host_open(struct inode *inode, struct file *file)
{
	const struct host_file *which = inode->i_private;

	return single_open_size(file, host_show, inode->i_private,
				PAGE_SIZE + which->bytes_a_port * linkmon_registry_port_count());
}

static const struct file_operations host_fops = SIZED_FOPS(host_open);

void linkmon_host_files_add(void)
{
	const struct host_file *file;

	for (file = host_files; file < host_files + ARRAY_SIZE(host_files); file++)
		linkmon_files_add_beside(file->name, file, &host_fops);
	linkmon_files_add_beside("events", NULL, &linkmon_event_file_fops);
}
