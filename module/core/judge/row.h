/* SPDX-License-Identifier: GPL-2.0 */
/* How a finding is written: a rule, its advice, and a row that joins them under its code. */
#ifndef LINKMON_JUDGE_ROW_H
#define LINKMON_JUDGE_ROW_H

#include "core/base/text.h"
#include "core/model/host.h"

/* Advice says what was seen, with its numbers, and then what to check. */
struct linkmon_finding_row {
	const char *code;
	enum linkmon_severity (*port_rule)(const struct linkmon_status *status);
	void (*port_advice)(struct seq_buf *out, const struct linkmon_status *status);
	enum linkmon_severity (*other_rule)(const struct linkmon_subject *subject);
	void (*other_advice)(struct seq_buf *out, const struct linkmon_subject *subject);
	u32 replaces; /* findings that this one makes redundant */
	bool grace_softens; /* at most a warning while the link is given time to come up */
	bool stands; /* it is about a state, and holds while the port is out of sight */
};

#define LINKMON_DECLARE_ROW(NAME) extern const struct linkmon_finding_row linkmon_row_##NAME;
LINKMON_EACH_FINDING(LINKMON_DECLARE_ROW)

/* Joins word_rule() and word_advice(). @kind is "port", or "other" for an entry or the host. */
#define LINKMON_FINDING(NAME, word, kind, ...)                                                  \
	static_assert(LINKMON_##NAME < LINKMON_FINDINGS);                                       \
	const struct linkmon_finding_row linkmon_row_##NAME = { .code = #word,                  \
								.kind##_rule = word##_rule,     \
								.kind##_advice = word##_advice, \
								__VA_ARGS__ }

static inline enum linkmon_severity when(bool condition, enum linkmon_severity severity)
{
	return condition ? severity : LINKMON_FINE;
}

static inline const char *plural(u32 count)
{
	return count == 1 ? "" : "s";
}

static inline void print_age(struct seq_buf *out, const char *before,
			     const struct linkmon_status *s, s64 since_us)
{
	seq_buf_printf(out, "%s", before);
	linkmon_text_duration(out, s->now.uptime_us - since_us);
}

static inline void print_time(struct seq_buf *out, const char *before,
			      const struct linkmon_status *s, s64 at_us)
{
	linkmon_text(out, before);
	linkmon_text_second(out, linkmon_status_utc_of(s, at_us));
}

static inline void print_window(struct seq_buf *out, const char *before,
				const struct linkmon_status *s)
{
	linkmon_text(out, before);
	linkmon_text_duration(out, linkmon_settings_window_us(&s->policy.settings));
}

static inline bool within_window(const struct linkmon_status *s, s64 at_us)
{
	return linkmon_recent(at_us, linkmon_settings_window_us(&s->policy.settings),
			      s->now.uptime_us);
}

static inline void print_rate(struct seq_buf *out, const char *before, struct linkmon_rate rate)
{
	seq_buf_printf(out, "%s", before);
	linkmon_rate_print(out, rate);
}

#endif
