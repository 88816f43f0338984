#!/usr/bin/env bash
# Measures Surety's own time per test run: writing the tree, reading the report, caching the result
# and cleaning up. Usage: bench/test-runner.sh REPOSITORY [RUNS [TEST_FILE...]]
set -euo pipefail
surety=${SURETY:-$(dirname "$0")/../bin/surety}
runs=${2:-7}
files=("${@:3}")
clone=$(mktemp -d)
trap 'rm -rf "$clone"' EXIT
git clone --quiet --shared "$1" "$clone"

# Prints the first and the median of each run's total time less its test command's.
measure() {
  local own
  own=$({ "$surety" -C "$clone" test HEAD "${files[@]}" --repeat "$runs" --json || (($? == 2)); } |
    grep -o '"command_ms":[0-9]*,"total_ms":[0-9]*' |
    awk -F '[:,]' -v ran="$2" '{ print $4 - ran * $2 }')
  printf '%-8s first in a process %4d ms, median of %d %4d ms\n' "$1" "$(head -n 1 <<<"$own")" \
    "$runs" "$(sort -n <<<"$own" | sed -n "$(((runs + 1) / 2))p")"
}

measure run 1
measure cached 0

# The sandbox starts within the test command's time, so it is measured on a command that does nothing.
printf '[test]\ncommand = "true # python"\n' >"$clone/surety.toml"
"$surety" -C "$clone" test HEAD --repeat "$runs" --json | grep -o '"command_ms":[0-9]*' | cut -d : -f 2 |
  sort -n | sed -n "$(((runs + 1) / 2))s/.*/sandbox  median & ms, to be added to a run/p"
