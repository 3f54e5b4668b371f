// SPDX-License-Identifier: GPL-2.0
/*
 * The parameters. Their setters also run before init and after exit, so they
 * touch only static storage. The module's parameter lock serialises them.
 */
#include <linux/audit.h>
#include <linux/cred.h>
#include <linux/module.h>
#include <linux/string.h>

#include "core/judge/remember.h"
#include "core/base/text.h"
#include "event_file.h"
#include "registry.h"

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
	linkmon_registry_set(number->value, &value, sizeof(value));
	return 0;
}

static int get_number(char *buffer, const struct kernel_param *param)
{
	const struct number *number = param->arg;

	return sysfs_emit(buffer, "%u\n", *number->value);
}

static const struct kernel_param_ops number_ops = { .set = set_number, .get = get_number };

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
		linkmon_registry_set(param->arg, &typed_list, sizeof(typed_list));
	return error;
}

static int get_list(char *buffer, const struct kernel_param *param)
{
	const struct linkmon_list *list = param->arg;

	return sysfs_emit(buffer, "%s\n", list->text);
}

static const struct kernel_param_ops list_ops = { .set = set_list, .get = get_list };

/* Fails rather than return what could not be written back whole. */
static int get_remember(char *buffer, const struct kernel_param *param)
{
	struct seq_buf out;
	int error;

	seq_buf_init(&out, buffer, LINKMON_LIST_MAX + sizeof("\n"));
	error = linkmon_registry_print(&out, linkmon_remember_print);
	if (!error && seq_buf_has_overflowed(&out)) {
		pr_err_ratelimited(
			"remember: the ports in use do not fit in %d bytes; read it in debugfs\n",
			LINKMON_LIST_MAX);
		error = -E2BIG;
	}
	return error ?: seq_buf_used(&out);
}

static const struct kernel_param_ops remember_ops = { .set = set_list, .get = get_remember };

static int set_remember_more(const char *typed, const struct kernel_param *param)
{
	int error = parse_list(typed, param) ?: linkmon_registry_remember_more(&typed_list);

	if (error == -E2BIG)
		pr_err("%s: the list would pass %d bytes\n", param->name, LINKMON_LIST_CAPACITY);
	return error;
}

static const struct kernel_param_ops remember_more_ops = { .set = set_remember_more };

/* Only root can write, so the login tells more: sudo leaves it as it was. */
static u32 writer_s_uid(void)
{
	kuid_t login = audit_get_loginuid(current);

	return from_kuid(&init_user_ns, uid_valid(login) ? login : current_uid());
}

static int act_on_list(const char *typed, const struct kernel_param *param,
		       int (*act)(const struct linkmon_list *list, u32 uid))
{
	int error = parse_list(typed, param) ?: act(&typed_list, writer_s_uid());

	if (error == -ENOENT)
		pr_err("%s: nothing matches \"%.100s\"\n", param->name, typed_list.text);
	return error;
}

static int set_ack(const char *typed, const struct kernel_param *param)
{
	return act_on_list(typed, param, linkmon_registry_ack);
}

static int set_forget(const char *typed, const struct kernel_param *param)
{
	int error = act_on_list(typed, param, linkmon_registry_forget);

	/* An entry that names no port goes without a record, and the service must save that too. */
	linkmon_event_file_wake();
	return error;
}

static const struct kernel_param_ops ack_ops = { .set = set_ack };
static const struct kernel_param_ops forget_ops = { .set = set_forget };

module_param_cb(expect, &list_ops, &linkmon_config.expect, 0644);
MODULE_PARM_DESC(expect, "Ports that must be ACTIVE: a list of GLOB[/PORT][@GBPS][+COUNT]");

module_param_cb(remember, &remember_ops, &linkmon_config.remember, 0644);
MODULE_PARM_DESC(remember, "Ports in use and their best rates: read to save, write to restore");

module_param_cb(remember_more, &remember_more_ops, NULL, 0200);
MODULE_PARM_DESC(remember_more, "Adds to remember, for memory that does not fit in one write");

module_param_cb(ignore, &list_ops, &linkmon_config.ignore, 0644);
MODULE_PARM_DESC(ignore, "Ports that are never queried and never raise a finding");

module_param_cb(ack, &ack_ops, NULL, 0200);
MODULE_PARM_DESC(ack, "Clears the listed ports' recent drops, errors and fatal events");

module_param_cb(forget, &forget_ops, NULL, 0200);
MODULE_PARM_DESC(forget, "Forgets that the listed ports were in use, and their best rates");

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
