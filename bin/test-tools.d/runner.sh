# shellcheck shell=bash disable=SC2154 # bin/install-test-tools sets tools and node_arch.
# The sandboxes, and every test runner that Surety detects.
from_apt bubblewrap curl socat ripgrep postgresql \
  python3-pytest python3-pip python3-venv python3-pytest-django python3-django python3-psycopg2
ln -sfn /usr/bin/python3 "$tools/bin/python3"
command -v cargo >/dev/null || from_apt cargo

from_npm srt @anthropic-ai/sandbox-runtime@0.0.84
expose srt/node_modules/.bin/srt
from_npm javascript jest@30.5.2 vitest@5.1.2 vite@8.4.6 mocha@12.0.3 "@pnpm/exe.linux-$node_arch@12.31.0"
expose "javascript/node_modules/@pnpm/exe.linux-$node_arch/pnpm"

from_conda go go-nocgo=1.26.3
expose go/bin/go
from_conda gradle --no-deps gradle=9.3.1
expose gradle/bin/gradle
