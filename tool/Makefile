# SPDX-License-Identifier: GPL-2.0
# ib-linkmon, which links the module's core. Run from the project's root, by "make tool".

OUT ?= build/tool
CFLAGS ?= -O2 -g

core-source := module/core
include $(core-source)/objects.mk

version := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)
core := $(addprefix $(OUT)/$(core-source)/,$(linkmon-core)) $(OUT)/userspace/userspace.o
parts := $(patsubst %.c,$(OUT)/%.o,$(wildcard tool/base/*.c tool/past/*.c tool/service/*.c tool/fabric/*.c))
commands := $(patsubst %.c,$(OUT)/%.o,$(wildcard tool/commands/*.c) tool/main.c)
tests := $(patsubst %.c,$(OUT)/%.o,$(wildcard tests/tool/*.c) kunit/native/main.c)

# The three that -Wextra adds and the kernel takes out again are off here too.
flags := -std=gnu11 -D_GNU_SOURCE -DLINKMON_VERSION='"$(version)"' -MMD -Itool -Imodule -Iuserspace \
	-Wall -Wextra -Wmissing-prototypes -Wno-unused-parameter -Wno-sign-compare \
	-Wno-missing-field-initializers
$(tests): flags += -Ikunit -Ikunit/native

$(OUT)/ib-linkmon: $(commands) $(parts) $(OUT)/core.a
$(OUT)/tool-tests: $(tests) $(parts) $(OUT)/core.a
$(OUT)/ib-linkmon $(OUT)/tool-tests:
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -ljson-c -lmnl -libmad

# An archive, so that only what the tool uses is linked.
$(OUT)/core.a: $(core)
	rm -f $@ && $(AR) qcs $@ $^

$(OUT)/tool/main.o $(OUT)/tool/commands/report.o: dkms.conf

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(flags) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

-include $(patsubst %.o,%.d,$(core) $(parts) $(commands) $(tests))
