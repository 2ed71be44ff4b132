#!/bin/sh
# packages.sh install               installs what packages.txt lists, but for GPUs and long runs
# packages.sh install-offload       installs what the build for GPUs needs
# packages.sh install-all           installs all of it
# packages.sh check-build GCC CXX   names a package that the build lacks
# packages.sh check-run             likewise for the demo
# packages.sh check-test            likewise for the tests
set -eu

lacks() {
  echo "memopt: the package $1 is missing: $2. 'make setup' installs it on Debian." >&2
  exit 1
}

need_program() {
  command -v "$1" > /dev/null || lacks "$2" "there is no $1"
}

need_header() {
  echo "#include <$2>" | "$1" -xc++ -E - > /dev/null 2>&1 || lacks "$3" "there is no $2"
}

is_installed() {
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2> /dev/null)" = installed ]
}

install_missing() {
  missing=
  for package; do
    is_installed "$package" || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  $as_root apt-get update
  # shellcheck disable=SC2086 # One word for each package.
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y $missing
}

# install_packages PURPOSE|...
install_packages() {
  install_missing gcc
  major=$(gcc -dumpversion)
  # shellcheck disable=SC2046 # One word for each package.
  install_missing $(sed -E "/^($1) /!d; s/.* //; s/MAJOR/$major/" "$(dirname "$0")/packages.txt")
}

check_build() {
  need_program "$1" "$(basename "$1")"
  need_program "$2" g++
  [ -f "$("$1" -print-file-name=plugin)/include/gcc-plugin.h" ] ||
    lacks "gcc-$("$1" -dumpversion)-plugin-dev" "$1 has no plugin headers"
  need_header "$2" gmp.h libgmp-dev
  need_header "$2" mpc.h libmpc-dev
}

check_run() {
  need_program gdc gdc
  need_header g++ gc.h libgc-dev
}

case ${1-} in
    install) install_packages 'build|run|test|lint' ;;
  install-offload) install_packages 'build|offload' ;;
  install-all) install_packages '[a-z]+' ;;
  check-build) check_build "$2" "$3" ;;
  check-run) check_run ;;
  check-test)
    check_run
    need_program runtest dejagnu
    need_program gdb gdb
    ;;
  *)
    sed -n 's/^# p/p/p' "$0" >&2
    exit 2
    ;;
esac
