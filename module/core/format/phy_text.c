// SPDX-License-Identifier: GPL-2.0
#include "core/base/text.h"
#include "core/format/phy_text.h"

/* Prints "@key: ", and ends the line with @absent unless that is NULL. Returns whether a value must follow. */
static bool begin(struct seq_buf *out, const char *key, const char *absent)
{
	seq_buf_printf(out, "%s: %s%s", key, absent ?: "", absent ? "\n" : "");
	return !absent;
}

static void put_text(struct seq_buf *out, const char *key, const char *text, const char *absent)
{
	begin(out, key, text && *text ? text : absent);
}

static void put_ber(struct seq_buf *out, const char *key, linkmon_ber ber, const char *absent)
{
	if (!begin(out, key, absent))
		return;
	linkmon_ber_print(out, ber);
	linkmon_text(out, "\n");
}

static void put_counts(struct seq_buf *out, const char *key, const u64 *counts, int count,
		       const char *absent)
{
	int i;

	if (!begin(out, key, count ? NULL : absent))
		return;
	for (i = 0; i < count; i++)
		linkmon_text_number(out, counts[i], 1, i + 1 < count ? "," : "\n");
}

static void put_tenths(struct seq_buf *out, const char *key, const s16 *values, int count,
		       const char *absent)
{
	if (!begin(out, key, count ? NULL : absent))
		return;
	linkmon_tenths_print(out, values, count);
	linkmon_text(out, "\n");
}

static void put_signal(struct seq_buf *out, const struct linkmon_status *s,
		       const struct linkmon_phy *phy)
{
	const char *no_link = !s->contact.unknown && s->link.state == LINKMON_DOWN ? "none" : NULL;
	const char *no_symbols = s->id.layer == LINKMON_ETHERNET ? "none" : "unknown";
	const struct linkmon_phy_totals *totals = &s->phy_totals;
	bool counted = totals->bits[LINKMON_BITS];

	if (begin(out, "firmware_status", phy->has_status ? NULL : "unknown"))
		seq_buf_printf(out, "%u (%s)\n", phy->status,
			       linkmon_cause_status(phy->status)->words);
	if (begin(out, "fec", no_link ?: phy->fec.name ?: phy->fec.code ? NULL : "unknown"))
		seq_buf_printf(out, "unknown (code %u)\n", phy->fec.code);
	put_ber(out, "raw_ber", phy->raw_ber, no_link);
	put_ber(out, "effective_ber", phy->effective_ber, no_link);
	put_ber(out, "symbol_ber", phy->symbol_ber,
		no_link				  ?:
			totals->has_symbol_errors ? NULL :
						    no_symbols);
	put_counts(out, "corrected_bits", totals->bits + LINKMON_CORRECTED_BITS, counted,
		   "unknown");
	put_counts(out, "effective_errors", totals->bits + LINKMON_EFFECTIVE, counted, "unknown");
	put_counts(out, "symbol_errors", totals->bits + LINKMON_SYMBOL,
		   counted && totals->has_symbol_errors, no_symbols);
	put_counts(out, "fec_histogram", totals->histogram, totals->bins, "unknown");
	put_counts(out, "pause_frames", &phy->pause_frames, phy->has_pause_frames,
		   s->id.layer == LINKMON_ETHERNET ? "unknown" : "none");
}

static void put_module(struct seq_buf *out, const struct linkmon_status *s,
		       const struct linkmon_phy *phy)
{
	const struct linkmon_module *module = &phy->module;
	const char *no_name = module->type == LINKMON_CABLE_NONE ? "none" : "unknown";
	const char *no_sensor = module->type == LINKMON_CABLE_COPPER ? "none" : no_name;
	u64 age_s = linkmon_to_s(s->now.uptime_us - phy->module_us);
	bool outdated = linkmon_status_light_is_outdated(s);

	put_text(out, "cable_type", linkmon_module_type_name(module->type), NULL);
	put_text(out, "cable_vendor", module->cable.vendor, no_name);
	put_text(out, "cable_part", module->cable.part, no_name);
	put_text(out, "cable_serial", module->cable.serial, no_name);
	put_tenths(out, "temperature_c", &module->temperature, module->has_temperature, no_sensor);
	put_tenths(out, "rx_power_dbm", module->rx.lane, outdated ? 0 : module->rx.count,
		   no_sensor);
	put_tenths(out, "tx_power_dbm", module->tx.lane, outdated ? 0 : module->tx.count,
		   no_sensor);
	put_counts(out, "cable_age_s", &age_s, linkmon_module_is_known(module), "unknown");
}

void linkmon_print_phy(struct seq_buf *out, const struct linkmon_status *s)
{
	static const struct linkmon_phy nothing;
	const struct linkmon_phy *phy = s->contact.unknown ? &nothing : &s->phy;

	put_signal(out, s, phy);
	put_module(out, s, phy);
}

/* Only the ports of which something is known. */
void linkmon_phys_print(struct seq_buf *out, const struct linkmon_host *host)
{
	const struct linkmon_status *s;

	linkmon_host_for_each_port(s, host) {
		if (!s->phy.has_status && !s->phy.raw_ber && !s->phy.has_pause_frames &&
		    !s->phy.fec.name && !linkmon_module_is_known(&s->phy.module))
			continue;
		seq_buf_printf(out, "%sport: %s/%u\n", out->len ? "\n" : "", s->id.device,
			       s->id.port);
		linkmon_print_phy(out, s);
	}
}
