# shellcheck shell=sh disable=SC2154 # jdk.sh sets jdk.
# Checks the Maven that builds Surety.

# Sets maven to the version on the PATH, and succeeds if that is 3.10 or later.
usable_maven() {
  maven=$(JAVA_HOME=$jdk mvn --batch-mode --version 2>/dev/null | sed -n 's/.*Apache Maven \([0-9.]*\).*/\1/p')
  case $maven in
    3.[1-9][0-9]* | [4-9].*) ;;
    *) return 1 ;;
  esac
}

require_maven() {
  usable_maven ||
    fail "Building Surety needs Maven 3.10${maven:+, not $maven}: install it (sdk install maven, or brew install maven)."
}
