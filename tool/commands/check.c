// SPDX-License-Identifier: GPL-2.0
#include "base/json.h"
#include "commands/commands.h"
#include "core/base/match.h"
#include "core/judge/findings.h"
#include "past/burn_in.h"

#define NOT_LOADED "UNKNOWN the ib_linkmon module is not loaded; run: systemctl start ib-linkmon\n"

static int verdict_of(const char *health)
{
	int verdict = LINKMON_VERDICT_OK;

	while (verdict < LINKMON_VERDICT_UNKNOWN &&
	       !str_has_prefix(health, linkmon_verdict_name(verdict)))
		verdict++;
	return verdict;
}

/* Changes @health. */
void health_add_to_json(struct json_object *report, char *health)
{
	struct json_object *findings;

	json_add_text(report, "health", linkmon_verdict_name(verdict_of(health)));
	json_add_text(report, "summary", strsep(&health, "\n"));
	findings = json_add_array(report, "findings");
	for (struct finding finding; finding_next(&health, &finding);) {
		struct json_object *object = json_append_object(findings);

		json_add_text(object, "severity", finding.severity);
		json_add_text(object, "port", finding.subject);
		json_add_text(object, "code", finding.code);
		json_add_text(object, "text", finding.text);
	}
}

/* A bit for each finding in a list. Unknown ones are refused if it was @typed. */
static u32 findings_in(const char *list, bool typed)
{
	u32 findings = 0;

	while (*(list += strspn(list, LINKMON_SEPARATORS))) {
		int length = strcspn(list, LINKMON_SEPARATORS);
		enum linkmon_finding finding = linkmon_finding_called(list, length);
		struct text known __cleared = {};

		if (finding < LINKMON_FINDINGS) {
			findings |= BIT(finding);
		} else if (typed) {
			for (int i = 0; i < LINKMON_FINDINGS; i++)
				text_printf(&known, " %s", linkmon_finding_code(i));
			misuse("no finding is called '%.*s'; there are:%s", length, list,
			       known.bytes);
		}
		list += length;
	}
	if (typed && !findings)
		misuse("--fail-on needs the code of a finding, such as degraded");
	return findings;
}

/* Gives @health a new verdict and its cause, and keeps the rest of its first line. */
static void overrule(char **health, int verdict, const char *cause, const char *more_findings)
{
	char *old __freed = *health;
	int length = strcspn(old, "\n");

	*health = printed("%s %s; now: %.*s\n%s%s", linkmon_verdict_name(verdict), cause, length,
			  old, more_findings, old + length + !!old[length]);
}

static void fail_on(char **health, u32 fatal)
{
	char *present __freed = fatal ? first_line_of(MODULE_DIR "/findings") : NULL;
	u32 found = fatal & findings_in(present ?: "", false);
	char *cause __freed = NULL;

	if (!found || verdict_of(*health) == LINKMON_VERDICT_CRITICAL)
		return;
	cause = printed("by --fail-on %s", linkmon_finding_code(__ffs(found)));
	overrule(health, LINKMON_VERDICT_CRITICAL, cause, "");
}

/* Returns whether the interval was clean. */
static bool burn_in(char **health, struct interval interval)
{
	struct text findings __cleared = {};
	char *cause __freed = NULL;
	int verdict, present = verdict_of(*health);
	struct past past;

	past_read(&past, interval);
	verdict = burn_in_judge(&past, &findings);
	loads_clear(&past.loads);
	cause = printed("%s since %s",
			verdict == LINKMON_VERDICT_OK	    ? "nothing went wrong" :
			verdict == LINKMON_VERDICT_CRITICAL ? "something went wrong" :
							      "not all was recorded",
			time_to_second(interval.since_us).text);
	overrule(health,
		 verdict == LINKMON_VERDICT_OK || present == LINKMON_VERDICT_CRITICAL ? present :
											verdict,
		 cause, findings.bytes ?: "");
	return verdict == LINKMON_VERDICT_OK;
}

int run_check(void)
{
	u32 fatal = options.fail_on ? findings_in(options.fail_on, true) : 0;
	struct interval interval = options_interval();
	char *health __freed = options.gate ? module_verdict_line() : module_verdict();
	struct json_object *report;
	bool clean = true;
	int verdict;

	/* A module that failed to build must not drain a fleet. */
	if (!health && options.gate && !options.since) {
		puts("ib_linkmon is not loaded, so the RDMA links were not checked");
		return 0;
	}
	health = health ?: printed(NOT_LOADED);
	fail_on(&health, fatal);
	/* Whatever keeps the past from being read, it is not known to be clean. */
	failure_code = LINKMON_VERDICT_UNKNOWN;
	if (options.since)
		clean = burn_in(&health, interval);
	verdict = verdict_of(health);

	if (options.gate) {
		printf("ib_linkmon: %.*s\n", (int)strcspn(health, "\n"), health);
		return verdict == LINKMON_VERDICT_CRITICAL || !clean ? LINKMON_VERDICT_CRITICAL : 0;
	}
	if (options.json) {
		report = json_report();
		health_add_to_json(report, health);
		json_print(report);
	} else {
		fputs(health, stdout);
	}
	return verdict;
}
