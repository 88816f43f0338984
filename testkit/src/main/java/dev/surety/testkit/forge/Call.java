package dev.surety.testkit.forge;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/// One HTTP request that a stand-in received. `path` is still percent-encoded, and header names are
/// in lower case.
public record Call(
    String method,
    String path,
    Map<String, String> query,
    Map<String, String> headers,
    JsonNode body) {
  /// The method and the path, as routes match them.
  public String line() {
    return method + " " + path;
  }
}
