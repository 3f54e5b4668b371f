# SPDX-License-Identifier: GPL-2.0
# The pure core, which the module and the KUnit suites both link.
linkmon-core := advice.o answer.o caps.o carrier.o carrier_drops.o config.o counters.o drops.o findings.o \
	history.o host.o identity.o match.o metrics.o negotiation.o pcie.o port_text.o rate.o \
	record.o registers.o remember.o schedule.o state.o summary.o tally.o text.o throttle.o tracker.o \
	transition.o verdict.o window.o
