# SPDX-License-Identifier: GPL-2.0
# The pure core, as paths below module/core. Whoever includes this names that folder in core-source.
linkmon-core := $(patsubst $(core-source)/%.c,%.o,$(sort $(wildcard $(core-source)/*/*.c)))
