# shellcheck shell=bash
# Starts what a run's tests need. Each function returns once its service is ready.

# start_service START READY: with no READY, START has two seconds to come up or to fail.
start_service() {
  local process tries
  bash -c "$1" &
  process=$!
  for ((tries = 0; tries < 600; tries++)); do
    if [[ -n $2 ]] && bash -c "$2" >/dev/null 2>&1; then return; fi
    if ! kill -0 "$process" 2>/dev/null; then
      wait "$process" || return
      [[ -n $2 ]] || return 0
    fi
    [[ -n $2 ]] || ((tries < 20)) || return 0
    sleep 0.1
  done
  return 1
}

# start_postgres FOLDER: a new cluster, reached as PGHOST, PGPORT, PGUSER and PGDATABASE say.
start_postgres() (
  local data=$1 as=() programs
  for programs in /usr/lib/postgresql/*/bin /usr/pgsql-*/bin /opt/homebrew/opt/postgresql*/bin; do
    PATH=$PATH:$programs
  done
  if pg_isready --quiet; then return; fi
  rm -rf "$data"
  # PostgreSQL refuses to run as root. In a user namespace of its own, root is nobody.
  if ((EUID == 0)) && unshare --user true 2>/dev/null; then
    as=(unshare --user)
  elif ((EUID == 0)); then
    as=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    data=$(mktemp -d /tmp/surety-postgres.XXXXXX) && chown 65534 "$data" && cd / || return
  fi
  "${as[@]}" initdb --no-sync --auth=trust --encoding=UTF8 --locale=C --username="$PGUSER" \
    "$data" >/dev/null || return
  "${as[@]}" postgres -D "$data" -F -k '' -h "$PGHOST" -p "$PGPORT" >"$1.log" 2>&1 &
  start_service true "pg_isready --dbname=postgres" || { cat "$1.log" && return 1; }
  [[ $PGDATABASE == postgres ]] || createdb "$PGDATABASE"
)
