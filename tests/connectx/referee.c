// SPDX-License-Identifier: GPL-2.0
/*
 * Counts what an observer must never do to an adapter: write a register, clear its counters, or
 * read a module's latched flags, which clears those. A test that leaves the count above zero fails.
 */
#include <linux/debugfs.h>
#include <linux/kprobes.h>
#include <linux/module.h>

#include "connectx.h"

/* The place of "write" among the arguments of both functions below. */
#define WRITE_ARGUMENT 7

#define PDDR_PAGE_BYTE 7
#define PDDR_LATCHED_FLAGS 9

static atomic_t offences;

/* The drivers write registers too, and firmware cannot tell who asks. The return address can. */
static int watch_caller(struct kprobe *probe, struct pt_regs *regs)
{
	const struct mlx5_core_dev *core = (void *)regs_get_kernel_argument(regs, 0);
	struct cx_adapter *cx = cx_bus_adapter_of(core->device);
	char caller[96];

	snprintf(caller, sizeof(caller), "%ps", (void *)regs_get_kernel_stack_nth(regs, 0));
	if (!cx || !strchr(caller, '[') || strstr(caller, "[mlx5_"))
		return 0;
	atomic_inc((int)regs_get_kernel_argument(regs, WRITE_ARGUMENT) ? &offences :
									 &cx->outside_reads);
	return 0;
}

static struct kprobe probes[] = {
	{ .symbol_name = "mlx5_core_access_reg", .pre_handler = watch_caller },
#ifdef LINKMON_HAVE_MLX5_QUIET_ACCESS_REG
	{ .symbol_name = "mlx5_access_reg", .pre_handler = watch_caller },
#endif
};

/* Whoever asks, because an observer can also have a driver do these for it. */
void cx_referee_inspect(u16 id, const u8 *reg)
{
	if ((id == MLX5_REG_PPCNT && MLX5_GET(ppcnt_reg, reg, clr)) ||
	    (id == CX_REG_PDDR && reg[PDDR_PAGE_BYTE] == PDDR_LATCHED_FLAGS) || id == MLX5_REG_MCIA)
		atomic_inc(&offences);
}

/* Commits an offence, to show that it is caught. */
int cx_referee_offend(struct cx_adapter *cx, const char *how)
{
	typeof(mlx5_core_access_reg) *access = symbol_get(mlx5_core_access_reg);
	struct pci_dev *function = cx_bus_get_function(cx);
	u8 reg[MLX5_ST_SZ_BYTES(ppcnt_reg)] __aligned(4) = {};
	u16 id = MLX5_REG_PPCNT;
	int error = -ENODEV;

	if (!strcmp(how, "clear")) {
		MLX5_SET(ppcnt_reg, reg, clr, 1);
	} else if (!strcmp(how, "latched")) {
		id = CX_REG_PDDR;
		reg[PDDR_PAGE_BYTE] = PDDR_LATCHED_FLAGS;
	}
	if (access && function)
		error = access(pci_get_drvdata(function), reg, sizeof(reg), reg, sizeof(reg), id, 0,
			       !strcmp(how, "write"));
	pci_dev_put(function);
	if (access)
		symbol_put(mlx5_core_access_reg);
	return error;
}

/* mlx5_core must be loaded. Nothing here keeps it so. */
int cx_referee_init(struct dentry *dir)
{
	int i, error;

	for (i = 0; i < ARRAY_SIZE(probes); i++) {
		error = register_kprobe(&probes[i]);
		if (error) {
			while (i--)
				unregister_kprobe(&probes[i]);
			return error;
		}
	}
	debugfs_create_atomic_t("offences", 0600, dir, &offences);
	return 0;
}

void cx_referee_exit(void)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(probes); i++)
		unregister_kprobe(&probes[i]);
}
