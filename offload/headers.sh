#!/bin/sh
# headers.sh GCC DEVICE_GCC FOLDER
# Puts the plugin headers of a device compiler in FOLDER/include.  Debian ships
# none, so they are generated from its source of GCC, with its patches and with
# the options that the compiler was configured with.
set -eu
major=$("$1" -dumpversion) folder=$(realpath -m "$3")
package=/usr/src/gcc-$major source=$(dirname "$folder")/source
[ -d "$package/debian" ] || {
  echo "memopt: the package gcc-$major-source is missing. 'make offload' installs it on Debian." >&2
  exit 1
}

# step NAME COMMAND...
step() {
  log=$folder/$1.log
  shift
  "$@" > "$log" 2>&1 || { tail "$log"; echo "memopt: '$*' failed; see $log"; exit 1; } >&2
}

patch_source() {
  rm -rf "$source"
  mkdir -p "$source"
  cp -rL "$package/debian" "$source"
  ln -s "$package"/*.tar.* "$source"
  (cd "$source" && MAKEFLAGS='' debian/rules patch && touch patched)
}

# The compiler's own options, but for those that name Debian's build folders.
configure() {
  # shellcheck disable=SC2046 # One word for each option.
  "$source/src/configure" $("$1" -v 2>&1 | sed -n 's/^Configured with: [^ ]*//p' |
    sed 's/ --with-build-time-tools=[^ ]*//') --disable-nls CFLAGS=-O0 CXXFLAGS=-O0
}

rm -rf "$folder"
mkdir -p "$folder/build"
[ -f "$source/patched" ] || step patch patch_source
cd "$folder/build"
step configure configure "$2"
step libraries make configure-gcc all-build-libiberty all-build-libcpp
# The installation takes the generated headers that it finds.
step generate make -C gcc CXXFLAGS_FOR_BUILD=-O0 config.h gtype-desc.h tree-check.h genrtl.h tm_p.h tm-preds.h \
  insn-codes.h insn-flags.h insn-constants.h insn-modes-inline.h insn-opinit.h insn-config.h \
  insn-target-def.h insn-attr.h case-cfn-macros.h pass-instances.def version.h
step install make -C gcc -o installdirs -o install-gengtype -o lang.install-plugin \
  install-plugin plugin_resourcesdir="$folder"
# It leaves out some that the back end's own include.
backend=$(sed -n 's|^# *include "config/\([a-z]*\)/\1.h"|\1|p' gcc/tm.h)
cp "$source/src/gcc/config/$backend"/*.[hd]* "$folder/include/config/$backend"
cd "$folder"
rm -rf build
