// SPDX-License-Identifier: GPL-2.0
#include "rig.h"

/* Each finding is raised and cleared at least once. */
static const struct timeline timelines[] = {
	{ "a_spare_port_is_unused_until_it_links",
	  "set_down; lid=0xffff; add; 1h; is OK unused:info; has never linked, disabled or no module; "
	  "has mlxlink; has swap one part at a time; up; 1s; is OK" },
	{ "a_30_s_outage_outlives_itself",
	  "add; down; 30s; is CRITICAL link_down:critical dropped:warning; "
	  "has down for 30s, Polling; has was 200 Gb/sec (4X HDR). Check the cable; up; 1s; "
	  "has outage_ms=30000; 568s; is WARNING dropped:warning; 2s; is OK; has verdict=OK findings=none" },
	{ "down_with_a_link_is_not_activated",
	  "add; down; phys=5; 1s; has not activated; has subnet manager" },
	{ "forget_makes_a_dead_port_unused",
	  "add; down; 11m; forget; is OK unused:info; has not in use; has drops: 1" },
	{ "a_remembered_dead_port_is_critical_after_grace",
	  "remember=200000; down; add; is WARNING link_down:warning; 1h; is CRITICAL link_down:critical; has 200 Gb/sec (remembered)" },
	{ "an_expected_dead_port_is_critical_after_grace",
	  "expect=0; down; add; 179s; is WARNING link_down:warning; 1s; is CRITICAL link_down:critical" },
	{ "an_interface_set_down",
	  "ethernet; grace_s=0; add; set_down; 1s; is OK disabled:info; expect=0; "
	  "is CRITICAL disabled:critical; up; 1s; is OK" },
	{ "training_that_cycles",
	  "down; add; train; 5s; down; 1s; train; 1s; down; 1s; is OK unused:info; train; 1s; down; 1s; "
	  "is WARNING negotiation_failing:warning unused:info; has enabled speeds SDR,DDR,QDR; "
	  "speed=16; init; 1s; up; 1s; has 56 Gb/sec (4X FDR); is OK" },
	{ "training_that_sticks_and_then_gives_up",
	  "train; add; 59s; is OK unused:info; 2s; is WARNING negotiation_failing:warning unused:info; "
	  "down; 8m; is WARNING negotiation_failing:warning unused:info; 2m; is OK unused:info" },
	{ "no_subnet_manager_on_a_new_port",
	  "init; speed=32; add; 29s; is OK; has 100 Gb/sec (4X EDR); 1s; "
	  "is WARNING no_subnet_manager:warning; 1h; is WARNING no_subnet_manager:warning; up; 1s; is OK" },
	{ "no_subnet_manager_on_a_wanted_port",
	  "remember=0; init; add; is WARNING no_subnet_manager:warning; 100s; armed; 80s; "
	  "is CRITICAL no_subnet_manager:critical; up; 1s; is OK" },
	{ "a_link_that_boots_at_1x",
	  "down; remember=10000; add; width=1; speed=1; init; 1s; up; 1s; is WARNING narrow_link:warning; "
	  "has link=1X-SDR; has Reset the switch port from another node; width=2; 5s; is OK" },
	{ "only_1x_is_enabled", "width=1; width_enabled=1; add; is OK; lacks narrow_link" },
	{ "2x_and_1x_xdr_are_products", "width=16; add; is OK; width=1; speed=256; 5s; is OK" },
	{ "omni_path_on_fewer_lanes",
	  "layer=1; width=1; speed=32; expect=100000; add; is WARNING narrow_link:warning; has 1 to 3 lanes" },
	{ "a_link_that_boots_at_2x",
	  "remember=200000; width=16; add; is WARNING degraded:warning" },
	{ "degraded_until_forgotten",
	  "add; width=16; 5s; is WARNING degraded:warning; has its best is 200 Gb/sec (4X HDR); forget; is OK" },
	{ "slow_as_it_always_was",
	  "speed=32; add; is OK; expect=200000; is CRITICAL below_expected:critical; "
	  "has expected 200 Gb/sec; speed=64; 5s; is OK" },
	{ "an_expected_rate_replaces_the_guesses", "add; expect=50000; width=1; 5s; is OK" },
	{ "a_nominal_rate_is_not_judged",
	  "layer=3; speed=32; expect=200000; pcie_generation=1; add; is OK; has 100 Gb/sec (nominal)" },
	{ "a_bond_loses_a_member",
	  "ethernet; whole_bond=1; bond_size=2; bond_up=2; mbps=200000; add; is OK; bond_up=1; "
	  "mbps=100000; 5s; is WARNING bond_degraded:warning; has bond_members: 1/2; has members=1/2; "
	  "has drops: 0; bond_up=2; mbps=200000; 5s; is OK" },
	{ "a_bond_is_dissolved",
	  "ethernet; whole_bond=1; mbps=200000; add; whole_bond=0; mbps=100000; 5s; is OK" },
	{ "a_slow_slot_matters_only_below_the_port_s_rate",
	  "pcie_generation=4; add; is OK; speed=128; 5s; is WARNING pcie_degraded:warning; "
	  "has 16 GT/s x16 where both ends support 32 GT/s x16; pcie_generation=5; 1m; is OK" },
	{ "five_drops_in_a_day",
	  "poll_ms=600000; add; x4 down|1s|up|1h; is OK; down; 1s; up; 1h; is WARNING dropped:warning; "
	  "has 5 drops in the last 24h; 20h; is OK" },
	{ "flapping_ends_a_window_after_the_last_drop",
	  "add; x3 down|1s|up|4m; is CRITICAL flapping:critical; 358s; is CRITICAL flapping:critical; "
	  "2s; is OK" },
	{ "a_new_flap_count_applies_at_once",
	  "add; x3 down|1s|up|1s; flap_count=4; is WARNING dropped:warning; flap_count=2; "
	  "is CRITICAL flapping:critical" },
	{ "a_switch_upgrade",
	  "add; down; 20s; x2 init|3s|down|15s; width=16; init; 1s; up; 1s; has drops: 3; "
	  "is WARNING degraded:warning dropped:warning; ack; is WARNING degraded:warning" },
	{ "symbol_errors",
	  "add; symbols=120; 5s; is OK; symbols=1; 5s; is WARNING link_errors:warning; 1h; is OK" },
	{ "a_week_of_steady_errors_never_stops_alarming",
	  "poll_ms=18000; add; x33600 symbols=1|18s; x200 symbols=1|18s|is WARNING link_errors:warning" },
	{ "a_recovery",
	  "add; recoveries=1; 5s; is WARNING link_errors:warning; 10m; is OK; recoveries=1; 5s; ack; is OK" },
	{ "an_integrity_error", "add; integrity_16ths=16; 5s; is WARNING link_errors:warning" },
	{ "an_omni_path_retransmission_is_none",
	  "layer=1; speed=32; add; integrity_16ths=16; 5s; is OK" },
	{ "errors_around_a_drop_are_normal",
	  "add; symbols=500; down; 1s; symbols=500; recoveries=3; up; 10s; is WARNING dropped:warning; "
	  "has symbol_error: 1000" },
	{ "a_saturated_counter",
	  "symbols=65535; link_downed=255; add; is OK counter_saturated:info; "
	  "has symbol_error, link_downed counters are full; reset_counters; 5s; is OK" },
	{ "codes_that_make_no_rate",
	  "speed=0x11; add; is WARNING invalid_reading:warning; speed=64; 5s; is OK; state=9; 5s; "
	  "is WARNING invalid_reading:warning; has state code 9; state=4; 5s; is OK" },
	{ "a_driver_that_reports_nothing_is_no_fault",
	  "layer=3; state=0; phys=0; add; 1h; is UNKNOWN invalid_reading:info; has its driver reports no state; "
	  "state=9; 5s; is WARNING invalid_reading:warning" },
	{ "firmware_that_hangs",
	  "add; hang=1; hint; 1999ms; has state: 4: ACTIVE; 1ms; has state: unknown (the device does; "
	  "7s; is UNKNOWN; 1s; is CRITICAL unresponsive:critical; unhang; 1s; is OK" },
	{ "firmware_that_fails",
	  "add; fail=110; hint; 9s; is UNKNOWN; 1s; is CRITICAL unresponsive:critical; "
	  "has (error -110); fail=0; 1s; is OK" },
	{ "findings_age_on_a_hung_device",
	  "add; down; 1s; up; 1s; hang=1; 11m; is CRITICAL unresponsive:critical" },
	{ "a_fatal_event",
	  "poll_ms=3600000; add; fatal; 1d; is CRITICAL device_fatal:critical; ack; is OK; fatal; remove; "
	  "is CRITICAL device_fatal:critical device_gone:critical; add; is WARNING device_reset:warning" },
	{ "a_healthy_device_is_removed",
	  "add; remove; 179s; is WARNING device_gone:warning; 1s; is CRITICAL device_gone:critical; "
	  "absence=1; has as 0000:3b:00.0; has it has left the PCI bus; add; is OK" },
	{ "a_spare_one_is", "down; add; remove; 1h; is UNKNOWN device_gone:info" },
	{ "an_unresponsive_device_is_removed",
	  "add; fail=5; 20s; remove; is CRITICAL device_gone:critical" },
	{ "a_virtual_port_stays_at_info_unless_expected",
	  "virtual=1; add; down; 1s; is OK link_down:info dropped:info; expect=0; "
	  "is CRITICAL link_down:critical dropped:warning" },
	{ "ignore_beats_everything", "expect=0; add; down; fatal; 1s; ignore=1; is UNKNOWN" },
	{ "advice_for_an_interface_set_down",
	  "ethernet; set_down; add; has eth0 is set down. To use it, run ip link set eth0 up." },
	{ "advice_for_a_driver_that_names_no_netdev",
	  "ethernet; no_netdev; add; is UNKNOWN disabled:info; has its driver names no netdev for it" },
	{ "advice_for_a_slow_ethernet_link",
	  "ethernet; add; mbps=25000; 5s; has the switch port's speed and ethtool eth0." },
	{ "advice_for_a_missing_subnet_manager",
	  "add; init; 70s; has the link is up but INIT, and has waited 1m10s. Check with sminfo" },
	{ "advice_for_link_errors",
	  "add; symbols=200; recoveries=2; 5s; "
	  "has 200 symbol errors in the last hour and 2 recovery, integrity or overrun errors" },
};

TIMELINE_TEST(finding, timelines)

LINKMON_SUITE(findings, ROWS_CASE(finding));
