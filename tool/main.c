// SPDX-License-Identifier: GPL-2.0
/* The command line. */
#include <getopt.h>
#include <signal.h>

#include "base/select.h"
#include "commands/commands.h"
#include "core/model/finding.h"

#define TIMES                                                                                  \
	"T is local time: 03:12, 2027-01-02T03:12:00, yesterday, 2h, now-2hours, or seconds\n" \
	"since 1970. --local prints local times too.\n"
#define PORTS "PORT is mlx5_0/1, mlx5_0:1, mlx5_0, a glob, a bus address or a netdev.\n"

static const struct option long_options[] = {
	{ "json", no_argument, NULL, 'j' },	    { "brief", no_argument, NULL, 'b' },
	{ "gate", no_argument, NULL, 'g' },	    { "follow", no_argument, NULL, 'f' },
	{ "local", no_argument, NULL, 'l' },	    { "since", required_argument, NULL, 's' },
	{ "until", required_argument, NULL, 'u' },  { "interval", required_argument, NULL, 'i' },
	{ "reason", required_argument, NULL, 'r' }, { "fail-on", required_argument, NULL, 'F' },
	{ "job", required_argument, NULL, 'J' },    { "help", no_argument, NULL, 'h' },
	{ "version", no_argument, NULL, 'V' },	    {},
};

static const struct command {
	const char *name;
	int (*run)(void);
	const char *options; /* their letters in long_options */
	enum {
		TAKES_NOTHING,
		TAKES_PORTS,
		TAKES_A_DURATION_AND_PORTS,
		TAKES_A_FILE
	} takes;
	const char *synopsis;
	const char *summary;
	const char *help;
} commands[] = {
	{ "status", run_status, "jb", TAKES_PORTS, "[--json|--brief] [PORT...]",
	  "the links and their findings (the default)",
	  "Named ports get their whole status too. --brief leaves out all that differs between\n"
	  "equal hosts, for clush -b.\n" },
	{ "check", run_check, "jgsF", TAKES_NOTHING,
	  "[--gate|--json] [--since T] [--fail-on CODE,...]",
	  "a Nagios check; --gate fails only if CRITICAL",
	  "Exits 0 for OK, 1 for WARNING, 2 for CRITICAL and 3 for UNKNOWN. --gate is for a\n"
	  "prolog: it prints one line, and exits 0 unless the host is CRITICAL.\n"
	  "--since also fails for any loss, reset or finding since then, acknowledged or not, and\n"
	  "for any gap in the recording. --fail-on makes those findings CRITICAL.\n" },
	{ "why", run_why, "jbsulJ", TAKES_PORTS,
	  "[--since T] [--until T] [--job ID] [--local] [--json|--brief] [PORT...]",
	  "why a link fell, or what changed if none did",
	  "Run it when a job has died of \"retry exceeded\". It looks at the last day, unless it is\n"
	  "given times or a Slurm job. --brief prints one line if a link fell, and otherwise none.\n" TIMES },
	{ "history", run_history, "jsufl", TAKES_PORTS,
	  "[--since T] [--until T] [--follow] [--local] [--json] [PORT...]",
	  "what happened, in earlier boots too",
	  "A \"state\" line tells of a link that was already in trouble, and a \"skipped\" line of\n"
	  "records that are lost. Standard error says when anything was recording.\n" TIMES },
	{ "timeline", run_timeline, "jsul", TAKES_PORTS,
	  "[--since T] [--until T] [--local] [--json] [PORT...]",
	  "the same, as a strip for each port",
	  "Without --since, it shows a day at most.\n" TIMES },
	{ "baseline", run_baseline, "j", TAKES_NOTHING, "[--json]",
	  "an \"expect\" value for this healthy host",
	  "Put it in /etc/modprobe.d/ib_linkmon.conf, after \"options ib_linkmon expect=\".\n" },
	{ "ack", run_ack, "", TAKES_PORTS, "PORT...", "clear recent drops, errors and fatal events",
	  "The history keeps them, and says who cleared them. '*' is every port.\n" },
	{ "forget", run_forget, "", TAKES_PORTS, "PORT...",
	  "drop a port's best rate, and that it was in use",
	  "It also deletes a gone device, or a remembered entry that is \"missing\".\n" },
	{ "maintenance", run_maintenance, "r", TAKES_A_DURATION_AND_PORTS,
	  "[DURATION|off] [--reason TEXT] [PORT...]",
	  "declare planned work, so that drops raise no alarm",
	  "DURATION is 30m, 2h or up to 30d; it outlasts a reboot, and ends by itself. Without ports\n"
	  "it covers the whole host. A link that is down is still critical, but nobody is paged.\n" },
	{ "peers", run_peers, "j", TAKES_PORTS, "[--json] [PORT...]",
	  "ask which switch port is at the far end",
	  "It sends two packets on each InfiniBand link, and keeps the answer.\n" },
	{ "qos", run_qos, "ji", TAKES_PORTS, "[--interval SECONDS] [--json] [PORT...]",
	  "is RoCE traffic on a priority that has PFC?",
	  "It samples the counters twice, two seconds apart. Run it under load.\n" },
	{ "report", run_report, "", TAKES_A_FILE, "[FILE]", "one archive for a support ticket",
	  "It prints the archive's name, and takes ten seconds if an adapter hangs.\n" },
	{ "metrics", run_metrics, "", TAKES_A_FILE, "[FILE]",
	  "Prometheus text; replaces FILE atomically",
	  "The service does this by itself where it finds node_exporter's directory.\n" },
	{ "serve", run_serve, "", TAKES_NOTHING, "", "the service, in the foreground",
	  "It stores every record, keeps the module's memory, publishes metrics and runs hooks.\n" },
};

#define for_each_command(command)                                                                \
	for (typeof(&commands[0]) command = commands; command < commands + ARRAY_SIZE(commands); \
	     command++)

struct options options;

/* Options may come before the command, so they are judged only once that is known. */
struct given {
	int letter;
	const char *typed;
};

static struct given *given;
static size_t given_count;

struct interval options_interval(void)
{
	struct interval interval;
	const char *fault = interval_parse(&interval, options.since, options.until, now().utc_us);

	if (fault)
		misuse("%s", fault);
	return interval;
}

/* Without --since, the day before its end. */
struct interval options_interval_or_a_day(void)
{
	struct interval interval = options_interval();

	if (!options.since)
		interval.since_us = max(min(interval.until_us, now().utc_us) - LINKMON_DAY, 0);
	return interval;
}

static int print_help(const struct command *command)
{
	if (command) {
		printf("Usage: ib-linkmon %s %s\n\n%s: %s.\n%s%s", command->name, command->synopsis,
		       command->name, command->summary, command->help,
		       strstr(command->synopsis, "PORT") ? PORTS : "");
		return 0;
	}
	printf("Usage: ib-linkmon [COMMAND] [OPTION...] [PORT...]\n\n");
	for_each_command(each)
		printf("  %-12s %s\n", each->name, each->summary);
	printf("\n" PORTS "See also: ib-linkmon COMMAND --help, and man ib-linkmon\n");
	return 0;
}

/* How many letters must be added, dropped or changed to make @name of @word. */
static size_t distance(const char *word, const char *name)
{
	size_t row[sizeof("maintenance")], length = strlen(name);

	for (size_t i = 0; i <= length; i++)
		row[i] = i;
	for (; *word; word++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= length; i++) {
			size_t changed = diagonal + (tolower((u8)*word) != name[i - 1]);

			diagonal = row[i];
			row[i] = min(changed, min(row[i], row[i - 1]) + 1);
		}
	}
	return row[length];
}

static __noreturn void refuse_command(const char *word)
{
	const struct command *nearest = commands;

	for_each_command(command)
		if (distance(word, command->name) < distance(word, nearest->name))
			nearest = command;
	if (distance(word, nearest->name) <= 2)
		misuse("unknown command '%s'; did you mean '%s'?", word, nearest->name);
	misuse("unknown command '%s'", word);
}

static const struct command *command_called(const char *word)
{
	for_each_command(command)
		if (!strcasecmp(word, command->name))
			return command;
	return NULL;
}

static bool may_be_a_port(const char *word)
{
	char *device __freed = printed("/sys/class/infiniband/%s", word);
	char *known __freed = printed(DEBUGFS_DIR "/devices/%s", word);

	return strpbrk(word, "0123456789/*?[,") || if_nametoindex(word) || !access(device, F_OK) ||
	       !access(known, F_OK);
}

/* Takes it out of @words, where ports may come before it. NULL if there is none. */
static const struct command *take_command(char **words)
{
	if (*words && !command_called(*words) && !may_be_a_port(*words))
		refuse_command(*words);
	for (; *words; words++) {
		const struct command *command = command_called(*words);

		if (!command)
			continue;
		for (; *words; words++)
			words[0] = words[1];
		return command;
	}
	return NULL;
}

static void read_options(int count, char **arguments)
{
	int letter;

	while ((letter = getopt_long(count, arguments, ":fhV", long_options, NULL)) != -1) {
		const char *typed =
			arguments[optind - 1 - (optarg && optarg == arguments[optind - 1])];

		*APPEND(given, given_count) =
			(struct given){ letter, letter == '?' && optopt && typed[1] != '-' ?
							printed("-%c", optopt) :
							typed };
		options.json |= letter == 'j';
		options.brief |= letter == 'b';
		options.gate |= letter == 'g';
		options.follow |= letter == 'f';
		times_are_local |= letter == 'l';
		options.since = letter == 's' ? optarg : options.since;
		options.until = letter == 'u' ? optarg : options.until;
		options.interval = letter == 'i' ? optarg : options.interval;
		options.reason = letter == 'r' ? optarg : options.reason;
		options.job = letter == 'J' ? optarg : options.job;
		if (letter == 'F')
			options.fail_on = printed("%s,%s", options.fail_on ?: "", optarg);
	}
}

static bool was_given(int letter)
{
	for (size_t i = 0; i < given_count; i++)
		if (given[i].letter == letter)
			return true;
	return false;
}

static void check_options(const struct command *command)
{
	for (size_t i = 0; i < given_count; i++) {
		if (given[i].letter == ':')
			misuse("%s needs %s", given[i].typed,
			       given[i].typed[2] == 'i'	       ? "whole seconds" :
			       strchr("su", given[i].typed[2]) ? "a time" :
								 "a value");
		if (!strchr(command->options, given[i].letter))
			misuse("unknown option '%s'; %s takes only %s", given[i].typed,
			       command->name, *command->synopsis ? command->synopsis : "--help");
	}
	if (options.json && (options.brief || options.gate))
		misuse("give only one of --json and --%s", options.brief ? "brief" : "gate");
}

/* "2 hours" and "1h 30m" come as two words. */
static const char *take_duration(char ***words)
{
	const char *duration = *(*words)++;

	for (; **words; (*words)++) {
		char *longer = printed("%s %s", duration, **words);

		if (!is_duration(longer))
			break;
		duration = longer;
	}
	return duration;
}

static void take_arguments(const struct command *command, char **words)
{
	if (command->takes == TAKES_NOTHING && *words)
		misuse("%s takes no argument, but got '%s'", command->name, *words);
	if (command->takes == TAKES_A_FILE && *words && words[1])
		misuse("%s takes one FILE at most", command->name);
	if (command->takes == TAKES_A_FILE)
		options.file = *words;
	if (command->takes == TAKES_A_DURATION_AND_PORTS && *words)
		options.word = take_duration(&words);
	for (; command->takes != TAKES_A_FILE && *words; words++)
		select_add(*words);
}

static int run(int count, char **arguments)
{
	const struct command *command;
	char **words;
	bool help;

	read_options(count, arguments);
	words = arguments + min(optind, count);
	if (was_given('V') || (*words && !strcmp(*words, "version"))) {
		printf("ib-linkmon %s\n", LINKMON_VERSION);
		return 0;
	}
	help = *words && !strcmp(*words, "help");
	words += help;
	command = take_command(words);
	if (help || was_given('h'))
		return print_help(command);

	command = command ?: commands;
	if (command->run == run_check)
		misuse_code = LINKMON_VERDICT_UNKNOWN;
	check_options(command);
	take_arguments(command, words);
	return command->run();
}

int main(int count, char **arguments)
{
	int code;

	/* A parent that ignores it would keep us from learning how our helpers ended. */
	signal(SIGCHLD, SIG_DFL);
	code = run(count, arguments);
	if ((fflush(stdout) || ferror(stdout)) && !options.gate)
		die("cannot write the output: %m");
	return code;
}
