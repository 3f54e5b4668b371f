// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>
#include <linux/seq_file.h>

#include "compat.h"
#include "core/metrics.h"
#include "core/port_text.h"
#include "core/summary.h"
#include "core/verdict.h"
#include "debugfs.h"
#include "port.h"
#include "registry.h"

/* Any other mode bit, an ioctl or mmap, and lockdown would refuse the open. */
#define FILE_MODE 0444

/* Generous guesses: seq_file formats everything again for each doubling of its buffer. */
#define BYTES_A_RECORD 160

static struct dentry *root_dir, *devices_dir;

static const struct host_file {
	const char *name;
	linkmon_host_printer *print;
	size_t bytes_a_port;
} host_files[] = {
	{ "summary", linkmon_summary_print, 100 },
	{ "health", linkmon_verdict_print_health, 64 },
	{ "metrics", linkmon_metrics_print, 2400 },
};

static void lend_buffer(struct seq_file *file, struct seq_buf *out)
{
	char *buffer;
	size_t size = seq_get_buf(file, &buffer);

	seq_buf_init(out, buffer, size);
}

static int return_buffer(struct seq_file *file, struct seq_buf *out, int error)
{
	seq_commit(file, seq_buf_has_overflowed(out) ? -1 : seq_buf_used(out));
	return error;
}

static int host_show(struct seq_file *file, void *unused)
{
	const struct host_file *which = file->private;
	struct seq_buf out;

	lend_buffer(file, &out);
	return return_buffer(file, &out, linkmon_registry_print(&out, which->print));
}

static int host_open(struct inode *inode, struct file *file)
{
	const struct host_file *which = inode->i_private;

	return single_open_size(file, host_show, inode->i_private,
				PAGE_SIZE + which->bytes_a_port * linkmon_registry_port_count());
}

static int show_status_with(struct seq_file *file,
			    void (*print)(struct seq_buf *, const struct linkmon_status *))
{
	struct linkmon_status status;
	struct seq_buf out;

	linkmon_port_snapshot(file->private, &status, linkmon_now());
	lend_buffer(file, &out);
	print(&out, &status);
	return return_buffer(file, &out, 0);
}

#define DEFINE_STATUS_FILE(name)                                     \
	static int name##_show(struct seq_file *file, void *unused)  \
	{                                                            \
		return show_status_with(file, linkmon_print_##name); \
	}                                                            \
	DEFINE_SHOW_ATTRIBUTE(name)

DEFINE_STATUS_FILE(state);
DEFINE_STATUS_FILE(phys_state);
DEFINE_STATUS_FILE(rate);
DEFINE_STATUS_FILE(status);
DEFINE_STATUS_FILE(counters);
DEFINE_STATUS_FILE(health);

static int negotiations_show(struct seq_file *file, void *unused)
{
	struct seq_buf out;

	lend_buffer(file, &out);
	return return_buffer(file, &out, linkmon_port_print_negotiations(&out, file->private));
}
DEFINE_SHOW_ATTRIBUTE(negotiations);

static int history_show(struct seq_file *file, void *unused)
{
	struct seq_buf out;

	lend_buffer(file, &out);
	return return_buffer(file, &out, linkmon_port_print_history(&out, file->private));
}

static int history_open(struct inode *inode, struct file *file)
{
	struct linkmon_port *port = inode->i_private;
	/* Only a guess at the size. */
	size_t records = data_race(port->tracker.history.length);

	return single_open_size(file, history_show, port, (records + 8) * BYTES_A_RECORD);
}

#define SIZED_FOPS(open_function)                                              \
	{                                                                      \
		.owner = THIS_MODULE, .open = open_function, .read = seq_read, \
		.llseek = seq_lseek, .release = single_release,                \
	}

static const struct file_operations host_fops = SIZED_FOPS(host_open);
static const struct file_operations history_fops = SIZED_FOPS(history_open);

static const struct port_file {
	const char *name;
	const struct file_operations *fops;
} port_files[] = {
	{ "state", &state_fops },	{ "phys_state", &phys_state_fops },
	{ "rate", &rate_fops },		{ "status", &status_fops },
	{ "history", &history_fops },	{ "negotiations", &negotiations_fops },
	{ "counters", &counters_fops }, { "health", &health_fops },
};

/* Leaves device->dir other than NULL, if only an error that debugfs knows to pass over. */
void linkmon_debugfs_add_device(struct linkmon_device *device)
{
	struct dentry *ports_dir, *port_dir;
	const struct port_file *file;
	struct linkmon_port *port;
	char number[12];
	u32 i;

	device->dir = debugfs_create_dir(device->origin.id.device, devices_dir);
	ports_dir = debugfs_create_dir("ports", device->dir);
	linkmon_device_for_each_port(port, i, device) {
		snprintf(number, sizeof(number), "%u", port->number);
		port_dir = debugfs_create_dir(number, ports_dir);
		for (file = port_files; file < port_files + ARRAY_SIZE(port_files); file++)
			debugfs_create_file(file->name, FILE_MODE, port_dir, port, file->fops);
	}
}

void linkmon_debugfs_rename_device(struct linkmon_device *device)
{
	debugfs_change_name(device->dir, "%s", device->origin.id.device);
}

/* Waits for the device's readers. */
void linkmon_debugfs_remove_device(struct linkmon_device *device)
{
	debugfs_remove_recursive(device->dir);
}

void linkmon_debugfs_init(void)
{
	root_dir = debugfs_create_dir(KBUILD_MODNAME, NULL);
	devices_dir = debugfs_create_dir("devices", root_dir);
	if (IS_ERR(devices_dir))
		pr_notice(
			"debugfs is unavailable (error %ld): see /sys/module/%s/health and this log\n",
			PTR_ERR(devices_dir), KBUILD_MODNAME);
}

void linkmon_debugfs_publish_host(void)
{
	const struct host_file *file;

	for (file = host_files; file < host_files + ARRAY_SIZE(host_files); file++)
		debugfs_create_file(file->name, FILE_MODE, root_dir, (void *)file, &host_fops);
}

/* The devices' directories are gone by now. */
void linkmon_debugfs_exit(void)
{
	debugfs_remove_recursive(root_dir);
}
