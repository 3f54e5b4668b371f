// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>

#include "fabric/transport.h"

/* Of mlx5, bnxt_re, irdma, efa and rxe. The first few say that a connection was given up. */
static const char *const names[] = {
	"req_transport_retries_exceeded",
	"req_rnr_retries_exceeded",
	"req_cqe_error",
	"max_retry_exceeded",
	"unresponsive_remote_events",
	"retry_exceeded_err",
	"retry_rnr_exceeded_err",
#define GIVING_UP 7
	"local_ack_timeout_err",
	"packet_seq_err",
	"implied_nak_seq_err",
	"out_of_sequence",
	"roce_adp_retrans",
	"to_retransmits",
	"seq_err_naks_rcvd",
	"oos_drop_count",
	"tcpRetransSegs",
	"RetransSegs",
	"RTO",
	"retrans_pkts",
	"retrans_timeout_events",
	"impaired_remote_conn_events",
	"completer_retry_err",
	"rcvd_seq_err",
};

static_assert(ARRAY_SIZE(names) == TRANSPORT_COUNTERS);

const char *transport_name(int counter)
{
	return names[counter];
}

bool transport_gave_up(const char *name)
{
	for (int i = 0; i < GIVING_UP; i++)
		if (!strcmp(name, names[i]))
			return true;
	return false;
}

/*
 * May hang on firmware. ib_core asks the driver for all of them at once, and keeps the answer for
 * 10 ms, so every file is opened before any is read. A count that cannot be read is left as it was.
 */
void transport_sample(const struct port *port, struct transport *transport)
{
	char *path __freed = printed("/sys/class/infiniband/%s/ports/%u/hw_counters",
				     port->id.device, port->id.port);
	int directory __closed = open(path, O_PATH | O_CLOEXEC);
	int files[TRANSPORT_COUNTERS];
	bool failed = false;

	for (int i = 0; i < TRANSPORT_COUNTERS; i++) {
		files[i] = directory < 0 || transport->absent & BIT(i) ?
				   -1 :
				   openat(directory, names[i], O_RDONLY | O_CLOEXEC);
		transport->absent |= directory >= 0 && files[i] < 0 ? BIT(i) : 0;
	}
	for (int i = 0; i < TRANSPORT_COUNTERS; i++) {
		char text[32] = "";

		if (files[i] >= 0 && !failed) {
			failed = read(files[i], text, sizeof(text) - 1) <= 0;
			transport->count[i] = failed ? transport->count[i] :
						       strtoull(text, NULL, 10);
		}
		release_fd(&files[i]);
	}
	transport->failed = failed;
	transport->at_us = failed || directory < 0 ? 0 : now().uptime_us;
}
