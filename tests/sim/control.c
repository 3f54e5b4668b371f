// SPDX-License-Identifier: GPL-2.0
/*
 * Takes commands in debugfs's ib_sim/control, one a write:
 *
 *   add ID [kind=K] [ports=N] [name=TEXT] [guid=N] [pci=ADDRESS] [subfunction] [switch]
 *          [WORD...]
 *   del ID
 *   ID[/PORT] WORD...      see ../script.h, link.c and mad.c; without PORT, every port
 *   nic NAME WORD...       see nic.c
 *   pcie ADDRESS LINK LINK see pci.c
 *
 * Words run from left to right. Besides their own, all take sleep_ms=N, and "mark",
 * which adds the uptime to ib_sim/marks. ib_sim/calls counts ib_linkmon's calls.
 */
#include <linux/debugfs.h>
#include <linux/module.h>

#include "sim.h"

static struct dentry *dir;
static s64 marks_us[64];
static atomic_t mark_count;

/* ib_core queries ports too, once for each event. */
bool sim_caller_is_linkmon(void)
{
	static work_func_t ours, theirs;
	struct work_struct *work = current_work();
	char symbol[96];

	if (!work || work->func == theirs)
		return false;
	if (work->func == ours)
		return true;

	snprintf(symbol, sizeof(symbol), "%ps", work->func);
	if (strstr(symbol, "[ib_linkmon]"))
		ours = work->func;
	else
		theirs = work->func;
	return work->func == ours;
}

static int run_words(char *words, struct sim_device *sim, u32 port, struct net_device *netdev)
{
	struct script_word word;
	int error = 0;

	while (!error && script_next(&words, &word)) {
		if (script_is(&word, "mark"))
			marks_us[(atomic_inc_return(&mark_count) - 1) % ARRAY_SIZE(marks_us)] =
				ktime_to_us(ktime_get_boottime());
		else if (sim)
			error = sim_device_word(sim, port, &word);
		else
			error = sim_nic_word(netdev, &word);
	}
	return error;
}

static int run_on_nic(const char *name, char *words)
{
	struct net_device *netdev = dev_get_by_name(&init_net, name);
	int error;

	if (!netdev)
		return -ENODEV;
	error = run_words(words, NULL, 0, netdev);
	dev_put(netdev);
	return error;
}

static int run_on_device(char *target, char *words, bool delete)
{
	struct sim_device *sim = sim_device_get(strsep(&target, "/"));
	u32 port = 0;
	int error;

	if (!sim)
		return -ENODEV;
	if (target && (kstrtou32(target, 10, &port) || port > sim->ibdev.phys_port_cnt))
		error = -ERANGE;
	else
		error = delete ? sim_device_del(sim) : run_words(words, sim, port, NULL);
	sim_device_put(sim);
	return error;
}

static int run(char *line)
{
	char *first = strsep(&line, " "), *second;

	if (!line)
		return -EINVAL;
	if (!strcmp(first, "del"))
		return run_on_device(line, NULL, true);
	if (strcmp(first, "add") && strcmp(first, "nic") && strcmp(first, "pcie"))
		return run_on_device(first, line, false);

	second = strsep(&line, " ");
	if (!strcmp(first, "pcie"))
		return sim_pci_forge(second, line);
	return strcmp(first, "add") ? run_on_nic(second, line) : sim_device_add(second, line);
}

static ssize_t control_write(struct file *file, const char __user *from, size_t size, loff_t *at)
{
	return script_write(from, size, run);
}

static const struct file_operations control_fops = { .owner = THIS_MODULE, .write = control_write };

static int calls_show(struct seq_file *file, void *unused)
{
	sim_device_print_calls(file);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(calls);

/* In milliseconds. Reading clears them. */
static int marks_show(struct seq_file *file, void *unused)
{
	int i, count = min_t(int, atomic_xchg(&mark_count, 0), ARRAY_SIZE(marks_us));

	for (i = 0; i < count; i++)
		seq_printf(file, "%lld\n", div_s64(marks_us[i], USEC_PER_MSEC));
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(marks);

/* Devices for a guest that has no debugfs, or must have them before its first process. */
static char *boot;
module_param(boot, charp, 0);
MODULE_PARM_DESC(boot, "Commands to run at load: semicolons between them, commas for spaces");

static void sim_exit(void)
{
	debugfs_remove_recursive(dir);
	sim_device_exit();
	sim_nic_exit();
	sim_pci_exit();
	sim_log_exit();
}

static int __init sim_init(void)
{
	char *commands = boot, *line;
	int error = sim_nic_init();

	if (error)
		return error;
	error = sim_device_init();
	if (error) {
		sim_nic_exit();
		return error;
	}

	dir = debugfs_create_dir(KBUILD_MODNAME, NULL);
	debugfs_create_file("control", 0200, dir, NULL, &control_fops);
	debugfs_create_file("calls", 0444, dir, NULL, &calls_fops);
	debugfs_create_file("marks", 0444, dir, NULL, &marks_fops);

	error = sim_log_init();
	while (!error && (line = strsep(&commands, ";"))) {
		strreplace(line, ',', ' ');
		error = run(line);
	}
	if (error)
		sim_exit();
	return error;
}

module_init(sim_init);
module_exit(sim_exit);

MODULE_DESCRIPTION("Simulated RDMA adapter for ib_linkmon's tests");
MODULE_LICENSE("GPL");
