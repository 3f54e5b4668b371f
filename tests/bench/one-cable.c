// SPDX-License-Identifier: GPL-2.0
/* Preloaded, it gives every port the one cable that ibsim's adapter has. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <infiniband/mad.h>
#include <linux/types.h>

#define REAL(function) ((typeof(&function))dlsym(RTLD_NEXT, #function))

struct ibmad_port *mad_rpc_open_port(char *device, int port, int *classes, int count)
{
	return REAL(mad_rpc_open_port)("ibsim0", 1, classes, count);
}

__u8 *smp_query_via(void *data, ib_portid_t *to, unsigned int attribute, unsigned int modifier,
		    unsigned int timeout, const struct ibmad_port *source)
{
	to->drpath.p[1] = 1;
	return REAL(smp_query_via)(data, to, attribute, modifier, timeout, source);
}
