# SPDX-License-Identifier: GPL-2.0

VERSION := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)
KVER ?= $(shell uname -r)
KDIR ?= /lib/modules/$(KVER)/build
PREFIX ?= /usr/local
KERNEL ?= 6.12

export VERSION KVER KDIR PREFIX DESTDIR

.PHONY: all tool install install-tools uninstall deb rpm clean demo shell check test test-kernels \
	test-arm64 test-install kunit coverage stress bench help

all: ## build ib_linkmon.ko for the running kernel, or for KVER= or KDIR=
	@test -d "$(KDIR)" || { echo "$(KDIR) is missing: install the headers for $(KVER)" >&2; false; }
	$(MAKE) -C "$(KDIR)" M="$(CURDIR)" modules

tool: ## build ib-linkmon into build/tool
	@packaging/needs tool
	@$(MAKE) -s -j"$$(nproc)" -f tool/Makefile OUT=build/tool

install: tool ## install through DKMS with the tool and the service, and start recording
	@packaging/install system

install-tools: tool ## install only the tool and the service, for a module built elsewhere
	@packaging/install tools

uninstall: ## stop recording and remove what was installed, but not the configuration
	@packaging/install remove

deb rpm: ## build those packages into build/
	@packaging/needs $@
	@packaging/build $@

clean: ## remove build products; the cache of test kernels stays
	rm -rf build module/probes.h module/probes.log Module.symvers modules.order
	find . -name .git -prune -o -type f \( -name '*.o' -o -name '*.ko' -o -name '.*.cmd' \
		-o -name '*.mod' -o -name '*.mod.c' \) -exec rm {} +

demo: ## boot a guest and play a short story; needs no hardware
	@packaging/needs demo
	@tests/lab/boot $(KERNEL) tests/guest/demo

shell: ## the same, and then stay in that guest
	@packaging/needs demo
	@INTERACTIVE=1 tests/lab/boot $(KERNEL) 'tests/guest/demo; tests/guest/shell'

check: ## run the core's tests with no kernel, under ASan and UBSan; DAYS=2000, and CASES=TEXT picks
	@$(MAKE) -s -j"$$(nproc)" -f kunit/native/Makefile OUT="$(or $(OUT),build/check)"
	@days=$(or $(DAYS),2000) "$(or $(OUT),build/check)/suites" "$(CASES)"

test: ## run the linters and every test; ONLY="JOB..." picks from tests/run
	@packaging/needs test
	@tests/run $(ONLY)

test-kernels: ## boot the guest tests on 5.10, 6.1, 6.12 and 7.3; TESTS="FILE[:TEST]..." picks
	@packaging/needs test
	@tests/run guest-5.10 guest-6.1 guest-6.12 guest-7.3

test-arm64: ## boot the simulator's guest tests on an emulated arm64; TESTS= picks
	@packaging/needs arm64
	@tests/run guest-arm64

test-install: ## install, reboot, upgrade and purge the deb under real systemd (slow)
	@packaging/needs test
	@tests/install/run

kunit: ## run the KUnit suites through kunit.py in the kernel tree KSRC=, leaving it as it was
	@kunit/run "$(KSRC)" $(KUNIT_ARGS)

coverage: ## the KUnit suites' line coverage of module/core
	@tests/lab/coverage

stress: ## everything at once on the debug kernel, for DURATION=1800 seconds with SEED=1
	@packaging/needs test
	@ACCEL=$${ACCEL:-tcg,thread=multi} TIMEOUT=0 \
		tests/lab/boot debug tests/guest/stress $(or $(DURATION),1800) $(or $(SEED),1)

bench: ## measure beside sysfs, rdma link, ibstat and node_exporter
	@packaging/needs test
	@tests/bench/run

help: ## this list
	@awk -F ':.*## ' 'NF == 2 && !/^\t/ { printf "make %-14s %s\n", $$1, $$2 }' Makefile
