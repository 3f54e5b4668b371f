/* SPDX-License-Identifier: GPL-2.0 */
/* Times as people type them and Slurm prints them, and as we print them. */
#ifndef TOOL_TIMES_H
#define TOOL_TIMES_H

#include "base/system.h"

#define TIME_SIZE sizeof("2027-01-02T03:12:00.000000+01:00")

/* Both ends belong to it. */
struct interval {
	s64 since_us;
	s64 until_us;
};

struct time_text {
	char text[TIME_SIZE];
};

/* Whether the two functions below give local time, and not UTC. */
extern bool times_are_local;

struct time_text time_to_microsecond(s64 utc_us);
struct time_text time_to_second(s64 utc_us);
struct time_text time_in_utc(s64 utc_us);
struct time_text time_compact(s64 utc_us);
struct tm time_broken_down(s64 utc_us);

bool is_duration(const char *typed);
char *duration_parse(s64 *us, const char *typed);
char *interval_parse(struct interval *interval, const char *since, const char *until, s64 now_us);

#endif
