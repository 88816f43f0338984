# shellcheck shell=bash disable=SC2034 # Those who source this file use surety and jdk.
# What the benchmarks share.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
surety=${SURETY:-$root/bin/surety}

fail() {
  echo "error: $1" >&2
  exit 1
}

# shellcheck source=lib/jdk.sh
. "$root/lib/jdk.sh"
find_jdk

# The wall time of a command, which may refuse (exit status 2) but not fail.
milliseconds() {
  local start=${EPOCHREALTIME/[.,]/} status=0
  "$@" >/dev/null 2>&1 || status=$?
  ((status == 0 || status == 2)) || fail "$* ended with status $status"
  echo $(((${EPOCHREALTIME/[.,]/} - start) / 1000))
}

peak_megabytes() {
  echo $(($({ /usr/bin/time -f %M "$@" 2>&1 >/dev/null || true; } | tail -n 1) / 1024))
}

median() {
  printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"
}

ratio() {
  awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}
