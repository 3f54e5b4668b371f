// SPDX-License-Identifier: GPL-2.0
/*
 * Takes commands in debugfs's connectx/control, one a write:
 *
 *   add ID [kind=K] [WORD...]   the next free slot of the bus 000c:00
 *   ID WORD...                  see link.c and phy.c, and:
 *
 *   hang[=REQUEST]     leave commands unanswered until hang=0; see requests[]
 *   refuse[=REQUEST]   answer them with an error until refuse=0
 *   event=fatal        crash, and ask for a reset through the health buffer
 *   unplug, plug       answer all ones, as a card that fell off the bus does; come back
 *   resetting=1|0      block configuration space, as the PCI core does during a reset
 *   offend=HOW         write, clear or latched: see referee.c
 *   zero               clear the counts in connectx/calls
 */
#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/seq_file.h>

#include "connectx.h"

#define SYNDROME_FIRMWARE_ERROR 8

static const char *const kind_names[] = {
	[CX_IB] = "ib",	      [CX_IB_OLD] = "old_ib",
	[CX_IB_VF] = "ib_vf", [CX_IB_PLANES] = "multiplane",
	[CX_ETH] = "roce",    [CX_ETH_VF] = "roce_vf",
};

static const struct {
	const char *name;
	u32 request;
} requests[] = {
	{ "ppcnt", CX_REGISTER(MLX5_REG_PPCNT) },
	{ "ptys", CX_REGISTER(MLX5_REG_PTYS) },
	{ "pddr", CX_REGISTER(CX_REG_PDDR) },
	{ "pcam", CX_REGISTER(MLX5_REG_PCAM) },
	{ "port_info", CX_REQUEST(MLX5_CMD_OP_MAD_IFC, 0x15) },
	{ "init_hca", CX_REQUEST(MLX5_CMD_OP_INIT_HCA, 0) },
};

static u32 request_named(const struct script_word *word)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(requests); i++)
		if (!strcmp(word->text, requests[i].name))
			return requests[i].request;
	return word->value;
}

/* Returns whether @word was one for the firmware. */
static bool firmware_word(struct cx_adapter *cx, const struct script_word *word)
{
	bool known = true;

	mutex_lock(&cx->lock);
	if (script_is(word, "hang")) {
		cx->hang = request_named(word);
	} else if (script_is(word, "refuse")) {
		cx->refuse = request_named(word);
	} else if (script_is(word, "event") && !strcmp(word->text, "fatal")) {
		cx_queues_forget(cx);
		cx->bar->health.synd = SYNDROME_FIRMWARE_ERROR;
		((u8 *)&cx->bar->health.hw_id)[4] = 0x80; /* rfr, which kernels name differently */
	} else if (script_is(word, "unplug")) {
		cx_queues_forget(cx);
		WRITE_ONCE(cx->plugged, false);
		memset(cx->bar, 0xff, sizeof(*cx->bar));
	} else if (script_is(word, "plug")) {
		cx_queues_power_on(cx);
		WRITE_ONCE(cx->plugged, true);
	} else if (script_is(word, "zero")) {
		xa_destroy(&cx->tally);
		atomic_set(&cx->outside_reads, 0);
		cx->link_status_reads = 0;
	} else {
		known = false;
	}
	mutex_unlock(&cx->lock);
	return known;
}

static int block_config_space(struct cx_adapter *cx, bool block)
{
	struct pci_dev *function = cx_bus_get_function(cx);

	if (!function)
		return -ENODEV;
	if (block)
		pci_cfg_access_lock(function);
	else
		pci_cfg_access_unlock(function);
	pci_dev_put(function);
	return 0;
}

static int run_words(struct cx_adapter *cx, char *words)
{
	struct script_word word;
	int error = 0;

	while (!error && script_next(&words, &word)) {
		if (script_is(&word, "offend"))
			error = cx_referee_offend(cx, word.text);
		else if (script_is(&word, "resetting"))
			error = block_config_space(cx, word.value);
		else if (!firmware_word(cx, &word))
			error = cx_link_word(cx, &word);
		cx_wake();
	}
	return error;
}

static struct cx_adapter *find(const char *id)
{
	struct cx_adapter *cx;

	cx_for_each_adapter(cx)
		if (!strcmp(cx->id, id))
			return cx;
	return NULL;
}

static int add(char *words)
{
	const char *id = strsep(&words, " ");
	struct cx_adapter *cx = find("");
	int kind = CX_IB, error;

	if (words && str_has_prefix(words, "kind="))
		kind = match_string(kind_names, ARRAY_SIZE(kind_names),
				    strsep(&words, " ") + strlen("kind="));
	if (kind < 0 || !cx || find(id))
		return -EINVAL;

	cx->kind = kind;
	cx_link_init(cx);
	error = run_words(cx, words);
	if (error)
		return error;
	strscpy(cx->id, id, sizeof(cx->id));
	cx_bus_insert(cx);
	return 0;
}

static int run(char *line)
{
	const char *first = strsep(&line, " ");

	if (!line)
		return -EINVAL;
	if (!strcmp(first, "add"))
		return add(line);
	return find(first) ? run_words(find(first), line) : -ENODEV;
}

static ssize_t control_write(struct file *file, const char __user *from, size_t size, loff_t *at)
{
	return script_write(from, size, run);
}

static const struct file_operations control_fops = { .owner = THIS_MODULE, .write = control_write };

static void print_calls(struct seq_file *file, struct cx_adapter *cx)
{
	unsigned long request, commands = 0;
	void *times;
	int i;

	mutex_lock(&cx->lock);
	xa_for_each(&cx->tally, request, times)
		commands += xa_to_value(times);
	seq_printf(file, "%s/1 commands=%lu", cx->id, commands);
	for (i = 0; i < ARRAY_SIZE(requests); i++)
		seq_printf(file, " %s=%lu", requests[i].name,
			   xa_to_value(xa_load(&cx->tally, requests[i].request)));
	seq_printf(file, " outside_reads=%u link_status_reads=%u\n",
		   atomic_read(&cx->outside_reads), cx->link_status_reads);
	mutex_unlock(&cx->lock);
}

static int calls_show(struct seq_file *file, void *unused)
{
	struct cx_adapter *cx;

	cx_for_each_adapter(cx)
		if (cx->id[0])
			print_calls(file, cx);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(calls);

void cx_control_init(struct dentry *dir)
{
	debugfs_create_file("control", 0200, dir, NULL, &control_fops);
	debugfs_create_file("calls", 0444, dir, NULL, &calls_fops);
}
