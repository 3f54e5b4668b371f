// SPDX-License-Identifier: GPL-2.0
/* ack and forget. The module matches the list, and records who asked. */
#include "base/select.h"
#include "commands/commands.h"

static bool clear_word(const char *parameter, size_t index)
{
	const char *word = select_word(index), *fault = select_fault(word);
	bool any = false;

	if (!fault && !module_set(parameter, word))
		return true;

	/* The module knows no netdevs' names, and no NAME:N. */
	if (!access(DEBUGFS_DIR "/status", R_OK))
		for_each_port(port, module_ports())
			if (select_word_matches(index, port))
				any |= !module_set(parameter, port->name);
	if (!any && fault)
		note("%s: %s", parameter, fault);
	else if (!any)
		note("%s: nothing matches \"%s\"", parameter, word);
	return any;
}

static int clear(const char *parameter)
{
	char *verdict __freed = NULL;
	int code = 0;

	if (!select_any())
		misuse("%s which ports? '*' is all of them", parameter);
	module_need_loaded();

	/* One word a write, so that a mistyped one cannot hide behind one that matches. */
	for (size_t i = 0; select_word(i); i++)
		if (!clear_word(parameter, i))
			code = EXIT_MISUSE;
	if (code)
		note("'ib-linkmon status' lists the ports, and '*', in quotes, is all of them");

	verdict = first_line_of(MODULE_DIR "/health");
	if (verdict && (str_has_prefix(verdict, "WARNING") || str_has_prefix(verdict, "CRITICAL")))
		note("still %s", verdict);
	return code;
}

int run_ack(void)
{
	return clear("ack");
}

int run_forget(void)
{
	return clear("forget");
}
