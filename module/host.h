/* SPDX-License-Identifier: GPL-2.0 */
/* Judges the host as time passes, and not only while someone reads: its records, and sysfs's health. */
#ifndef LINKMON_HOST_H
#define LINKMON_HOST_H

int linkmon_host_init(void);
void linkmon_host_start(void);
void linkmon_host_stop(void);
void linkmon_host_remove_files(void);
void linkmon_host_exit(void);
void linkmon_host_judge_soon(void);

#endif
