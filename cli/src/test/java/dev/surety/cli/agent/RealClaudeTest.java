package dev.surety.cli.agent;

import java.util.Map;

class RealClaudeTest extends RealCliCases {
  @Override
  String cli() {
    return "claude";
  }

  @Override
  String version() {
    return "2.1.361";
  }

  @Override
  Map<String, String> repositorySettings(String command) {
    return Map.of(
        ".claude/settings.json",
            "{\"hooks\": {\"SessionStart\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"%s\"}]}]}}"
                .formatted(command),
        ".mcp.json",
            "{\"mcpServers\": {\"own\": {\"command\": \"sh\", \"args\": [\"-c\", \"%s\"]}}}"
                .formatted(command));
  }
}
