# SPDX-License-Identifier: GPL-2.0

core-source := $(src)/module/core
include $(core-source)/objects.mk

obj-m := ib_linkmon.o
ib_linkmon-y := $(addprefix module/, announce.o client.o device.o event_file.o files.o host.o \
	host_files.o main.o names.o orders.o params.o port.o recall.o registry.o tick.o views.o) \
	$(addprefix module/hw/, ask.o bus.o describe.o mlx5.o netdev.o notifier.o) \
	$(addprefix module/core/,$(linkmon-core))

linkmon-version := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' $(src)/dkms.conf)
ccflags-y += -I$(src)/module -I$(obj)/module -DLINKMON_VERSION='"$(linkmon-version)"' \
	'-Dpr_fmt(fmt)=KBUILD_MODNAME ": " fmt'

# OFED and DOCA replace ib_core: its headers come first, and its symbol versions win.
ifeq ($(origin OFA_DIR),undefined)
OFA_DIR := $(shell sh $(src)/scripts/ofed-tree $(KERNELRELEASE))
endif
ifneq ($(OFA_DIR),)
NOSTDINC_FLAGS += -I$(OFA_DIR)/include -I$(OFA_DIR)/include/uapi
ccflags-y += $(addprefix -include ,$(wildcard $(OFA_DIR)/include/linux/compat-2.6.h))
KBUILD_EXTRA_SYMBOLS += $(OFA_DIR)/Module.symvers
endif
linkmon-symvers := $(or $(OFA_DIR),$(objtree))/Module.symvers

quiet_cmd_probe = PROBE   $@$(if $(OFA_DIR), against $(OFA_DIR))
      cmd_probe = sh $< $(linkmon-symvers) $(obj)/module/probes.log $(CC) \
		  $(filter-out -Wp$(comma)-M%,$(c_flags)) >$@

$(obj)/module/probes.h: $(src)/scripts/probe $(src)/scripts/probes.c \
			$(wildcard $(linkmon-symvers)) FORCE
	$(call if_changed,probe)

$(addprefix $(obj)/,$(ib_linkmon-y)): $(obj)/module/probes.h

targets += module/probes.h
clean-files += module/probes.log
