# shellcheck shell=sh disable=SC2034 # Those who source this file use jdk.
# Finds a JDK of version 25 or later, without starting one. Sets jdk and jdk_build.

usable_jdk() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
  jdk_build=
  while IFS='="' read -r key _ value _; do
    case $key in
      JAVA_RUNTIME_VERSION) jdk_build=$value ;;
      JAVA_VERSION) jdk_build=${jdk_build:-$value} ;;
    esac
  done <"$1/release"
  case $jdk_build in
    2[5-9]* | [3-9][0-9]*) jdk=$1 ;;
    *) return 1 ;;
  esac
}

find_jdk() {
  if [ -n "${SURETY_JAVA_HOME:-}" ]; then
    usable_jdk "$SURETY_JAVA_HOME" && return
    fail "SURETY_JAVA_HOME does not hold a JDK 25: point it at one, or unset it."
  fi
  for candidate in "${JAVA_HOME:-/none}" "${JAVA_HOME_25_X64:-/none}" /usr/lib/jvm/* /usr/java/* \
    /opt/java/* /opt/*jdk* "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    "${HOME:-}"/.asdf/installs/java/* "${HOME:-}"/.local/share/mise/installs/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    usable_jdk "$candidate" && return
  done
  candidate=$(command -v java) && candidate=$(readlink -f "$candidate") &&
    usable_jdk "${candidate%/bin/java}" && return
  fail "Surety needs a JDK 25: install one (such as Temurin 25), or set SURETY_JAVA_HOME to yours."
}
