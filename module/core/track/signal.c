// SPDX-License-Identifier: GPL-2.0
#include "core/track/signal.h"

/* RS544 corrects up to about 2e-4, and healthy links run at up to 1e-7. */
#define RAW_LIMIT LINKMON_BER(10, 5)
/* For what no correction caught. One burst is no trend, so two samples must have some. */
#define RESIDUAL_LIMIT LINKMON_BER(10, 14)
#define RESIDUAL_SAMPLES 2

#define SETTLING_US LINKMON_MINUTE
/* About a factor of three to five, whatever the digits. */
#define NOTABLE_BER_STEP (LINKMON_BER_DECADE / 2)
#define NOTABLE_TENTHS_OF_DEGREE 50
#define NOTABLE_TENTHS_OF_DB 10
#define RECORD_EVERY_US (6 * LINKMON_HOUR)
#define RECORD_COST_US LINKMON_HOUR
#define RECORD_BURST 8

struct linkmon_signal linkmon_signal_of(const struct linkmon_phy *phy)
{
	struct linkmon_signal signal = { .temperature = LINKMON_NO_TEMPERATURE,
					 .raw_ber = phy->raw_ber };

	if (phy->module_had_link && phy->module.has_temperature)
		signal.temperature = phy->module.temperature;
	if (phy->module_had_link)
		signal.rx = phy->module.rx;
	return signal;
}

static void forget_minutes(struct linkmon_signal_tracker *signal)
{
	memset(signal->minutes, 0, sizeof(signal->minutes));
	signal->sampled_since_us = 0;
}

/* The next counts cannot be compared with the last, and the rates are of a link that was. */
void linkmon_signal_interrupt(struct linkmon_signal_tracker *signal, struct linkmon_status *s,
			      bool link_changed)
{
	struct linkmon_phy *phy = &s->phy;

	signal->comparable = false;
	signal->histogram_comparable &= !link_changed;
	if (link_changed)
		signal->settling_until_us = s->now.uptime_us + SETTLING_US;
	forget_minutes(signal);
	phy->raw_ber = LINKMON_BER_UNKNOWN;
	phy->effective_ber = LINKMON_BER_UNKNOWN;
	phy->symbol_ber = LINKMON_BER_UNKNOWN;
	phy->residual_ber = LINKMON_BER_UNKNOWN;
}

/* Ethernet has no count of symbol errors, unless it retransmits. */
static enum linkmon_bit_counter residual_counter(const struct linkmon_status *s)
{
	return s->id.layer == LINKMON_ETHERNET && !s->phy.fec.retransmits ? LINKMON_EFFECTIVE :
									    LINKMON_SYMBOL;
}

static void add_sample(struct linkmon_signal_tracker *signal, struct linkmon_status *s, u64 *counts)
{
	bool cleared = counts[LINKMON_MILLISECONDS] < signal->last[LINKMON_MILLISECONDS] ||
		       counts[LINKMON_BITS] < signal->last[LINKMON_BITS];
	struct linkmon_signal_minute *minute = signal->minutes;
	int i;

	if (!linkmon_recent(minute->since_us, LINKMON_MINUTE, s->now.uptime_us)) {
		memmove(minute + 1, minute, sizeof(signal->minutes) - sizeof(*minute));
		*minute = (struct linkmon_signal_minute){ s->now.uptime_us };
	}
	for (i = 0; i < LINKMON_BIT_COUNTERS; i++) {
		u64 rise = cleared ? counts[i] : linkmon_counters_rise(signal->last[i], counts[i]);

		minute->counts[i] += rise;
		minute->samples_with_residue += rise && i == residual_counter(s);
		s->phy_totals.bits[i] += rise;
	}
	signal->sampled_since_us = signal->sampled_since_us ?: s->now.uptime_us;
}

/* Returns whether they are past a limit. */
static bool work_out_rates(const struct linkmon_signal_tracker *signal, struct linkmon_status *s)
{
	u64 sum[LINKMON_BIT_COUNTERS] = {};
	struct linkmon_phy *phy = &s->phy;
	u32 samples_with_residue = 0;
	int minute, i;

	for (minute = 0; minute < LINKMON_SIGNAL_MINUTES; minute++) {
		for (i = 0; i < LINKMON_BIT_COUNTERS; i++)
			sum[i] += signal->minutes[minute].counts[i];
		samples_with_residue += signal->minutes[minute].samples_with_residue;
	}
	/* Not every firmware counts by lane. */
	phy->raw_ber = linkmon_ber_of(max(sum[LINKMON_RAW_BITS], sum[LINKMON_CORRECTED_BITS]),
				      sum[LINKMON_BITS]);
	phy->effective_ber = linkmon_ber_of(sum[LINKMON_EFFECTIVE], sum[LINKMON_BITS]);
	phy->symbol_ber = linkmon_ber_of(sum[LINKMON_SYMBOL], sum[LINKMON_BITS]);
	phy->residual_ber = linkmon_ber_of(sum[residual_counter(s)], sum[LINKMON_BITS]);
	return phy->raw_ber > RAW_LIMIT ||
	       (phy->residual_ber > RESIDUAL_LIMIT && samples_with_residue >= RESIDUAL_SAMPLES);
}

static void follow_calm(struct linkmon_phy *phy, s64 now_us)
{
	if (phy->calm_ber &&
	    phy->raw_ber >= max(phy->calm_ber + NOTABLE_BER_STEP, LINKMON_QUIET_BER))
		return;
	phy->calm_ber = phy->calm_ber > LINKMON_QUIET_BER ? min(phy->calm_ber, phy->raw_ber) :
							    phy->raw_ber;
	phy->calm_us = now_us;
}

/* Returns false if firmware counts no bits. */
bool linkmon_signal_take_bits(struct linkmon_signal_tracker *signal, struct linkmon_status *s,
			      const u8 *bytes, const struct linkmon_features *features)
{
	s64 now_us = s->now.uptime_us;
	u64 counts[LINKMON_BIT_COUNTERS];

	linkmon_bits_decode(counts, bytes, features->effective_errors);
	if (!counts[LINKMON_BITS])
		return counts[LINKMON_MILLISECONDS] || signal->comparable;
	s->phy_totals.has_symbol_errors = features->symbol_errors &&
					  s->id.layer != LINKMON_ETHERNET;
	if (signal->comparable)
		add_sample(signal, s, counts);
	memcpy(signal->last, counts, sizeof(counts));
	signal->comparable = true;

	/* By the minute, or memory would change with every sample. */
	if (work_out_rates(signal, s) && !signal->settling_until_us &&
	    !linkmon_recent(s->recent.high_ber_us, LINKMON_MINUTE, now_us))
		s->recent.high_ber_us = now_us;
	if (!signal->settling_until_us && s->phy.raw_ber)
		follow_calm(&s->phy, now_us);
	if (signal->settling_until_us && now_us >= signal->settling_until_us) {
		signal->settling_until_us = 0;
		forget_minutes(signal);
	}
	return true;
}

/* The first bin counts the blocks that had no error, so it is never zero on a link that is up. */
bool linkmon_signal_take_histogram(struct linkmon_signal_tracker *signal, struct linkmon_status *s,
				   const u8 *bytes)
{
	u64 counts[LINKMON_BINS], *last = signal->last_histogram;
	int bin;

	linkmon_bits_decode_histogram(counts, bytes);
	if (!counts[0])
		return false;
	for (bin = 0; signal->histogram_comparable && bin < signal->bins; bin++)
		s->phy_totals.histogram[bin] +=
			counts[0] < last[0] ? counts[bin] :
					      linkmon_counters_rise(last[bin], counts[bin]);
	memcpy(last, counts, sizeof(counts));
	signal->histogram_comparable = true;
	s->phy_totals.bins = signal->bins;
	return true;
}

static bool differs_notably(const struct linkmon_signal *a, const struct linkmon_signal *b)
{
	bool differs = abs(max_t(int, a->raw_ber, LINKMON_QUIET_BER) -
			   max_t(int, b->raw_ber, LINKMON_QUIET_BER)) >= NOTABLE_BER_STEP ||
		       abs(a->temperature - b->temperature) >= NOTABLE_TENTHS_OF_DEGREE;
	int lane;

	for (lane = 0; lane < a->rx.count; lane++)
		differs |= abs(a->rx.lane[lane] - b->rx.lane[lane]) >= NOTABLE_TENTHS_OF_DB;
	return differs;
}

/* The store keeps these, so that a slow decline shows. */
void linkmon_signal_record(struct linkmon_signal_tracker *signal, const struct linkmon_status *s,
			   struct linkmon_writer *writer)
{
	struct linkmon_signal present = linkmon_signal_of(&s->phy);
	s64 now_us = s->now.uptime_us;

	if (signal->settling_until_us ||
	    !linkmon_lasted(signal->sampled_since_us,
			    linkmon_settings_slow_poll_us(&s->policy.settings), now_us) ||
	    (linkmon_recent(signal->recorded_us, RECORD_EVERY_US, now_us) &&
	     !differs_notably(&present, &signal->recorded)) ||
	    !linkmon_budget_take(&signal->records, RECORD_COST_US, RECORD_BURST, now_us))
		return;
	linkmon_write(writer, s, LINKMON_EV_SIGNAL)->signal = present;
	signal->recorded = present;
	signal->recorded_us = now_us;
}
