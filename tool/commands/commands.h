/* SPDX-License-Identifier: GPL-2.0 */
/* What the command line asked for, and the commands. Each returns its exit code. */
#ifndef TOOL_COMMANDS_H
#define TOOL_COMMANDS_H

#include "base/times.h"

struct options {
	bool json;
	bool brief;
	bool gate;
	bool follow;
	const char *since;
	const char *until;
	const char *interval;
	const char *reason;
	const char *fail_on;
	const char *job;
	const char *file;
	const char *word; /* that comes before the ports */
};

extern struct options options;

struct json_object;
struct interval options_interval(void);
struct interval options_interval_or_a_day(void);
void health_add_to_json(struct json_object *report, char *health);

int run_status(void);
int run_check(void);
int run_why(void);
int run_history(void);
int run_timeline(void);
int run_baseline(void);
int run_ack(void);
int run_forget(void);
int run_maintenance(void);
int run_peers(void);
int run_qos(void);
int run_report(void);
int run_metrics(void);
int run_serve(void);

#endif
