# shellcheck shell=bash disable=SC2154 # bin/install-test-tools sets node_arch.
# The agent CLIs. Claude Code and OpenCode are taken as the native programs that their wrappers fetch.
from_npm agents "@anthropic-ai/claude-code-linux-$node_arch@2.1.361" @openai/codex@0.182.0 \
  @google/gemini-cli@0.72.0 "opencode-linux-$node_arch@1.19.6"
expose "agents/node_modules/@anthropic-ai/claude-code-linux-$node_arch/claude"
expose agents/node_modules/.bin/codex
expose agents/node_modules/.bin/gemini
expose "agents/node_modules/opencode-linux-$node_arch/bin/opencode"
