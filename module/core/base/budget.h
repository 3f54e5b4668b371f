/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A limit on how often something may happen, with room for a burst: a token bucket. Each use adds
 * its cost to a debt, and time pays the debt off. So one number holds it all.
 */
#ifndef LINKMON_BASE_BUDGET_H
#define LINKMON_BASE_BUDGET_H

#include "core/base/kernel.h"

struct linkmon_budget {
	s64 paid_off_us;
};

/* The earliest time at which the debt is no more than @credit_us. */
static inline s64 linkmon_budget_due(const struct linkmon_budget *budget, s64 credit_us)
{
	return budget->paid_off_us - credit_us;
}

static inline void linkmon_budget_spend(struct linkmon_budget *budget, s64 cost_us, s64 now_us)
{
	budget->paid_off_us = max(budget->paid_off_us, now_us) + cost_us;
}

/* Takes one token unless @burst of them, each worth @cost_us, are already out. */
static inline bool linkmon_budget_take(struct linkmon_budget *budget, s64 cost_us,
				       unsigned int burst, s64 now_us)
{
	if (linkmon_budget_due(budget, (burst - 1) * cost_us) > now_us)
		return false;
	linkmon_budget_spend(budget, cost_us, now_us);
	return true;
}

#endif
