/* SPDX-License-Identifier: GPL-2.0 */
/* All that the core uses of the kernel. Outside it, userspace/ supplies the same names. */
#ifndef LINKMON_BASE_KERNEL_H
#define LINKMON_BASE_KERNEL_H

#ifdef __KERNEL__
#include <linux/bits.h>
#include <linux/build_bug.h>
#include <linux/ctype.h>
#include <linux/errno.h>
#include <linux/glob.h>
#include <linux/if.h>
#include <linux/kernel.h>
#include <linux/math64.h>
#include <linux/seq_buf.h>
#include <linux/stddef.h>
#include <linux/string.h>
#include <linux/time.h>
#else
#include "userspace.h"
#endif

#endif
