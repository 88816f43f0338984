#!/bin/sh
# Builds Surety from the checkout that holds this script, and installs it in the folder $1.
# It needs Maven and a JDK 25.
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
JAVA_HOME=$jdk mvn --batch-mode --quiet -Dmaven.test.skip -Dassembly.skipAssembly package
cp lib/*.sh cli/target/surety.jar "$destination/lib/"
cp ci/gitlab.sh "$destination/bin/surety-gitlab"
cp bin/surety "$destination/bin/"
