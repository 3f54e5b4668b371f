// SPDX-License-Identifier: GPL-2.0
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/slab.h>

#include "core/format/record.h"
#include "event_file.h"

struct reader {
	struct mutex lock; /* guards the rest, between threads that share the open file */
	u64 place;
	size_t length; /* of the line, of which a short read may have taken only some */
	loff_t taken;
	char line[LINKMON_RECORD_SIZE];
};

unsigned int linkmon_events_len = 2048;

/* Guards the stream. A leaf, held only to copy one entry, so no reader can delay a recording. */
static DEFINE_SPINLOCK(stream_lock);
static struct linkmon_stream stream;
static DECLARE_WAIT_QUEUE_HEAD(readers);

void linkmon_event_file_write(const struct linkmon_identity *id, u64 seq,
			      const struct linkmon_record *record)
{
	spin_lock(&stream_lock);
	linkmon_stream_add(&stream, id, seq, record);
	spin_unlock(&stream_lock);
	wake_up_interruptible_poll(&readers, EPOLLIN | EPOLLRDNORM);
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
	return stream_open(inode, file);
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
	.poll = events_poll,
	.release = events_release,
};

int linkmon_event_file_init(void)
{
	stream.capacity = linkmon_events_len;
	stream.ring = kvmalloc_array(stream.capacity, sizeof(*stream.ring), GFP_KERNEL);
	return stream.ring ? 0 : -ENOMEM;
}

void linkmon_event_file_exit(void)
{
	kvfree(stream.ring);
}
