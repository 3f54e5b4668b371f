/* SPDX-License-Identifier: GPL-2.0 */
/* Turns running counts of bits into totals, the error rates of the last minutes, and a trend. */
#ifndef LINKMON_TRACK_SIGNAL_H
#define LINKMON_TRACK_SIGNAL_H

#include "core/base/budget.h"
#include "core/decode/registers.h"
#include "core/track/writer.h"

#define LINKMON_SIGNAL_MINUTES 6

struct linkmon_signal_tracker {
	u64 last[LINKMON_BIT_COUNTERS];
	u64 last_histogram[LINKMON_BINS];
	bool comparable;
	bool histogram_comparable;
	u8 bins;
	s64 settling_until_us; /* errors just after a link-up are not held against it */
	s64 sampled_since_us;
	struct linkmon_signal_minute {
		s64 since_us;
		u64 counts[LINKMON_BIT_COUNTERS];
		u32 samples_with_residue;
	} minutes[LINKMON_SIGNAL_MINUTES]; /* the newest first */
	/* As last recorded. */
	struct linkmon_signal recorded;
	s64 recorded_us;
	struct linkmon_budget records;
};

struct linkmon_signal linkmon_signal_of(const struct linkmon_phy *phy);
void linkmon_signal_interrupt(struct linkmon_signal_tracker *signal, struct linkmon_status *status,
			      bool link_changed);
bool linkmon_signal_take_bits(struct linkmon_signal_tracker *signal, struct linkmon_status *status,
			      const u8 *bytes, const struct linkmon_features *features);
bool linkmon_signal_take_histogram(struct linkmon_signal_tracker *signal,
				   struct linkmon_status *status, const u8 *bytes);
void linkmon_signal_record(struct linkmon_signal_tracker *signal,
			   const struct linkmon_status *status, struct linkmon_writer *writer);

#endif
