/* SPDX-License-Identifier: GPL-2.0 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM ib_linkmon

#if !defined(LINKMON_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define LINKMON_TRACE_H

#include <linux/tracepoint.h>

#include "core/format/record.h"

/* The fields are there to filter on. The line has all that they do. */
/* clang-format off */
DECLARE_EVENT_CLASS(ib_linkmon_line,
		    TP_PROTO(const char *device, u32 port, u64 seq,
			     const struct linkmon_record *record, const char *line),
		    TP_ARGS(device, port, seq, record, line),
		    TP_STRUCT__entry(__array(char, device, LINKMON_NAME_SIZE)
				     __field(u32, port)
				     __array(char, event, 16)
				     __field(int, level)
				     __field(u64, seq)
				     __dynamic_array(char, line, strlen(line) + 1)),
		    TP_fast_assign(strscpy_pad(__entry->device, device, LINKMON_NAME_SIZE);
				   __entry->port = port;
				   strscpy_pad(__entry->event, linkmon_record_word(record), 16);
				   __entry->level = linkmon_record_level(record);
				   __entry->seq = seq;
				   memcpy(__get_str(line), line, strlen(line) + 1);),
		    TP_printk("%s", __get_str(line))
);

DEFINE_EVENT(ib_linkmon_line, ib_linkmon_record,
	     TP_PROTO(const char *device, u32 port, u64 seq, const struct linkmon_record *record,
		      const char *line),
	     TP_ARGS(device, port, seq, record, line));

DEFINE_EVENT(ib_linkmon_line, ib_linkmon_host,
	     TP_PROTO(const char *device, u32 port, u64 seq, const struct linkmon_record *record,
		      const char *line),
	     TP_ARGS(device, port, seq, record, line));
/* clang-format on */

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#define TRACE_INCLUDE_FILE trace
#include <trace/define_trace.h>
