// SPDX-License-Identifier: GPL-2.0
/*
 * The parameters. Their setters also run before init and after exit, so they
 * touch only static storage. The module's parameter lock serialises them.
 */
#include <linux/audit.h>
#include <linux/cred.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "core/base/text.h"
#include "event_file.h"
#include "orders.h"
#include "recall.h"
#include "registry.h"
#include "views.h"

struct number {
	u32 *value;
	u32 min;
	u32 max;
};

static struct linkmon_list typed_list;

static int set_number(const char *typed, const struct kernel_param *param)
{
	const struct number *number = param->arg;
	char text[32];
	u32 value;

	if (strscpy(text, typed, sizeof(text)) < 0 || kstrtou32(strim(text), 10, &value) ||
	    value < number->min || value > number->max) {
		pr_err("%s: \"%*pEhp\" is not a whole number from %u to %u\n", param->name,
		       (int)strlen(text), text, number->min, number->max);
		return -EINVAL;
	}
	linkmon_orders_set(number->value, &value, sizeof(value));
	return 0;
}

static int get_number(char *buffer, const struct kernel_param *param)
{
	const struct number *number = param->arg;

	return sysfs_emit(buffer, "%u\n", *number->value);
}

static const struct kernel_param_ops number_ops = { .set = set_number, .get = get_number };

static int set_phy(const char *typed, const struct kernel_param *param)
{
	bool on, off;

	if (kstrtobool(skip_spaces(typed), &on)) {
		pr_err("%s: it must be 0 or 1\n", param->name);
		return -EINVAL;
	}
	off = !on;
	linkmon_orders_set(&linkmon_config.settings.no_phy, &off, sizeof(off));
	return 0;
}

static int get_phy(char *buffer, const struct kernel_param *param)
{
	return sysfs_emit(buffer, "%d\n", !linkmon_config.settings.no_phy);
}

static const struct kernel_param_ops phy_ops = { .set = set_phy, .get = get_phy };

static int parse_list(const char *typed, const struct kernel_param *param)
{
	struct seq_buf why;
	char text[320];

	seq_buf_init(&why, text, sizeof(text));
	if (!linkmon_list_parse(&typed_list, typed, &why))
		return 0;
	pr_err("%s: %s\n", param->name, linkmon_text_finish(&why));
	return -EINVAL;
}

static int set_list(const char *typed, const struct kernel_param *param)
{
	int error = parse_list(typed, param);

	if (!error)
		linkmon_orders_set(param->arg, &typed_list, sizeof(typed_list));
	return error;
}

static int get_list(char *buffer, const struct kernel_param *param)
{
	const struct linkmon_list *list = param->arg;

	return sysfs_emit(buffer, "%s\n", list->text);
}

static const struct kernel_param_ops list_ops = { .set = set_list, .get = get_list };

/* Fails rather than return what could not be written back whole. */
static int get_view(char *buffer, const struct kernel_param *param, linkmon_view *view)
{
	struct seq_buf out;
	int error;

	seq_buf_init(&out, buffer, LINKMON_LIST_MAX + sizeof("\n"));
	error = view(&out);
	if (!error && seq_buf_has_overflowed(&out)) {
		pr_err_ratelimited(
			"%s: the ports in use do not fit in %d bytes; read memory in debugfs\n",
			param->name, LINKMON_LIST_MAX);
		error = -E2BIG;
	}
	return error ?: seq_buf_used(&out);
}

static int get_remember(char *buffer, const struct kernel_param *param)
{
	return get_view(buffer, param, linkmon_view_remember);
}

static const struct kernel_param_ops remember_ops = { .set = set_list, .get = get_remember };

static int get_memory(char *buffer, const struct kernel_param *param)
{
	return get_view(buffer, param, linkmon_view_memory);
}

static int set_memory(const char *typed, const struct kernel_param *param)
{
	int error = linkmon_recall_text(typed);

	linkmon_event_file_wake();
	return error;
}

static const struct kernel_param_ops memory_ops = { .set = set_memory, .get = get_memory };

/* Only root can write, so the login tells more: sudo leaves it as it was. */
static u32 writer_s_uid(void)
{
	kuid_t login = audit_get_loginuid(current);

	return from_kuid(&init_user_ns, uid_valid(login) ? login : current_uid());
}

static int name_no_match(int error, const struct kernel_param *param)
{
	if (error == -ENOENT)
		pr_err("%s: nothing matches \"%.100s\"\n", param->name, typed_list.text);
	return error;
}

static int act_on_list(const char *typed, const struct kernel_param *param,
		       int (*act)(const struct linkmon_list *list, u32 uid))
{
	return name_no_match(parse_list(typed, param) ?: act(&typed_list, writer_s_uid()), param);
}

static int set_ack(const char *typed, const struct kernel_param *param)
{
	return act_on_list(typed, param, linkmon_orders_ack);
}

static int set_forget(const char *typed, const struct kernel_param *param)
{
	int error = act_on_list(typed, param, linkmon_orders_forget);

	/* An entry that names no port goes without a record, and the service must save that too. */
	linkmon_event_file_wake();
	return error;
}

/* "SECONDS [LIST] [#REASON]". Returns NULL, or what is wrong with it. */
static const char *parse_maintenance(char **text, struct linkmon_maintenance *maintenance)
{
	char *reason = *text;
	u32 seconds;

	*text = skip_spaces(strsep(&reason, "#"));
	if (kstrtou32(strsep(text, LINKMON_SEPARATORS), 10, &seconds) ||
	    seconds > LINKMON_LONGEST_MAINTENANCE_S)
		return "it must begin with whole seconds, from 0 to 30 days";
	if (reason && strscpy(maintenance->reason, strim(reason), sizeof(maintenance->reason)) < 0)
		return "the reason is longer than 100 bytes";
	maintenance->uid = writer_s_uid();
	maintenance->since_us = linkmon_now().uptime_us;
	maintenance->until_us = seconds ? maintenance->since_us + LINKMON_SEC(seconds) : 0;
	return NULL;
}

static int set_maintenance(const char *typed, const struct kernel_param *param)
{
	char *copy = kstrdup(typed, GFP_KERNEL), *list = copy;
	struct linkmon_maintenance maintenance = {};
	const char *fault;
	int error;

	if (!copy)
		return -ENOMEM;
	fault = parse_maintenance(&list, &maintenance);
	if (fault)
		pr_err("%s: %s\n", param->name, fault);
	error = fault ? -EINVAL : parse_list(list ?: "", param);
	kfree(copy);
	error = error ?: linkmon_orders_maintain(&typed_list, &maintenance);
	linkmon_event_file_wake();
	return name_no_match(error, param);
}

static const struct kernel_param_ops maintenance_ops = { .set = set_maintenance };
static const struct kernel_param_ops ack_ops = { .set = set_ack };
static const struct kernel_param_ops forget_ops = { .set = set_forget };

module_param_cb(expect, &list_ops, &linkmon_config.expect, 0644);
MODULE_PARM_DESC(expect, "Ports that must be ACTIVE: a list of GLOB[/PORT][@GBPS][+COUNT]");

module_param_cb(remember, &remember_ops, &linkmon_config.remember, 0644);
MODULE_PARM_DESC(remember, "Ports in use and their best rates: read to save, write to restore");

module_param_cb(memory, &memory_ops, NULL, 0644);
MODULE_PARM_DESC(memory,
		 "All the evidence: read to save, and write its lines after a load to restore");
module_param_cb(maintenance, &maintenance_ops, NULL, 0200);
MODULE_PARM_DESC(maintenance, "Declares planned work: SECONDS [LIST] [#REASON]; 0 seconds ends it");
module_param_cb(ignore, &list_ops, &linkmon_config.ignore, 0644);
MODULE_PARM_DESC(ignore, "Ports that are never queried and never raise a finding");

module_param_cb(ack, &ack_ops, NULL, 0200);
MODULE_PARM_DESC(ack, "Clears the listed ports' recent drops, errors and fatal events");

module_param_cb(forget, &forget_ops, NULL, 0200);
MODULE_PARM_DESC(forget, "Forgets that the listed ports were in use, and their best rates");

module_param_cb(phy, &phy_ops, NULL, 0644);
MODULE_PARM_DESC(phy, "Whether adapters' registers and cables' modules are read (default 1)");

static struct number poll_ms = { &linkmon_config.settings.poll_ms, 100, 86400000 };
module_param_cb(poll_ms, &number_ops, &poll_ms, 0644);
MODULE_PARM_DESC(poll_ms, "Milliseconds between readings of a steady port (default 5000)");

static struct number flap_count = { &linkmon_config.settings.flap_count, 1, 1000000 };
module_param_cb(flap_count, &number_ops, &flap_count, 0644);
MODULE_PARM_DESC(flap_count, "Drops within flap_window_s that are flapping (default 3)");

static struct number flap_window_s = { &linkmon_config.settings.flap_window_s, 1, 604800 };
module_param_cb(flap_window_s, &number_ops, &flap_window_s, 0644);
MODULE_PARM_DESC(flap_window_s, "Seconds for which a drop or an error counts (default 600)");

static struct number grace_s = { &linkmon_config.settings.grace_s, 0, 604800 };
module_param_cb(grace_s, &number_ops, &grace_s, 0644);
MODULE_PARM_DESC(grace_s, "Seconds that links get to come up before it is critical (default 180)");

static struct number history_len = { &linkmon_history_len, 8, 65536 };
module_param_cb(history_len, &number_ops, &history_len, 0444);
MODULE_PARM_DESC(history_len, "Records kept for each port (default 1024)");

static struct number events_len = { &linkmon_events_len, 64, 1048576 };
module_param_cb(events_len, &number_ops, &events_len, 0444);
MODULE_PARM_DESC(events_len,
		 "Records kept in the events file, of all ports together (default 2048)");
