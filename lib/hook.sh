# shellcheck shell=sh disable=SC2034 # launch.sh reads aot and hush.
# Answers an agent's hook. Most commands pass here, with no JVM. Agents go ahead on any exit status
# but 2, so whatever goes wrong on a command that may merge ends in that status.

# The next two lines are written from Screen.java, and ScreenTest says how when they are stale.
has_word() { case $1 in *merge*|*Merge*|*push*|*send-pack*|*accept*|*graphql*|*mutation*|*/refs/*|*/contents*|*/repository/*|*alias*|*waive*|*approve*|*--human*|*--excuse*|*signoff*|*--post*|*surety/gate*|*repo\ sync*|*APPROVE*) ;; *) return 1 ;; esac; }
has_disguise() { case $1 in *\$*|*\`*|*\\\\*|*\\u00[2-7]*|*[a-zA-Z/-]\'[a-zA-Z/\'\\-]*|*[a-zA-Z/-]\\\"[a-zA-Z/\'\\-]*|*[a-zA-Z/-]\{*|*\}[a-zA-Z/-]*|*\\/*|*printf*|*base64*|*xargs*|*parallel*|*pulls/*|*gh[!a-z]*|*hub[!a-z./]*|*glab*|*tea[!a-z]*|*fj[!a-z]*) ;; *) return 1 ;; esac; }

# Whether the arguments name a hook. Sets hook_name, observes and prints_json.
is_hook() {
  words='' observes=false prints_json=false
  while [ $# -gt 0 ]; do
    case $1 in
      -C | --directory | --config) [ $# -gt 1 ] && shift ;;
      -h | --help) return 1 ;;
      --observe) observes=true ;;
      --json) prints_json=true ;;
      -*) ;;
      *) words="$words/$1" ;;
    esac
    shift
  done
  case $words in
    /hook/claude | /hook/codex | /hook/gemini) hook_name=agent ;;
    /hook/pre-push | /hook/pre-push/*) hook_name=git ;;
    *) return 1 ;;
  esac
}

may_merge() {
  case $hook_name:$payload in
    git:* | *:) return 0 ;;
    *'"Stop"'* | *'"AfterAgent"'* | *'"SessionStart"'*) [ "$call" != "$payload" ] || return 1 ;;
  esac
  has_word "$call" || has_word "$(printf '%s' "$call" | tr -d "\\\\\"'")"
}

hook_fault() {
  if ! $observes && may_merge; then
    echo "Surety refused this: it may merge, and could not be checked, because $1. Run \`surety doctor\`." >&2
    exit 2
  fi
  echo "Surety let this pass unchecked, because $1. Run \`surety doctor\`." >&2
  exit 0
}

answer_hook() {
  # A little over Surety's own limit, so that it is the one to refuse.
  payload=$(head -c 8400000) || hook_fault "its input could not be read"
  call=$payload
  case $hook_name:$payload in
    git:*) ;;
    *'"tool_input"'*)
      aot=hook
      case $payload in
        *'"mcp_'*) ;;
        *)
          call=${payload#*\"tool_input\"}
          has_word "$call" || has_disguise "$call" || $prints_json || [ ${#payload} -gt 2000000 ] || exit 0
          ;;
      esac
      # These need git and the gate, which only the large cache holds.
      case $call in *git\ push* | *-match-head-commit* | *--sha*) aot=commands ;; esac
      ;;
  esac

  seconds=${SURETY_HOOK_SECONDS:-150}
  trap 'kill "$worker"; hook_fault "it took more than $seconds seconds"' ALRM
  (
    # Hosts wait for every holder of the hook's pipes, and a build may outlast the deadline.
    hush=true
    start_surety "$@"
  ) <<EOF &
$payload
EOF
  worker=$!
  (
    trap 'kill $!; exit' TERM
    sleep "$seconds" &
    wait $! && kill -0 "$worker" && kill -ALRM $$
  ) >/dev/null 2>&1 &
  watchdog=$!
  trap 'kill "$worker" "$watchdog"; hook_fault "it was interrupted"' HUP INT TERM
  wait "$worker"
  status=$?
  kill "$watchdog" 2>/dev/null
  case $status in
    0 | 2) exit "$status" ;;
    *) hook_fault "Surety ended with status $status" ;;
  esac
}
