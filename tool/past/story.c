// SPDX-License-Identifier: GPL-2.0
#include <search.h>

#include "base/times.h"
#include "core/base/text.h"
#include "core/format/record.h"
#include "core/judge/findings.h"
#include "past/story.h"

static int by_port(const void *a, const void *b)
{
	return strcmp(((const struct standing *)a)->port, ((const struct standing *)b)->port);
}

struct standing *story_find(const struct story *story, const char *port)
{
	struct standing **found =
		tfind(&(struct standing){ .port = (char *)port }, &story->by_port, by_port);

	return found ? *found : NULL;
}

static void give_name(struct story *story, struct standing *standing, const char *port)
{
	struct standing *holder = story_find(story, port);

	if (holder) {
		tdelete(holder, &story->by_port, by_port);
		holder->port[0] = '\0';
	}
	free(standing->port);
	standing->port = must(strdup(port));
	must(tsearch(standing, &story->by_port, by_port));
}

static struct standing *add(struct story *story, const char *port)
{
	struct standing *standing = must(calloc(1, sizeof(*standing)));

	*APPEND(story->each, story->count) = standing;
	give_name(story, standing, port);
	standing->drops_known = true;
	return standing;
}

/* Whether @value, which a space, a comma or its end ends, is @word. */
static bool is_word(const char *value, const char *word)
{
	size_t length = str_has_prefix(value, word);

	return length && strchr(" ,", value[length]);
}

static u8 state_in(const struct line *line, u8 if_absent)
{
	const char *value = line_find(line, "state");

	for (u8 state = LINKMON_DOWN; value && linkmon_state_valid(state); state++)
		if (is_word(value, linkmon_state_name(state)))
			return linkmon_state_rank(state);
	return value ? LINKMON_NO_STATE : if_absent;
}

static u8 state_after(const struct line *line, u8 before)
{
	switch (line->event) {
	case LINKMON_EV_DOWN:
	case LINKMON_EV_PHYS:
		return state_in(line, LINKMON_DOWN);
	case LINKMON_EV_LINK_UP:
		return LINKMON_INIT;
	case LINKMON_EV_ARMED:
		return LINKMON_ARMED;
	case LINKMON_EV_ACTIVE:
		return LINKMON_ACTIVE;
	case LINKMON_EV_REMOVED:
	case LINKMON_EV_IGNORED:
	case LINKMON_EV_NO_NETDEV:
		return LINKMON_NO_STATE;
	default:
		return state_in(line, before);
	}
}

static void take_health(struct standing *standing, const struct line *line)
{
	const char *verdict = line_find(line, "verdict"), *code = line_find(line, "findings");

	for (u8 i = 0; verdict && i <= LINKMON_VERDICT_UNKNOWN; i++)
		if (is_word(verdict, linkmon_verdict_name(i)))
			standing->verdict = i;
	if (code || standing->verdict == LINKMON_VERDICT_OK)
		standing->findings = 0;
	while (code) {
		standing->findings |= BIT(linkmon_finding_called(code, strcspn(code, " ,"))) &
				      (BIT(LINKMON_FINDINGS) - 1);
		code += strcspn(code, " ,");
		code = *code == ',' ? code + 1 : NULL;
	}
}

static void fold(struct standing *standing, const struct line *line, u64 seq,
		 const struct listener *listener)
{
	struct standing before = *standing;

	if (line->at.uptime_us >= standing->last.uptime_us)
		standing->last = line->at;
	standing->last_seq = seq;
	standing->state = state_after(line, before.state);
	if (standing->state != before.state)
		standing->since_utc_us = line->seq ? line->at.utc_us : 0;
	if (line->event == LINKMON_EV_DOWN)
		standing->drops += line_number(line, "count", 1);
	if (!line->seq) {
		standing->drops_known = line_find(line, "drops");
		standing->drops = line_number(line, "drops", 0);
		standing->since_utc_us = max(line_time(line, "since"), 0);
	}
	if ((line->event == LINKMON_EV_SIGNAL || line->event == LINE_STATE) &&
	    line_find(line, "raw_ber"))
		sscanf(line_find(line, "raw_ber"), "%11[0-9.e-]", standing->raw_ber);
	if (!line->seq || line->event == LINKMON_EV_HEALTH)
		take_health(standing, line);
	if (listener)
		listener->hear(listener->context, line, &before, standing);
}

/* The records up to @last_seq are missing. @known is what the line says of their outcome. */
static void fold_gap(struct standing *standing, const struct line *next, u64 last_seq,
		     const char *known, const struct listener *listener)
{
	struct text text __cleared = {};
	struct line gap;

	line_begin(&text, next->port, "skipped", next->at);
	text_printf(&text, " records=%llu first_seq=%llu last_seq=%llu%s",
		    last_seq - standing->last_seq, standing->last_seq + 1, last_seq, known);
	if (line_parse(&gap, text.bytes))
		fold(standing, &gap, last_seq, listener);
}

static void keep_peer(struct standing *standing, const struct line *line)
{
	static const char *const keys[] = { "guid", "port", "name" };
	struct text peer = {};

	for (int i = 0; i < ARRAY_SIZE(keys); i++) {
		char *key __freed =
			printed("%s%s", line->event == LINE_STATE ? "peer_" : "", keys[i]);
		char *value __freed = line_value(line, key);

		if (value)
			text_printf(&peer, " peer_%s=%s", keys[i], value);
	}
	if (peer.bytes || line->event == LINE_PEER) {
		free(standing->peer);
		standing->peer = peer.bytes;
	}
}

/* They have no seq, so only their time tells that one has come twice. */
static void take_survey(struct standing *standing, const struct line *line,
			const struct listener *listener)
{
	if (line->at.uptime_us <= standing->survey_us)
		return;
	standing->survey_us = line->at.uptime_us;
	if (line->event == LINE_PEER)
		keep_peer(standing, line);
	if (listener)
		listener->hear(listener->context, line, standing, standing);
}

/* The port's lines come in order, though perhaps twice. @listener may be NULL. */
void story_take(struct story *story, const struct line *line, const struct listener *listener)
{
	u64 seq = line->seq ?: line_number(line, "last_seq", 0);
	bool is_survey = line_is_the_survey_s(line);
	struct standing *standing;

	if (!seq && !is_survey)
		return;
	standing = story_find(story, line->port) ?: add(story, line->port);
	if (is_survey)
		return take_survey(standing, line, listener);
	if (line->event == LINE_STATE)
		keep_peer(standing, line);
	if (seq <= standing->last_seq) {
		if (!line->seq || line->at.uptime_us <= standing->last.uptime_us)
			return;
		/* A device was forgotten, and another has its name. */
		free(standing->peer);
		*standing = (struct standing){ .port = standing->port,
					       .drops_known = true,
					       .listener_s = standing->listener_s };
	}

	if (line->event == LINKMON_EV_SKIPPED) {
		fold_gap(standing, line, seq, strchrnul(line_find(line, "last_seq") ?: "", ' '),
			 listener);
		return;
	}
	/* A state line stands for records too, and they are missing if it tells us anything new. */
	if (!line->seq || seq > standing->last_seq + 1)
		fold_gap(standing, line, seq - !!line->seq, "", listener);
	fold(standing, line, seq, listener);
}

static void follow_rename(struct story *story, const struct line *line)
{
	char *old_port __freed = line_old_port(line);
	struct standing *old = story_find(story, old_port), *holder = story_find(story, line->port);

	/* Unless the story has had this line before. */
	if (old && old->last.uptime_us <= line->at.uptime_us && old->last_seq < line->seq &&
	    (!holder || holder->last.uptime_us < line->at.uptime_us)) {
		tdelete(old, &story->by_port, by_port);
		give_name(story, old, line->port);
	}
}

/* For lines in order of writing, which bear the name that their port had then. */
void story_take_in_order(struct story *story, const struct line *line,
			 const struct listener *listener)
{
	if (line->event == LINKMON_EV_RENAMED)
		follow_rename(story, line);
	story_take(story, line, listener);
}

static void keep(void *standing)
{
}

void story_clear(struct story *story)
{
	tdestroy(story->by_port, keep);
	for (size_t i = 0; i < story->count; i++) {
		free(story->each[i]->port);
		free(story->each[i]->peer);
		free(story->each[i]);
	}
	free(story->each);
	*story = (struct story){};
}

/* A state line, with its newline. */
void standing_add_to(struct text *text, const struct standing *standing, struct linkmon_time at)
{
	char codes[LINKMON_RECORD_SIZE];
	struct seq_buf out;

	line_begin(text, standing->port, "state", at);
	text_printf(text, " last_seq=%llu", standing->last_seq);
	if (strcmp(standing->port, "-")) {
		text_printf(text, " state=%s", linkmon_state_name(standing->state));
		if (standing->since_utc_us)
			text_printf(text, " since=%s", time_in_utc(standing->since_utc_us).text);
		if (standing->drops_known)
			text_printf(text, " drops=%llu", standing->drops);
		line_add_key(text, "raw_ber", standing->raw_ber);
		text_printf(text, "%s", standing->peer ?: "");
	}
	seq_buf_init(&out, codes, sizeof(codes));
	linkmon_findings_print_codes(&out, standing->findings);
	text_printf(text, " verdict=%s findings=%s\n", linkmon_verdict_name(standing->verdict),
		    linkmon_text_finish(&out));
}
