package dev.surety.testkit.forge;

import java.util.HashMap;
import java.util.Map;

/// A stand-in's answer. A `String` body is sent as it is, and anything else as JSON.
public record Reply(int status, Map<String, String> headers, Object body) {
  public static Reply ok(Object body) {
    return new Reply(200, Map.of(), body);
  }

  public static Reply error(int status, String message) {
    return new Reply(status, Map.of(), Map.of("message", message));
  }

  public Reply with(String header, String value) {
    var all = new HashMap<>(headers);
    all.put(header, value);
    return new Reply(status, all, body);
  }
}
