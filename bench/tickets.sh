#!/usr/bin/env bash
# Times the ticket commands at 8,000 tickets, and `show` at 80,000, in units of `java -version`.
# Usage: bench/tickets.sh [REPOSITORY]. The boards are made in throwaway clones. Needs hyperfine.
set -euo pipefail

surety=$(realpath "${SURETY:-$(dirname "$0")/../bin/surety}")
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
"$java" -version 2>&1 | grep -q 'version "2[5-9]' || {
  echo "Set JAVA_HOME to JDK 25, whose start-up is the unit." >&2
  exit 1
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A fifth of the tickets are open, and nearly every ticket is blocked by an earlier one.
board() {
  git clone --quiet --shared --no-checkout "${repository}" "$scratch/$1"
  awk -v count="$1" 'BEGIN {
    srand(1)
    why = sprintf("%300s", ""); gsub(/ /, "w", why)
    for (i = 0; i < count; i++) {
      time = sprintf("2026-01-%02dT%02d:%02d:00Z", 1 + i % 28, i % 24, i % 60)
      printf "{\"id\":\"b-%d\",\"title\":\"Ticket %d of the benchmark\",\"description\":\"%s\",", i, i, why
      printf "\"status\":\"%s\",\"priority\":%d,\"issue_type\":\"task\",", i < count * 0.8 ? "closed" : "open", rand() * 5
      printf "\"created_at\":\"%s\",\"updated_at\":\"%s\",\"labels\":[\"area-%d\"]", time, time, i % 20
      if (i >= 54) {
        printf ",\"dependencies\":[{\"issue_id\":\"b-%d\",\"depends_on_id\":\"b-%d\",\"type\":\"blocks\"}]", i, i - 1 - int(rand() * (i < 1000 ? i : 1000))
      }
      print "}"
    }
  }' | "$surety" -C "$scratch/$1" ticket import - >&2
}

repository=${1:-$(dirname "$0")/..}
board 8000
board 80000
small="'$surety' -C '$scratch/8000' ticket"

hyperfine --shell=none --warmup 2 --runs "${RUNS:-15}" --style none --export-csv "$scratch/times.csv" \
  -n "java -version" "'$java' -version" \
  -n "show (goal 3)" "$small show b-7000" \
  -n "show --json (goal 3)" "$small show b-7000 --json" \
  -n "show at 80000 (goal: no slower)" "'$surety' -C '$scratch/80000' ticket show b-70000" \
  -n "create (goal 3)" "$small create Another -t bug -p 1" \
  -n "ready --json (goal 5)" "$small ready --json" \
  -n "list --json (goal 5)" "$small list --json" \
  -n "list --all (goal 5)" "$small list --all" \
  -n "list --all --json (goal 5)" "$small list --all --json" 2>"$scratch/log" || {
  cat "$scratch/log" >&2
  exit 1
}
awk -F, 'NR == 2 { jvm = $4 }
  NR > 1 { printf "%-32s %4.0f ms median %4.0f ms CPU %4.1f JVM\n", $1, $4 * 1000, ($5 + $6) * 1000, $4 / jvm }' "$scratch/times.csv"
