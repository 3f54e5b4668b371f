/* SPDX-License-Identifier: GPL-2.0 */
/* The files beside the devices' directories, which describe the whole host. */
#ifndef LINKMON_HOST_FILES_H
#define LINKMON_HOST_FILES_H

void linkmon_host_files_add(void);

#endif
