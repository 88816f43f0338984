# shellcheck shell=bash
# A clone with scripted agents, for the scheduler's benchmarks. Each agent runs the lines of its
# ticket that start with its role. The test command does nothing, so all the time is Surety's own.

# shellcheck source=bench/timing.sh
. "$(dirname "${BASH_SOURCE[0]}")/timing.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}

# team REPOSITORY WORK_SETTINGS. With no repository, the clone holds one file.
team() {
  if [[ -n $1 ]]; then
    git clone --quiet --shared "$1" "$scratch/clone"
  else
    git init --quiet --initial-branch=main "$scratch/clone"
    echo "A shop" >"$scratch/clone/README"
    git -C "$scratch/clone" add README
    git -C "$scratch/clone" -c user.name=Bench -c user.email=bench@example.org commit --quiet -m Start
  fi
  mkdir "$scratch/agents"
  cat >"$scratch/agents/agent" <<'SCRIPT'
eval "$(sed -n "s/^$SURETY_ROLE: //p")"
[ "$SURETY_ROLE" = builder ] || echo '{"verdict": "accept", "findings": []}'
SCRIPT
  cat >"$scratch/surety.toml" <<TOML
test.command = "true"
roles = { builder = "maker", guardian = "judge" }
agents.maker = { command = ["sh", "$scratch/agents/agent"], retries = 0 }
agents.judge = { command = ["sh", "$scratch/agents/agent"], retries = 0 }
[work]
$2
TOML
  in_clone=("$surety" -C "$scratch/clone" --config "$scratch/surety.toml")
}

# ticket NUMBER SCRIPT prints a line to import. SCRIPT is the inside of a JSON string.
ticket() {
  printf '{"id":"b-%d","title":"Ticket %d","description":"%s"}\n' "$1" "$1" "$2"
}

adds() {
  echo "builder: echo $1 >note-$1.txt; echo Added note-$1.txt."
}

import_tickets() {
  cat >"$scratch/tickets.jsonl"
  "${in_clone[@]}" ticket import "$scratch/tickets.jsonl" >/dev/null
}

# The id of the ticket of each commit that has landed.
landed() {
  git -C "$scratch/clone" log --format='%(trailers:key=Ticket,valueonly)' HEAD..surety/landed | grep .
}
