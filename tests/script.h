/* SPDX-License-Identifier: GPL-2.0 */
/* The words that script a link, shared by the simulator and the emulated ConnectX. */
#ifndef TESTS_SCRIPT_H
#define TESTS_SCRIPT_H

#include <linux/delay.h>
#include <linux/fs.h>
#include <rdma/ib_verbs.h>

/* KEY or KEY=TEXT. The value is 1 for a bare key, and 0 for a text that is no number. */
struct script_word {
	const char *key;
	const char *text;
	u32 value;
};

/* A word that sets a number. A table of them ends with an empty one. */
struct script_setting {
	const char *key;
	size_t offset;
};

#define SCRIPT_SETTING(type, field)           \
	{                                     \
#field, offsetof(type, field) \
	}

/* Puts @link in a state, and sends the events that its firmware would. */
typedef void script_mover(void *link, u32 state, u32 phys);

static inline void script_pause(u32 us)
{
	if (us)
		usleep_range(us, us + 1);
}

/* Takes the next word from @words. It carries out sleep_ms=N itself. */
static inline bool script_next(char **words, struct script_word *word)
{
	char *text;

	while ((text = strsep(words, " "))) {
		word->key = strsep(&text, "=");
		word->text = text ?: "";
		word->value = 1;
		if (text && kstrtou32(text, 0, &word->value))
			word->value = 0;

		if (!strcmp(word->key, "sleep_ms"))
			script_pause(word->value * USEC_PER_MSEC);
		else if (*word->key)
			return true;
	}
	return false;
}

static inline bool script_is(const struct script_word *word, const char *key)
{
	return !strcmp(word->key, key);
}

static inline u32 *script_field(const struct script_setting *settings, void *object,
				const struct script_word *word)
{
	for (; settings->key; settings++)
		if (script_is(word, settings->key))
			return object + settings->offset;
	return NULL;
}

static inline bool script_set(const struct script_setting *settings, void *object,
			      const struct script_word *word)
{
	u32 *field = script_field(settings, object, word);

	if (field)
		WRITE_ONCE(*field, word->value);
	return field;
}

/* flap=COUNT:GAP_US[:DOWN_US] */
static inline bool script_flap(const char *text, script_mover *move, void *link)
{
	u32 count, gap_us, down_us;
	int given = sscanf(text, "%u:%u:%u", &count, &gap_us, &down_us);

	while (given >= 2 && count--) {
		move(link, IB_PORT_DOWN, IB_PORT_PHYS_STATE_POLLING);
		script_pause(given == 3 ? down_us : gap_us);
		move(link, IB_PORT_INIT, IB_PORT_PHYS_STATE_LINK_UP);
		move(link, IB_PORT_ACTIVE, IB_PORT_PHYS_STATE_LINK_UP);
		script_pause(gap_us);
		cond_resched();
	}
	return given >= 2;
}

/* Returns whether @word was one that moves a link. */
static inline bool script_move(const struct script_word *word, script_mover *move, void *link)
{
	static const struct {
		const char *key;
		u32 state, phys;
	} moves[] = {
		{ "down", IB_PORT_DOWN, IB_PORT_PHYS_STATE_POLLING },
		{ "train", IB_PORT_DOWN, IB_PORT_PHYS_STATE_PORT_CONFIGURATION_TRAINING },
		{ "init", IB_PORT_INIT, IB_PORT_PHYS_STATE_LINK_UP },
		{ "armed", IB_PORT_ARMED, IB_PORT_PHYS_STATE_LINK_UP },
		{ "up", IB_PORT_ACTIVE, IB_PORT_PHYS_STATE_LINK_UP },
	};
	int i;

	for (i = 0; i < ARRAY_SIZE(moves); i++) {
		if (script_is(word, moves[i].key)) {
			move(link, moves[i].state, moves[i].phys);
			return true;
		}
	}
	return script_is(word, "flap") && script_flap(word->text, move, link);
}

/* The write() of a control file: one command, for @run. */
static inline ssize_t script_write(const char __user *from, size_t size, int (*run)(char *line))
{
	char *line = memdup_user_nul(from, min_t(size_t, size, PAGE_SIZE));
	int error;

	if (IS_ERR(line))
		return PTR_ERR(line);
	error = run(strim(line));
	kfree(line);
	return error ?: size;
}

#endif
