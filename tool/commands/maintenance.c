// SPDX-License-Identifier: GPL-2.0
#include "base/select.h"
#include "commands/commands.h"
#include "core/base/match.h"
#include "core/model/maintenance.h"

static int show(void)
{
	bool any = false;

	for_each_port(port, module_ports()) {
		if (!port_has(port, "maintenance_until", "none")) {
			printf("%s until %s\n", port->name, port_value(port, "maintenance_until"));
			any = true;
		}
	}
	if (!any)
		puts("no maintenance is declared");
	return 0;
}

static s64 seconds_of(const char *typed)
{
	const char *fault;
	s64 us;

	if (!strncasecmp(typed, "off", 3) && !typed[3 + strspn(typed + 3, LINKMON_SEPARATORS)])
		return 0;
	fault = duration_parse(&us, typed);
	if (fault)
		misuse("%s", fault);
	if (us < LINKMON_SEC(1) || us > LINKMON_SEC(LINKMON_LONGEST_MAINTENANCE_S))
		misuse("maintenance lasts from 1s to 30d, not '%s'; 'maintenance off' ends it",
		       typed);
	return linkmon_to_s(us);
}

static void declare(s64 seconds, const char *port)
{
	char *order __freed = printed("%lld %s #%s", seconds, port, options.reason ?: "");

	module_set("maintenance", order);
}

int run_maintenance(void)
{
	struct ports ports = {};
	s64 seconds;

	if (!options.word && !options.reason)
		return show();
	if (!options.word)
		misuse("maintenance for how long? Try 2h, or off");
	seconds = seconds_of(options.word);
	if (strlen(options.reason ?: "") >= LINKMON_REASON_SIZE)
		misuse("the reason has %zu bytes, and the limit is %d", strlen(options.reason),
		       LINKMON_REASON_SIZE - 1);
	/* All are looked up first, so that a mistyped one changes nothing. */
	if (select_any())
		ports = select_ports();
	select_refuse_unmatched();

	if (!select_any())
		declare(seconds, "");
	for_each_port(port, &ports)
		declare(seconds, port->name);
	if (seconds)
		printf("until %s, drops of %s are planned\n",
		       time_to_second(now().utc_us + LINKMON_SEC(seconds)).text,
		       !ports.count	? "this host" :
		       ports.count == 1 ? ports.each->name :
					  "those ports");
	else
		puts("drops count again");
	free(ports.each);
	return 0;
}
