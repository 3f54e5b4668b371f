// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/slab.h>

#include "core/format/record.h"
#include "event_file.h"
#include "hw/compat.h"
#include "signal_file.h"

struct reader {
	struct mutex lock; /* guards the rest, between threads that share the open file */
	u64 place;
	size_t length; /* of the line, of which a short read may have taken only some */
	loff_t taken;
	char line[LINKMON_RECORD_SIZE];
};

unsigned int linkmon_events_len = 2048;

/* Guards these two. A leaf, held only to copy one entry, so no reader can delay a recording. */
static DEFINE_SPINLOCK(stream_lock);
static struct linkmon_stream stream;
static bool has_recorder_file;

static DECLARE_WAIT_QUEUE_HEAD(readers);
static struct linkmon_time started;

static ssize_t recorder_show(linkmon_module_attribute *attribute, struct module_kobject *owner,
			     char *buffer)
{
	struct seq_buf out;

	seq_buf_init(&out, buffer, PAGE_SIZE);
	linkmon_record_print_recorder(&out, started, "started", LINKMON_VERSION);
	seq_buf_printf(&out, "\n");
	return seq_buf_used(&out);
}

/* An open file in debugfs pins the module, so a reader that stays sleeps on this one. */
static struct linkmon_signal_file recorder_file = { __ATTR_RO(recorder) };

void linkmon_event_file_wake(void)
{
	spin_lock(&stream_lock);
	if (has_recorder_file)
		linkmon_signal_file_wake(&recorder_file);
	spin_unlock(&stream_lock);
	wake_up_interruptible_poll(&readers, EPOLLIN | EPOLLRDNORM);
}

void linkmon_event_file_write(const struct linkmon_identity *id, u64 seq,
			      const struct linkmon_record *record, const union linkmon_note *note)
{
	spin_lock(&stream_lock);
	linkmon_stream_add(&stream, id, seq, record, note);
	spin_unlock(&stream_lock);
	linkmon_event_file_wake();
}

/* Returns whether any of a line is left to read, taking the next if need be. */
static bool has_line(struct reader *reader)
{
	struct linkmon_stream_entry entry;
	struct seq_buf out;
	bool more;

	lockdep_assert_held(&reader->lock);
	if (reader->taken < reader->length)
		return true;
	spin_lock(&stream_lock);
	more = linkmon_stream_next(&stream, &reader->place, &entry);
	spin_unlock(&stream_lock);
	if (!more)
		return false;

	seq_buf_init(&out, reader->line, sizeof(reader->line));
	linkmon_record_print_entry(&out, &entry);
	reader->length = seq_buf_used(&out);
	reader->taken = 0;
	return true;
}

static ssize_t events_read(struct file *file, char __user *to, size_t size, loff_t *unused)
{
	struct reader *reader = file->private_data;
	ssize_t done = 0, copied = 0;

	if (mutex_lock_interruptible(&reader->lock))
		return -ERESTARTSYS;
	while (done < size && copied >= 0 && has_line(reader)) {
		copied = simple_read_from_buffer(to + done, size - done, &reader->taken,
						 reader->line, reader->length);
		done += max_t(ssize_t, copied, 0);
		cond_resched();
	}
	mutex_unlock(&reader->lock);
	return done ?: copied;
}

static __poll_t events_poll(struct file *file, poll_table *table)
{
	struct reader *reader = file->private_data;
	bool readable;

	poll_wait(file, &readers, table);
	mutex_lock(&reader->lock);
	readable = has_line(reader);
	mutex_unlock(&reader->lock);
	return readable ? EPOLLIN | EPOLLRDNORM : 0;
}

/* Counts in records. Any other seek fails as on a pipe, so that no program takes them for bytes. */
static loff_t events_seek(struct file *file, loff_t place, int whence)
{
	struct reader *reader = file->private_data;
	u64 written;

	if (whence != SEEK_SET)
		return -ESPIPE;
	spin_lock(&stream_lock);
	written = stream.written;
	spin_unlock(&stream_lock);
	if (place < 0 || place > written)
		return -EINVAL;

	mutex_lock(&reader->lock);
	reader->place = place;
	reader->length = 0;
	mutex_unlock(&reader->lock);
	return place;
}

static int events_open(struct inode *inode, struct file *file)
{
	struct reader *reader = kzalloc(sizeof(*reader), GFP_KERNEL);

	if (!reader)
		return -ENOMEM;
	mutex_init(&reader->lock);
	spin_lock(&stream_lock);
	reader->place = linkmon_stream_start(&stream);
	spin_unlock(&stream_lock);
	file->private_data = reader;
	stream_open(inode, file);
	file->f_mode |= FMODE_LSEEK;
	return 0;
}

static int events_release(struct inode *inode, struct file *file)
{
	kfree(file->private_data);
	return 0;
}

const struct file_operations linkmon_event_file_fops = {
	.owner = THIS_MODULE,
	.open = events_open,
	.read = events_read,
	.llseek = events_seek,
	.poll = events_poll,
	.release = events_release,
};

static void set_has_recorder_file(bool value)
{
	spin_lock(&stream_lock);
	has_recorder_file = value;
	spin_unlock(&stream_lock);
}

int linkmon_event_file_init(struct linkmon_time now)
{
	int error;

	started = now;
	stream.capacity = linkmon_events_len;
	stream.ring = kvmalloc_array(stream.capacity, sizeof(*stream.ring), GFP_KERNEL);
	error = stream.ring ? linkmon_signal_file_add(&recorder_file) : -ENOMEM;
	if (error)
		kvfree(stream.ring);
	set_has_recorder_file(!error);
	return error;
}

/* Before any device is let go, so that the service does not save a memory without it. */
void linkmon_event_file_stop(void)
{
	set_has_recorder_file(false);
	linkmon_signal_file_remove(&recorder_file);
}

void linkmon_event_file_exit(void)
{
	kvfree(stream.ring);
}
