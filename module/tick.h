/* SPDX-License-Identifier: GPL-2.0 */
/* Lets time pass for ports and the host. It asks no hardware, so findings age whatever hangs. */
#ifndef LINKMON_TICK_H
#define LINKMON_TICK_H

int linkmon_tick_init(void);
void linkmon_tick_exit(void);

#endif
