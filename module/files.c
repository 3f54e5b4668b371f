// SPDX-License-Identifier: GPL-2.0
#include "core/format/phy_text.h"
#include "core/format/port_text.h"
#include "files.h"
#include "hw/compat.h"

/* Any other mode bit, an ioctl or mmap, and lockdown would refuse the open. */
#define FILE_MODE 0444

/* A generous guess: seq_file formats everything again for each doubling of its buffer. */
#define BYTES_A_RECORD 160

static struct dentry *root_dir, *devices_dir;

static int show_status_with(struct seq_file *file,
			    void (*print)(struct seq_buf *, const struct linkmon_status *))
{
	struct linkmon_status *status = kmalloc(sizeof(*status), GFP_KERNEL);
	struct seq_buf out;

	if (!status)
		return -ENOMEM;
	linkmon_port_snapshot(file->private, status, linkmon_now());
	lend_buffer(file, &out);
	print(&out, status);
	kfree(status);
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
DEFINE_STATUS_FILE(phy);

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
	size_t records = data_race(port->tracker.writer.history.length);

	return single_open_size(file, history_show, port, (records + 8) * BYTES_A_RECORD);
}

static const struct file_operations history_fops = SIZED_FOPS(history_open);

static const struct port_file {
	const char *name;
	const struct file_operations *fops;
} port_files[] = {
	{ "state", &state_fops },	{ "phys_state", &phys_state_fops },
	{ "rate", &rate_fops },		{ "status", &status_fops },
	{ "history", &history_fops },	{ "negotiations", &negotiations_fops },
	{ "counters", &counters_fops }, { "health", &health_fops },
	{ "phy", &phy_fops },
};

/* Leaves device->dir other than NULL, if only an error that debugfs knows to pass over. */
void linkmon_files_add_device(struct linkmon_device *device)
{
	struct dentry *ports_dir, *port_dir;
	const struct port_file *file;
	struct linkmon_port *port;
	char number[12];
	u32 i;

	device->dir = debugfs_create_dir(device->id.device, devices_dir);
	ports_dir = debugfs_create_dir("ports", device->dir);
	linkmon_device_for_each_port(port, i, device) {
		snprintf(number, sizeof(number), "%u", port->hw.number);
		port_dir = debugfs_create_dir(number, ports_dir);
		for (file = port_files; file < port_files + ARRAY_SIZE(port_files); file++)
			debugfs_create_file(file->name, FILE_MODE, port_dir, port, file->fops);
	}
}

void linkmon_files_rename_device(struct linkmon_device *device)
{
	debugfs_change_name(device->dir, "%s", device->id.device);
}

/* Waits for the device's readers. */
void linkmon_files_remove_device(struct linkmon_device *device)
{
	debugfs_remove_recursive(device->dir);
}

void linkmon_files_init(void)
{
	root_dir = debugfs_create_dir(KBUILD_MODNAME, NULL);
	devices_dir = debugfs_create_dir("devices", root_dir);
	if (IS_ERR(devices_dir))
		pr_notice(
			"debugfs is unavailable (error %ld): see /sys/module/%s/health and this log\n",
			PTR_ERR(devices_dir), KBUILD_MODNAME);
}

void linkmon_files_add_beside(const char *name, const void *data,
			      const struct file_operations *fops)
{
	debugfs_create_file(name, FILE_MODE, root_dir, (void *)data, fops);
}

/* The devices' directories are gone by now. */
void linkmon_files_exit(void)
{
	debugfs_remove_recursive(root_dir);
}
