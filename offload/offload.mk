# The plugin for GCC's offload compilers; see docs/offload.md.

DEVICES ?= nvptx-none amdgcn-amdhsa
device_gcc = $(shell $(GCC) -dumpmachine)-accel-$(1)-gcc-$(shell $(GCC) -dumpversion)
device_headers = build/offload/$(1)/include/gcc-plugin.h

# The make that builds or installs the plugin for one device.
for_device = $(MAKE) GCC=$(call device_gcc,$(1)) OFFLOAD=$(1) \
  PLUGIN_DIR=$(dir $(shell $(call device_gcc,$(1)) -print-prog-name=lto1))plugin

.PHONY: offload install-offload uninstall-offload check-offload offload-packages

offload: offload-packages
	+@$(foreach device,$(DEVICES),$(MAKE) -s $(call device_headers,$(device)) && \
	  $(call for_device,$(device)) &&) :

# The target and the plugin of each device, for the tests.
DEVICE_PLUGINS = $(foreach device,$(DEVICES),$(device) \
  $(abspath $(BUILD)-$(firstword $(subst -, ,$(device)))/memopt.so))
check-offload: offload

install-offload: install offload
	+@$(foreach device,$(DEVICES),$(call for_device,$(device)) install &&) :

uninstall-offload:
	+@$(foreach device,$(DEVICES),$(call for_device,$(device)) uninstall &&) :

offload-packages:
	@config/packages.sh install-offload

$(call device_headers,%):
	@echo 'memopt: generating the headers for $*, which takes a few minutes'
	+@offload/headers.sh '$(GCC)' $(call device_gcc,$*) build/offload/$*
