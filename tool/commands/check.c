// SPDX-License-Identifier: GPL-2.0
#include "base/json.h"
#include "commands/commands.h"
#include "core/judge/findings.h"

#define NOT_LOADED "UNKNOWN the ib_linkmon module is not loaded; run: systemctl start ib-linkmon\n"

static int verdict_of(const char *health)
{
	int verdict = LINKMON_VERDICT_OK;

	while (verdict < LINKMON_VERDICT_UNKNOWN &&
	       !str_has_prefix(health, linkmon_verdict_name(verdict)))
		verdict++;
	return verdict;
}

/* A module that failed to build must not drain a fleet. */
static int run_gate(void)
{
	char *verdict __freed = first_line_of(MODULE_DIR "/health");

	if (!verdict) {
		puts("ib_linkmon is not loaded, so the RDMA links were not checked");
		return 0;
	}
	printf("ib_linkmon: %s\n", verdict);
	return verdict_of(verdict) == LINKMON_VERDICT_CRITICAL ? LINKMON_VERDICT_CRITICAL : 0;
}

/* Changes @health. Its findings read "SEVERITY PORT CODE: TEXT". */
void health_add_to_json(struct json_object *report, char *health)
{
	struct json_object *findings;
	char *line;

	json_add_text(report, "health", linkmon_verdict_name(verdict_of(health)));
	json_add_text(report, "summary", strsep(&health, "\n"));
	findings = json_add_array(report, "findings");
	while ((line = strsep(&health, "\n")) && *line) {
		struct json_object *finding = json_append_object(findings);

		json_add_text(finding, "severity", strsep(&line, " "));
		json_add_text(finding, "port", strsep(&line, " "));
		json_add_text(finding, "code", strsep(&line, ":"));
		json_add_text(finding, "text", line ? line + strspn(line, " ") : NULL);
	}
}

int run_check(void)
{
	char *health __freed = options.gate ? NULL : module_verdict() ?: printed(NOT_LOADED);
	struct json_object *report;
	int verdict;

	if (options.gate)
		return run_gate();
	verdict = verdict_of(health);
	if (options.json) {
		report = json_report();
		health_add_to_json(report, health);
		json_print(report);
	} else {
		fputs(health, stdout);
	}
	return verdict;
}
