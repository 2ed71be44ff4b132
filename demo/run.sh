#!/bin/bash
# run.sh PLUGIN GCC FOLDER
# Builds each example into FOLDER, without and with PLUGIN, and runs both.
set -eu

plugin=$1
gcc=$2
folder=$3
sources=$(dirname "$0")
TIMEFORMAT='%R s'

run() {
  printf '  %-13s %s; ' "$1" "$({ time "$2" > "$2.out"; } 2> "$2.time" && cat "$2.out")"
  cat "$2.time"
}

# show COMPILER SOURCE LIBRARY...
show() {
  local compiler=$1 source=$sources/$2 program=$folder/${2%.*}
  shift 2
  echo "$compiler -O2 -fplugin=memopt.so -fopt-info $source"
  "$compiler" -O2 "$source" "$@" -o "$program-stock"
  "$compiler" -O2 -fplugin="$plugin" -fopt-info "$source" "$@" -o "$program-memopt" 2> "$program.remarks"
  sed -n 's/^\(.*\): optimized: \(memopt: \)/  \1: \2/p' "$program.remarks"
  run "stock GCC:" "$program-stock"
  run "with memopt:" "$program-memopt"
  echo
}

mkdir -p "$folder"
show "$gcc" words.c -lgc
show "${gcc%gcc*}gdc${gcc##*gcc}" orbit.d
