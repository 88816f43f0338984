# shellcheck shell=bash
# The agent CLIs. Claude Code and OpenCode are taken as the native programs that their wrappers fetch.
node_arch=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
from_npm agents "@anthropic-ai/claude-code-linux-$node_arch@2.1.328" @openai/codex@0.169.0 \
  @google/gemini-cli@0.61.0 "opencode-linux-$node_arch@1.18.33"
expose "agents/node_modules/@anthropic-ai/claude-code-linux-$node_arch/claude"
expose agents/node_modules/.bin/codex
expose agents/node_modules/.bin/gemini
expose "agents/node_modules/opencode-linux-$node_arch/bin/opencode"
