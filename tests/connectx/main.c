// SPDX-License-Identifier: GPL-2.0
/* The module, and the one thread that plays every adapter's firmware. */
#include <linux/debugfs.h>
#include <linux/irq_work.h>
#include <linux/kthread.h>
#include <linux/module.h>

#include "connectx.h"

/* For what has no doorbell: a reset, a send, the health counter. */
#define IDLE_POLL_MS 10

struct cx_adapter cx_adapters[CX_ADAPTERS];

static DECLARE_COMPLETION(work_waits);
static struct task_struct *thread;
static struct dentry *dir;

static void wake_thread(struct irq_work *work)
{
	complete(&work_waits);
}

static DEFINE_IRQ_WORK(waker, wake_thread);

/* May be called from a kprobe, where no lock can be taken. */
void cx_wake(void)
{
	irq_work_queue(&waker);
}

static int run_firmware(void *unused)
{
	struct cx_adapter *cx;

	while (!kthread_should_stop()) {
		cx_for_each_adapter(cx) {
			mutex_lock(&cx->lock);
			if (cx->plugged) {
				cx_link_poll(cx);
				cx_queues_poll(cx);
			}
			mutex_unlock(&cx->lock);
		}
		wait_for_completion_timeout(&work_waits, msecs_to_jiffies(IDLE_POLL_MS));
	}
	return 0;
}

static int __init cx_init(void)
{
	struct cx_adapter *cx;
	int error;

	cx_for_each_adapter(cx) {
		cx->index = cx - cx_adapters;
		mutex_init(&cx->lock);
		INIT_LIST_HEAD(&cx->queues);
		xa_init(&cx->tally);
	}

	thread = kthread_run(run_firmware, NULL, KBUILD_MODNAME);
	if (IS_ERR(thread))
		return PTR_ERR(thread);
	error = cx_bus_init();
	if (error)
		goto stop_thread;
	dir = debugfs_create_dir(KBUILD_MODNAME, NULL);
	error = cx_referee_init(dir);
	if (error)
		goto exit_bus;
	cx_control_init(dir);
	return 0;

exit_bus:
	debugfs_remove_recursive(dir);
	cx_bus_exit();
stop_thread:
	kthread_stop(thread);
	return error;
}

static void __exit cx_exit(void)
{
	struct cx_adapter *cx;

	debugfs_remove_recursive(dir);
	cx_referee_exit();
	/* The drivers say goodbye to the firmware, so its thread stops last. */
	cx_bus_exit();
	irq_work_sync(&waker);
	kthread_stop(thread);
	cx_for_each_adapter(cx) {
		cx_queues_forget(cx);
		xa_destroy(&cx->tally);
	}
}

module_init(cx_init);
module_exit(cx_exit);

MODULE_DESCRIPTION("Emulated ConnectX adapters for ib_linkmon's tests");
MODULE_LICENSE("GPL");
