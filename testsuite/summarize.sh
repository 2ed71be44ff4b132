#!/bin/sh
# summarize.sh SUM...
# Adds up DejaGnu's sum files, and fails unless each ran to its end cleanly.
set -eu

passed=0
failed=0
for sum in "$@"; do
  good=$(grep -c '^PASS:' "$sum" || true)
  bad=$(grep -cE '^(FAIL|XPASS|UNRESOLVED|ERROR):' "$sum" || true)
  if [ "${good:-0}" = 0 ] || ! grep -q '=== memopt Summary ===' "$sum"; then
    echo "$sum: the suite did not run to its end" >&2
    bad=$((${bad:-0} + 1))
  fi
  [ "$bad" = 0 ] || echo "see ${sum%.sum}.log" >&2
  passed=$((passed + ${good:-0}))
  failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
