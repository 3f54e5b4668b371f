# SPDX-License-Identifier: GPL-2.0
# The KUnit suites as a plain program. Run from the project's root, by "make check".

OUT ?= build/check
SANITIZE ?= -fsanitize=address,undefined -fno-sanitize-recover=all

core-source := module/core
include $(core-source)/objects.mk

product := $(addprefix $(OUT)/$(core-source)/,$(linkmon-core)) $(OUT)/userspace/userspace.o
tests := $(patsubst %.c,$(OUT)/%.o,$(wildcard kunit/*.c) kunit/native/main.c)

# The three that -Wextra adds and the kernel takes out again are off here too.
flags := -std=gnu11 -O2 -g $(SANITIZE) -MMD -Werror -Wall -Imodule -Iuserspace -Ikunit/native
$(product): flags += -Wextra -Wmissing-prototypes -Wno-unused-parameter -Wno-sign-compare \
	-Wno-missing-field-initializers

$(OUT)/suites: $(product) $(tests)
	$(CC) $(SANITIZE) -o $@ $^

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(flags) -c -o $@ $<

-include $(product:.o=.d) $(tests:.o=.d)
