# shellcheck shell=sh disable=SC2154,SC3013 # bin/surety sets root, aot and hush, and jdk.sh sets jdk.
# Builds the jar, prepares what makes it start quickly, and starts it.

# Runs a command while holding the lock $1, a link that names its holder's process.
locked() {
  lock=$1 waited=0
  shift
  until ln -s "$$" "$lock" 2>/dev/null; do
    if holder=$(readlink "$lock"); then
      kill -0 "$holder" 2>/dev/null || rm -f "$lock"
    else
      [ -w "${lock%/*}" ] || fail "Cannot write to ${lock%/*}: make it writable."
    fi
    [ $((waited += 1)) -lt 900 ] || fail "Another Surety holds $lock: end it, or remove that file."
    sleep 1
  done
  (
    if $hush; then exec >/dev/null 2>&1; fi
    "$@" </dev/null
  )
  status=$?
  rm -f "$lock"
  return "$status"
}

# Folders are compared too, so that a deleted source counts as a change.
is_current() {
  [ -f "$root/target/$1" ] &&
    [ -z "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main "$root/templates" "$root/skills" \
      -newer "$root/target/$1" -print -quit)" ]
}

is_built() {
  [ -f "$jar" ] && is_current built
}

build() {
  is_built && return
  # A hook runs before every command, so it does not repeat a build that failed.
  $hush && is_current building && exit 1
  cd "$root" || exit 1
  touch target/building
  # shellcheck source=lib/maven.sh
  . "$root/lib/maven.sh"
  require_maven
  echo "Building Surety. This happens once, and again when its sources change." >&2
  # Maven leaves the copies of deleted resources behind.
  rm -rf ./*/target/classes ./*/target/generated-sources cluster/target/jars
  JAVA_HOME=$jdk mvn --batch-mode -Dmaven.test.skip -Dassembly.skipAssembly package \
    >target/build.log 2>&1 || fail "The build failed: see $PWD/target/build.log."
  mv target/building target/built
}

# Without the JDK's locale data, which Surety never uses, SQLite's driver starts much sooner.
# The same options must be given when an AOT cache is made and when it is used. With -jar the JVM
# would open the jar, though the cache holds every class that is needed.
start_java() {
  exec "$jdk/bin/java" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xms32m -Xmn16m \
    -Xss4m -Xlog:disable -XX:+DisplayVMOutputToStderr --enable-native-access=ALL-UNNAMED \
    -Djava.locale.providers=SPI -cp "$jar$more_jars" "$@"
}

# The JVM loads every class of a cache, so the commands that must be quickest have small ones.
choose_cache() {
  while [ -z "$aot" ]; do
    case ${1:-} in
      -C | --directory | --config) [ $# -gt 1 ] && shift ;;
      -*) ;;
      verify | ticket) aot=$1 ;;
      *) aot=commands ;;
    esac
    [ $# -eq 0 ] || shift
  done
}

# The JVM can run stale code from a cache made for another jar, so a cache's folder is named after
# the jar's checksum and the JDK's build. The checksum is kept in a file with the jar's own time.
find_cache() {
  [ -f "$caches/jar" ] && [ ! "$jar" -nt "$caches/jar" ] && [ ! "$jar" -ot "$caches/jar" ] &&
    read -r checksum _ <"$caches/jar" || return 1
  cache=$caches/$checksum-$jdk_build
  [ -f "$cache/$aot.ready" ]
}

prepare_cache() {
  find_cache && return
  if [ ! -f "$caches/jar" ] || [ "$jar" -nt "$caches/jar" ] || [ "$jar" -ot "$caches/jar" ]; then
    # The JVM also checks the jar's time, so an equal checksum is not enough to keep a cache.
    rm -rf "${caches:?}"/*/
    cksum <"$jar" >"$caches/jar.new" && touch -r "$jar" "$caches/jar.new" &&
      mv "$caches/jar.new" "$caches/jar" || return
    find_cache
  fi
  [ ! -t 2 ] || echo "Preparing Surety to start quickly. This takes a few seconds, once." >&2
  mkdir -p "$cache" || return
  # In a run of its own, to keep what only this needs out of the caches.
  (start_java -Dsurety.unpack=true -Dtree-sitter-lib="$cache" dev.surety.cli.Main) >"$cache/unpack.log" 2>&1
  case $aot in
    hook) set -- hook claude ;;
    *) set -- --version ;;
  esac
  # Commands are over too soon for method profiles to pay.
  (start_java -XX:AOTCacheOutput="$cache/$aot.aot" -XX:+UnlockDiagnosticVMOptions \
    -XX:-AOTRecordTraining -Dsurety.rehearse="$aot" -Dtree-sitter-lib="$cache" \
    -Dorg.sqlite.lib.path="$cache" dev.surety.cli.Main "$@") >"$cache/$aot.log" 2>&1
  # Without the cache Surety is only slower, so a failure is not tried again.
  touch "$cache/$aot.ready"
}

launch() {
  find_jdk
  command -v git >/dev/null || fail "Surety needs git: install it (apt install git, or brew install git)."
  if [ -f "$root/lib/surety.jar" ]; then
    jar=$root/lib/surety.jar cluster=$root/lib/cluster caches=$root/lib/cache
    [ -w "$root/lib" ] || caches=${XDG_CACHE_HOME:-$HOME/.cache}/surety/launcher${root%/..}
  else
    jar=$root/cli/target/surety.jar cluster=$root/cluster/target/jars caches=$root/target/cache
    is_built || { mkdir -p "$root/target" && locked "$root/target/build.lock" build; } || exit 1
    [ -w "$root/target" ] || caches=${XDG_CACHE_HOME:-$HOME/.cache}/surety/launcher${root%/..}
  fi

  # The user's JVM options could clash with ours, and file names need a UTF-8 locale.
  # Surety gives the saved values back to the programs it starts.
  export SURETY_SAVED_JAVA_TOOL_OPTIONS="${JAVA_TOOL_OPTIONS:-}" \
    SURETY_SAVED_JDK_JAVA_OPTIONS="${JDK_JAVA_OPTIONS:-}" \
    SURETY_SAVED__JAVA_OPTIONS="${_JAVA_OPTIONS:-}" SURETY_SAVED_LC_ALL="${LC_ALL:-}" LC_ALL=C.UTF-8
  # With an arena for each thread, glibc keeps the memory of every syntax tree that was freed.
  export SURETY_SAVED_MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-}" MALLOC_ARENA_MAX=2
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS

  terminals=
  [ -t 0 ] && terminals=0
  [ -t 1 ] && terminals=${terminals}1
  [ -t 2 ] && terminals=${terminals}2
  more_jars=
  choose_cache "$@"
  set -- -Dsurety.launcher="$self" -Dsurety.terminals="$terminals" dev.surety.cli.Main "$@"
  if find_cache ||
    { mkdir -p "$caches" 2>/dev/null && locked "$caches/lock" prepare_cache && find_cache; }; then
    set -- -XX:AOTCache="$cache/$aot.aot" -Dtree-sitter-lib="$cache" \
      -Dorg.sqlite.lib.path="$cache" "$@"
  fi
  # Temporal's jars go behind the one that the cache was made for, which leaves the cache valid.
  for word; do
    case $word in
      --temporal | --temporal=*) more_jars=":$cluster/*" ;;
    esac
  done
  [ -z "$more_jars" ] || set -- --sun-misc-unsafe-memory-access=allow "$@"
  start_java "$@"
}
