// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <poll.h>
#include <search.h>
#include <signal.h>
#include <sys/prctl.h>

#include "core/base/budget.h"
#include "core/decode/counters.h"
#include "fabric/qos_judge.h"
#include "fabric/transport.h"
#include "past/feed.h"
#include "service/far_end.h"
#include "service/surveyor.h"

#define ROUND_US LINKMON_SEC(15)
/* After a record, so that a link has settled, and a storm costs a round a second at most. */
#define SETTLE_MS 1000
/* A lossy fabric retries all day. After the burst, a line sums up five minutes. */
#define LINE_COST_US (5 * LINKMON_MINUTE)
#define LINE_BURST 40

/* What the surveyor keeps of a port. */
struct subject {
	char *name;
	struct far_end_search search;
	struct far_end told;
	struct transport transport;
	char since[32]; /* of the state in which it was last sampled */
	struct linkmon_budget transport_lines;
	struct traffic traffic;
	struct linkmon_budget pause_lines;
	u64 pause_frames;
};

static void *subjects;
static struct text lines;

static int by_name(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static struct subject *subject_of(const struct port *port)
{
	struct subject **found = tfind(&port->name, &subjects, by_name), *subject;

	if (found)
		return *found;
	subject = must(calloc(1, sizeof(*subject)));
	subject->name = printed("%s", port->name);
	must(tsearch(subject, &subjects, by_name));
	return subject;
}

/* No two have the same time. @since_us is the earliest at which it can have happened, or zero. */
static void begin_line(const struct subject *subject, const char *word, s64 since_us)
{
	static s64 last_us;
	struct linkmon_time at = now();

	last_us = max(last_us + 1, at.uptime_us);
	line_begin(&lines, subject->name, word, (struct linkmon_time){ last_us, at.utc_us });
	if (since_us)
		text_printf(&lines, " within_ms=%lld", linkmon_to_ms(last_us - since_us));
}

static void survey_far_end(struct subject *subject, const struct port *port, struct text *known)
{
	const struct far_end *end = &subject->search.found;

	far_end_look(&subject->search, port);
	if (!end->guid[0] && !end->name[0])
		return;
	text_printf(known, "port: %s\npeer: %s\npeer_port: %s\npeer_guid: %s\n\n", port->name,
		    end->name, end->port, end->guid);
	if (!strcmp(end->guid, subject->told.guid) && !strcmp(end->port, subject->told.port) &&
	    !strcmp(end->name, subject->told.name))
		return;
	begin_line(subject, "peer", 0);
	line_add_key(&lines, "guid", end->guid);
	line_add_key(&lines, "port", end->port);
	line_add_key(&lines, "name", end->name);
	if (subject->told.port[0]) {
		char *was __freed = printed("%s/%s", subject->told.name, subject->told.port);

		line_add_key(&lines, "was", was);
	}
	text_add(&lines, "\n", 1);
	subject->told = *end;
}

/* Returns whether the adapter answered. */
static bool survey_transport(struct subject *subject, const struct port *port)
{
	struct transport *last = &subject->transport, present;
	struct text keys __cleared = {};
	bool gave_up = false;

	/* A device that was just going away seemed to lack counters that it has. */
	if (strcmp(subject->since, port_value(port, "since")))
		last->absent = 0;
	strscpy(subject->since, port_value(port, "since"), sizeof(subject->since));
	present = *last;
	transport_sample(port, &present);
	if (!present.at_us)
		return !present.failed;
	for (int i = 0; last->at_us && i < TRANSPORT_COUNTERS; i++) {
		u64 rise = linkmon_counters_rise(last->count[i], present.count[i]);

		if (rise)
			text_printf(&keys, " %s=%llu", transport_name(i), rise);
		gave_up |= rise && transport_gave_up(transport_name(i));
	}
	if (keys.length &&
	    !linkmon_budget_take(&subject->transport_lines, LINE_COST_US, LINE_BURST,
				 present.at_us) &&
	    !gave_up)
		return true;
	if (keys.length) {
		begin_line(subject, "transport", last->at_us);
		text_printf(&lines, "%s\n", keys.bytes);
	}
	*last = present;
	return true;
}

static void tell_pauses(struct subject *subject, const struct traffic *moved)
{
	for (int i = 0; i < (ALL_PRIORITIES + 1) * DIRECTIONS; i++) {
		int priority = i / DIRECTIONS, direction = i % DIRECTIONS;

		if (qos_pause_weight(moved, priority, direction) < 1)
			continue;
		begin_line(subject, "pause", subject->traffic.at_us);
		text_printf(&lines, priority == ALL_PRIORITIES ? " priority=all" : " priority=%d",
			    priority);
		text_printf(&lines, " direction=%s", direction == RECEIVED ? "received" : "sent");
		if (moved->pause_us[priority][direction])
			text_printf(&lines, " share=%.3f\n",
				    qos_pause_share(moved, priority, direction));
		else
			text_printf(&lines, " frames=%lld\n",
				    moved->pause_frames[priority][direction]);
		linkmon_budget_spend(&subject->pause_lines, LINE_COST_US, now().uptime_us);
	}
}

/* A driver's statistics need RTNL. Where the module counts pause frames, they are read only when there were some. */
static void survey_pause(struct subject *subject, const struct port *port, const struct port *phy)
{
	const char *count = phy ? port_value(phy, "pause_frames") : "unknown";
	u64 frames = strtoull(count, NULL, 10);
	struct traffic present = {}, moved;

	if (linkmon_budget_due(&subject->pause_lines, LINE_BURST * LINE_COST_US) > now().uptime_us)
		return;
	if (isdigit((u8)*count) && frames == subject->pause_frames && subject->traffic.at_us) {
		/* Nothing has changed, so the last sample holds for now as well. */
		subject->traffic.at_us = now().uptime_us;
		return;
	}
	subject->pause_frames = frames;
	traffic_sample_wires(port, &present);
	moved = present;
	if (traffic_subtract(&moved, &subject->traffic))
		tell_pauses(subject, &moved);
	subject->traffic = present;
}

/* An adapter whose state the module does not know is not asked. */
static void survey(bool with_counters)
{
	struct text status __cleared = {}, evidence __cleared = {}, known __cleared = {};
	struct ports ports, phys;
	static struct text published;

	if (read_file(DEBUGFS_DIR "/status", &status) ||
	    (with_counters && read_file(DEBUGFS_DIR "/phy", &evidence)))
		return;
	ports = ports_parse(status.bytes);
	phys = ports_parse(evidence.bytes);
	far_end_begin_round();
	text_add(&known, "", 0);
	for_each_port(port, &ports) {
		struct subject *subject;

		if (!port_has(port, "virtual", "no"))
			continue;
		subject = subject_of(port);
		survey_far_end(subject, port, &known);
		if (!with_counters || !linkmon_state_active(port_state(port)))
			continue;
		if (survey_transport(subject, port) && port->netdev)
			survey_pause(subject, port, ports_find(&phys, port->name));
	}
	ports_clear(&ports);
	ports_clear(&phys);
	if ((!published.bytes || strcmp(published.bytes, known.bytes)) &&
	    !replace_file(PEERS_FILE, &known, 0644, false)) {
		published.length = 0;
		text_add(&published, known.bytes, known.length);
	}
}

static __noreturn void run(int output)
{
	int recorder = open(MODULE_DIR "/recorder", O_RDONLY | O_CLOEXEC);
	s64 round_us = 0;
	char byte;

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	/* libibmad complains there of every peer that does not answer. */
	dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
	/* Reading it is what makes poll() wait for the next record. */
	while (pread(recorder, &byte, 1, 0) > 0) {
		bool is_round = now().uptime_us >= round_us;

		if (is_round)
			round_us = now().uptime_us + ROUND_US;
		survey(is_round);
		if (lines.length && write(output, lines.bytes, lines.length) < 0)
			break;
		lines.length = 0;
		if (poll(&(struct pollfd){ recorder, POLLPRI }, 1,
			 max(linkmon_to_ms(round_us - now().uptime_us), 0) + 1) > 0)
			poll(NULL, 0, SETTLE_MS);
	}
	_exit(0);
}

/* One for each load of the module, so that each load's records name the far ends. */
void surveyor_start(struct surveyor *surveyor)
{
	int ends[2];

	surveyor_stop(surveyor);
	if (!setting_is_on("SURVEY") || pipe2(ends, O_CLOEXEC))
		return;
	surveyor->pid = fork();
	if (!surveyor->pid)
		run(ends[1]);
	close(ends[1]);
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	surveyor->lines = ends[0];
}

void surveyor_stop(struct surveyor *surveyor)
{
	if (surveyor->pid > 0)
		kill(surveyor->pid, SIGKILL);
	release_fd(&surveyor->lines);
	text_clear(&surveyor->unread);
	*surveyor = (struct surveyor){ .lines = -1 };
}

/* Returns whether it had anything to say. */
bool surveyor_read(struct surveyor *surveyor, struct story *story, const struct listener *listener)
{
	struct text whole __cleared = {};
	struct lines said = {};

	if (surveyor->lines < 0)
		return false;
	/* The end of the pipe is that of the process. */
	if (!read_all(surveyor->lines, &surveyor->unread)) {
		close(surveyor->lines);
		surveyor->lines = -1;
		surveyor->pid = 0;
	}
	text_take_lines(&surveyor->unread, &whole);
	lines_parse(&said, &whole);
	for_each_line(line, &said)
		story_take(story, line, listener);
	lines_clear(&said);
	return whole.length;
}
