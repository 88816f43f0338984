#!/usr/bin/env bash
# The scripts of the GitLab jobs, installed as surety-gitlab beside surety. Inputs and a request's
# text arrive as variables, so nothing that a stranger wrote is ever part of a script.
set -euo pipefail
surety=$(dirname "$0")/surety
read -rd '' -a arguments <<<"${SURETY_ARGUMENTS:-}" || true

fail() {
  echo "error: $1" >&2
  exit 1
}

verify() {
  local change=() comment=() claim status=0
  if [[ ${CI_MERGE_REQUEST_IID:-} && ${GITLAB_TOKEN:-} ]]; then
    change=(--pr "$CI_MERGE_REQUEST_IID" --repo "$CI_MERGE_REQUEST_PROJECT_URL")
    comment=(--comment)
  elif [[ ${CI_MERGE_REQUEST_IID:-} ]]; then
    claim=$(mktemp)
    printf '%s\n\n%s\n' "$CI_MERGE_REQUEST_TITLE" "${CI_MERGE_REQUEST_DESCRIPTION:-}" >"$claim"
    change=("$CI_MERGE_REQUEST_DIFF_BASE_SHA..${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" --claim-file "$claim")
    [[ ${CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED:-} != true ]] ||
      echo "warning: GitLab gives jobs only the start of this description. With a GITLAB_TOKEN, all of it is read." >&2
  else
    change=("$CI_COMMIT_SHA")
  fi
  # The request may have left a link under the report's name.
  rm -f surety-code-quality.json
  "$surety" verify "${change[@]}" "${comment[@]}" "${arguments[@]}" || status=$?
  ((status == 1)) || "$surety" verify "${change[@]}" "${arguments[@]}" --format gitlab >surety-code-quality.json || true
  return "$status"
}

gate() {
  [[ $CI_PROJECT_ID == "$CI_MERGE_REQUEST_PROJECT_ID" ]] ||
    fail "A fork's own pipeline cannot be trusted with the gate. A maintainer has to run the pipeline in the parent project."
  "$surety" gate check "$CI_MERGE_REQUEST_IID" --repo "$CI_MERGE_REQUEST_PROJECT_URL" "${arguments[@]}"
}

# Runs a command between two exchanges of the ledger. A job's own token cannot push.
with_ledger() {
  local status=0 login
  "$surety" ledger sync --pull
  "$surety" "$@" "${arguments[@]}" || status=$?
  login=$(printf 'oauth2:%s' "${GITLAB_TOKEN:-}" | base64 | tr -d '\n')
  GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$CI_SERVER_URL/.extraHeader" GIT_CONFIG_VALUE_0="Authorization: Basic $login" \
    "$surety" ledger sync || echo "warning: The new records were not pushed. GITLAB_TOKEN needs write_repository." >&2
  return "$status"
}

trial() {
  mkdir -p surety-site
  with_ledger trial --report surety-site/index.html "$@"
}

case ${1:-} in
  verify) verify ;;
  gate) gate ;;
  regate) "$surety" gate retry --event "$TRIGGER_PAYLOAD" ;;
  trial) trial ;;
  retrial) trial --stale ;;
  probation) with_ledger probation ;;
  *) fail "The job must be verify, gate, regate, trial, retrial or probation." ;;
esac
