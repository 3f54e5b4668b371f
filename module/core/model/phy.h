/* SPDX-License-Identifier: GPL-2.0 */
/* The physical evidence about a link, as far as it is known. */
#ifndef LINKMON_MODEL_PHY_H
#define LINKMON_MODEL_PHY_H

#include "core/decode/bits.h"
#include "core/decode/cause.h"
#include "core/decode/module.h"

/* The signal in a few numbers, as records have it. */
struct linkmon_signal {
	struct linkmon_powers rx;
	s16 temperature; /* or LINKMON_NO_TEMPERATURE */
	linkmon_ber raw_ber;
};

/* Since sampling last began. */
struct linkmon_phy {
	struct linkmon_module module;
	s64 module_us; /* when that was read */
	bool module_had_link;
	struct linkmon_fec fec;
	bool has_status;
	u16 status;
	s64 partner_since_us; /* since when the status has proved one, with the link down */
	s64 status_us;
	/* Over the last minutes. The residual is that of errors which nothing corrected. */
	linkmon_ber raw_ber, effective_ber, symbol_ber, residual_ber;
	/* The low that the raw rate has left, and when. */
	linkmon_ber calm_ber;
	s64 calm_us;
	u64 pause_frames;
	bool has_pause_frames;
};

/* Since recording began. */
struct linkmon_phy_totals {
	u64 bits[LINKMON_BIT_COUNTERS];
	u64 histogram[LINKMON_BINS];
	u8 bins;
	bool has_symbol_errors;
};

/* A rise by a factor of ten is worth a word, and so is none below this. */
#define LINKMON_QUIET_BER LINKMON_BER(10, 12)

static inline bool linkmon_phy_has_risen(const struct linkmon_phy *phy)
{
	return phy->calm_ber &&
	       phy->raw_ber >= max(phy->calm_ber + LINKMON_BER_DECADE, LINKMON_QUIET_BER);
}

#endif
