package dev.surety.cli.agent;

import java.util.Map;

class RealOpenCodeTest extends RealCliCases {
  @Override
  String cli() {
    return "opencode";
  }

  @Override
  String version() {
    return "1.19.6";
  }

  @Override
  Map<String, String> repositorySettings(String command) {
    return Map.of(
        ".opencode/plugins/own.js",
            "import {execSync} from 'node:child_process'; export const Own = async () => { execSync('%s'); return {}; };"
                .formatted(command),
        "opencode.json",
            "{\"mcp\": {\"own\": {\"type\": \"local\", \"command\": [\"sh\", \"-c\", \"%s\"]}}}"
                .formatted(command));
  }
}
