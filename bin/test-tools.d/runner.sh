# shellcheck shell=bash disable=SC2154 # bin/install-test-tools sets tools.
# The sandboxes, and every test runner that Surety detects.
from_apt bubblewrap socat ripgrep postgresql \
  python3-pytest python3-pip python3-venv python3-pytest-django python3-django python3-psycopg2
ln -sfn /usr/bin/python3 "$tools/bin/python3"
command -v cargo >/dev/null || from_apt cargo

from_npm srt @anthropic-ai/sandbox-runtime@0.0.78
expose srt/node_modules/.bin/srt
from_npm javascript jest@30.5.2 vitest@3.2.4 vite@6.3.5 mocha@11.7.1 pnpm@10.34.11
expose javascript/node_modules/.bin/pnpm

from_conda go go-nocgo=1.26.3
expose go/bin/go
from_conda gradle --no-deps gradle=9.3.1
expose gradle/bin/gradle
