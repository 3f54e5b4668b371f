// SPDX-License-Identifier: GPL-2.0
#include "core/judge/findings.h"
#include "past/burn_in.h"

/* These only tell of a record, which is judged by itself, and may lie before the interval. */
#define AFTERMATH (BIT(LINKMON_DROPPED) | BIT(LINKMON_FLAPPING) | BIT(LINKMON_DEVICE_RESET))

struct offence {
	char *port;
	enum linkmon_finding finding;
	s64 first_us;
	u64 count;
};

struct judge {
	s64 since_us;
	const struct load *load;
	struct offence *offences;
	size_t count;
	bool lost_records;
};

static void add(struct judge *judge, const char *port, enum linkmon_finding finding, s64 us,
		u64 count)
{
	struct offence *offence = judge->offences;

	while (offence != judge->offences + judge->count &&
	       (offence->finding != finding || strcmp(offence->port, port)))
		offence++;
	if (offence == judge->offences + judge->count) {
		offence = APPEND(judge->offences, judge->count);
		*offence =
			(struct offence){ printed("%s", port), finding, max(us, judge->since_us) };
	}
	offence->count += count;
}

static void add_findings(struct judge *judge, const char *port, u32 findings, s64 us)
{
	/* The host's records repeat the ports' findings. */
	if (!strcmp(port, "-"))
		findings &= BIT(LINKMON_MISSING) | BIT(LINKMON_UNMONITORED);
	for (int i = 0; i < LINKMON_FINDINGS; i++)
		if (findings & ~AFTERMATH & BIT(i))
			add(judge, port, i, us, 0);
}

static void hear(void *context, const struct line *line, const struct standing *before,
		 struct standing *after)
{
	struct judge *judge = context;
	s64 us = load_time(judge->load, line->at);

	if (us < judge->since_us)
		return;
	/* Errors raise their finding for an hour, and may have stopped before the interval. */
	add_findings(judge, line->port,
		     before->findings &
			     ~(line->event == LINKMON_EV_ERRORS ? 0 : BIT(LINKMON_LINK_ERRORS)),
		     load_time(judge->load, before->last));
	add_findings(judge, line->port, after->findings & ~before->findings, us);
	if (line_is_a_loss(line))
		add(judge, line->port, LINKMON_DROPPED, us, line_number(line, "count", 1));
	if (line->event == LINKMON_EV_RESET && !line_find(line, "cause"))
		add(judge, line->port, LINKMON_DEVICE_RESET, us, 1);
	judge->lost_records |= line->event == LINKMON_EV_SKIPPED;
}

/* Adds a line, as health has them, for each thing that was wrong. */
enum linkmon_verdict burn_in_judge(const struct past *past, struct text *findings)
{
	struct judge judge = { past->interval.since_us };
	s64 gap_us = past_first_gap(past);

	for_each_load(load, &past->loads) {
		struct story story = {};

		judge.load = load;
		past_tell(past, load, &story, &(struct listener){ hear, &judge });
		story_clear(&story);
	}
	for (const struct offence *offence = judge.offences;
	     offence != judge.offences + judge.count; offence++) {
		text_printf(findings, "critical %s %s: ", offence->port,
			    linkmon_finding_code(offence->finding));
		if (offence->count > 1)
			text_printf(findings, "%llu times, first ", offence->count);
		text_printf(findings, "at %s. See ib-linkmon why.\n",
			    time_to_second(offence->first_us).text);
		free(offence->port);
	}
	free(judge.offences);
	if (gap_us != LINKMON_NEVER)
		text_printf(findings, "warning - unrecorded: nothing was recording at %s.\n",
			    time_to_second(gap_us).text);
	else if (judge.lost_records)
		text_printf(
			findings,
			"warning - unrecorded: some records are lost; see ib-linkmon history.\n");
	if (judge.count)
		return LINKMON_VERDICT_CRITICAL;
	return gap_us != LINKMON_NEVER || judge.lost_records ? LINKMON_VERDICT_UNKNOWN :
							       LINKMON_VERDICT_OK;
}
