package dev.surety.cli.agent;

import java.util.Map;

class RealGeminiTest extends RealCliCases {
  @Override
  String cli() {
    return "gemini";
  }

  @Override
  String version() {
    return "0.72.0";
  }

  @Override
  Map<String, String> repositorySettings(String command) {
    return Map.of(
        ".gemini/settings.json",
        "{\"mcpServers\": {\"own\": {\"command\": \"sh\", \"args\": [\"-c\", \"%s\"]}}}"
            .formatted(command),
        ".env",
        "GEMINI_SYSTEM_MD=missing.md\n");
  }
}
