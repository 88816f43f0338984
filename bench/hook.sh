#!/usr/bin/env bash
# Times `surety hook claude` beside `java -version`, in interleaved rounds. No command is run.
# Usage: bench/hook.sh REPOSITORY [ROUNDS]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
surety=${SURETY:-$here/../bin/surety}
rounds=${2:-30}

fail() {
  echo "error: $1" >&2
  exit 1
}

jdk=
# shellcheck source=lib/jdk.sh
. "$here/../lib/jdk.sh"
find_jdk
cd "${1:?Name a git repository.}"

names=("java -version" "screened (goal 0.25)" "parsed (goal 1.5)" "parsed, with a here-document (goal 1.5)" "parsed, and git asked (goal 1.5)")
# shellcheck disable=SC2016 # These are JSON strings, for the hook to read.
commands=(
  ''
  'git status --short && npm test'
  'git merge-base HEAD origin/main'
  'git commit -m \"$(cat <<EOF\nExplain gh pr merge\nEOF\n)\"'
  'git push origin feature/bench'
)

run() {
  if (($1 == 0)); then
    "$jdk/bin/java" -version 2>/dev/null
  else
    "$surety" hook claude <<<"{\"session_id\":\"bench\",\"hook_event_name\":\"PreToolUse\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"${commands[$1]}\"}}"
  fi
}

run 2
times=()
for ((round = 0; round < rounds; round++)); do
  for case in "${!names[@]}"; do
    start=${EPOCHREALTIME/[.,]/}
    run "$case"
    times[case]+="$((${EPOCHREALTIME/[.,]/} - start))"$'\n'
  done
done

for case in "${!names[@]}"; do
  median=$(printf '%s' "${times[case]}" | sort -n | sed -n "$(((rounds + 1) / 2))p")
  awk -v name="${names[case]}" -v time="$median" -v jvm="${jvm:=$median}" \
    'BEGIN { printf "%-42s %6.1f ms %5.2f JVM\n", name, time / 1000, time / jvm }'
done
