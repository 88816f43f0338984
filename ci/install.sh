#!/bin/sh
# Builds Surety from the checkout that holds this script, and installs it in the folder $1.
# It needs a JDK 25 and Maven. A Maven older than 3.10, as a CI image may have, fetches a newer one.
set -eu
mkdir -p "${1:?Name the folder to install in.}/bin" "$1/lib"
destination=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

fail() {
  echo "error: $1" >&2
  exit 1
}

jdk=
# shellcheck source=lib/jdk.sh
. lib/jdk.sh
find_jdk
# shellcheck source=lib/maven.sh
. lib/maven.sh
if ! usable_maven && [ -n "$maven" ]; then
  newer=$(mktemp -d)
  trap 'rm -rf "$newer"' EXIT
  (cd "$newer" && JAVA_HOME=$jdk mvn --batch-mode --quiet dependency:copy -DoutputDirectory=. \
    -Dartifact=org.apache.maven:apache-maven:3.10.3:tar.gz:bin && tar -xzf ./*.tar.gz --strip-components=1)
  PATH=$newer/bin:$PATH
fi
require_maven
JAVA_HOME=$jdk mvn --batch-mode --quiet -Dmaven.test.skip -Dassembly.skipAssembly package
cp lib/*.sh cli/target/surety.jar "$destination/lib/"
cp ci/gitlab.sh "$destination/bin/surety-gitlab"
cp bin/surety "$destination/bin/"
