#!/usr/bin/env bash
# The steps of action.yml. Inputs arrive as variables and a request's text is read from the event's
# file, so nothing that a stranger wrote is ever part of a script.
set -euo pipefail
source_root=$(cd "$(dirname "$0")/.." && pwd)
home=$RUNNER_TEMP/surety
read -rd '' -a arguments <<<"${INPUT_ARGUMENTS:-}" || true
status=0

fail() {
  echo "::error title=Surety::$1"
  exit 1
}

event() {
  jq -r "$1 // empty" "$GITHUB_EVENT_PATH"
}

# Runs Surety, logs what it says with workflow commands switched off, and puts the result in the
# job's summary as a code block. Sets status.
summarise() {
  local pause result=$RUNNER_TEMP/surety-result
  pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$pause"
  "$home/bin/surety" "$@" 2>&1 | tee "$result" || status=$?
  echo "::$pause::"
  { printf '### Surety %s\n\n' "$INPUT_COMMAND" && head -c 500000 "$result" | sed 's/^/    /'; } >>"$GITHUB_STEP_SUMMARY"
}

# Tells the later steps what this runner lacks, and names the build for the cache.
survey() {
  case $INPUT_COMMAND in
    verify | gate | trial | retrial | probation) ;;
    *) fail "The command must be verify, gate, trial, retrial or probation." ;;
  esac
  local build jdk=
  build=$(cd "$source_root" && find pom.xml ./*/pom.xml ./*/src/main bin lib skills templates -type f -print0 |
    LC_ALL=C sort -z | xargs -0 cat | git hash-object --stdin)
  # shellcheck source=lib/jdk.sh
  jdk=$(fail() { exit 0; } && . "$source_root/lib/jdk.sh" && find_jdk && echo "$jdk")
  printf 'key=%s\njdk=%s\n' "$build" "$jdk" >>"$GITHUB_OUTPUT"
}

# Ubuntu's AppArmor denies bubblewrap its user namespace, so that is lifted where it is in the way.
sandbox() {
  if ! command -v bwrap socat rg | awk 'END { exit NR != 3 }'; then
    sudo apt-get -qq update
    sudo apt-get -qq install --yes --no-install-recommends bubblewrap socat ripgrep
  fi
  bwrap --ro-bind / / --unshare-net true 2>/dev/null ||
    sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
  command -v srt >/dev/null || npm install --global --ignore-scripts @anthropic-ai/sandbox-runtime@0.0.84
}

verify() {
  local number before change=() comment=()
  number=$(event .pull_request.number)
  before=$(event '.merge_group.base_sha // .before')
  if [[ $number && ${GITHUB_TOKEN:-} ]]; then
    change=(--pr "$number")
    [[ ${INPUT_COMMENT:-} != true ]] || comment=(--comment)
  elif [[ $number ]]; then
    event '.pull_request | .title + "\n\n" + (.body // "")' >"$RUNNER_TEMP/surety-claim"
    change=("$(event '.pull_request | .base.sha + ".." + .head.sha')" --claim-file "$RUNNER_TEMP/surety-claim")
  elif [[ $before ]] && git cat-file -e "$before^{commit}" 2>/dev/null; then
    change=("$before..$GITHUB_SHA")
  else
    change=("$GITHUB_SHA")
  fi
  "$home/bin/surety" verify "${change[@]}" "${comment[@]}" "${arguments[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY" || status=$?
  ((status == 1)) || "$home/bin/surety" verify "${change[@]}" "${arguments[@]}" --format github || true
}

# Events about a fork's checks name no request, so it is found by its head.
gate() {
  local number head
  number=$(event '.pull_request.number // .inputs.request')
  head=$(event '.workflow_run.head_sha // .check_run.head_sha // .sha')
  if [[ ! $number && $head ]]; then
    number=$(git ls-remote origin 'refs/pull/*/head' | awk -F '[\t/]' -v head="$head" '$1 == head { print $4 }' | sort -n | tail -n 1)
  fi
  if [[ ! $number ]]; then
    echo "No request has this commit as its head."
    return
  fi
  [[ $number =~ ^[0-9]+$ ]] || fail "The request must be a number."
  summarise gate check "$number" --post "${arguments[@]}"
  # The posted status is the decision. This job fails only if it could not make one.
  ((status == 1)) || status=0
}

# Runs a command between two exchanges of the ledger. A read-only token cannot send its records.
with_ledger() {
  "$home/bin/surety" ledger sync --pull
  summarise "$@" "${arguments[@]}"
  "$home/bin/surety" ledger sync || echo "::warning title=Surety::The new records were not pushed. The job needs contents: write."
}

trial() {
  local site=$RUNNER_TEMP/surety-site
  mkdir -p "$site"
  with_ledger trial --report "$site/index.html" "$@"
  [[ ! -f $site/index.html ]] || echo "site=$site" >>"$GITHUB_OUTPUT"
}

run() {
  [[ ! ${INPUT_TOKEN:-} ]] || export GITHUB_TOKEN=$INPUT_TOKEN
  case $INPUT_COMMAND in
    verify) verify ;;
    gate) gate ;;
    trial) trial ;;
    retrial) trial --stale ;;
    probation) with_ledger probation ;;
  esac
  exit "$status"
}

case $1 in
  survey) survey ;;
  install) [[ -x $home/bin/surety ]] || "$source_root/ci/install.sh" "$home" ;;
  sandbox) sandbox ;;
  run) run ;;
esac
