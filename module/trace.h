/* SPDX-License-Identifier: GPL-2.0 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM ib_linkmon

#if !defined(LINKMON_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define LINKMON_TRACE_H

#include <linux/tracepoint.h>

/* clang-format off */
TRACE_EVENT(ib_linkmon_record,
	    TP_PROTO(const char *line),
	    TP_ARGS(line),
	    TP_STRUCT__entry(__dynamic_array(char, line, strlen(line) + 1)),
	    TP_fast_assign(memcpy(__get_str(line), line, strlen(line) + 1);),
	    TP_printk("%s", __get_str(line))
);
/* clang-format on */

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#define TRACE_INCLUDE_FILE trace
#include <trace/define_trace.h>
