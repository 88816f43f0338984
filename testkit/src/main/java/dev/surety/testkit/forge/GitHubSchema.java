package dev.surety.testkit.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// GitHub's published GraphQL schema, run by one Node process that ends with this JVM.
final class GitHubSchema {
  private static @Nullable Process node;

  private GitHubSchema() {}

  /// Starts it, or skips the test.
  static synchronized Process require() {
    var modules = Tools.requireInstalled("github-schema/node_modules");
    var program = Tools.require("node");
    if (node == null) {
      try (var script =
          Objects.requireNonNull(GitHubSchema.class.getResourceAsStream("graphql.js"))) {
        node =
            new ProcessBuilder(
                    program.toString(),
                    "--eval",
                    new String(script.readAllBytes(), UTF_8),
                    modules.toString())
                .redirectErrorStream(true)
                .start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return node;
  }

  /// Gives the `result` of a call's document over the fixture `root`, and the `mutations` it asked
  /// for.
  static synchronized JsonNode run(JsonNode call, JsonNode root) {
    var process = require();
    try {
      process
          .outputWriter(UTF_8)
          .write(
              StandIn.object(
                      "query", call.get("query"), "variables", call.get("variables"), "root", root)
                  + "\n");
      process.outputWriter(UTF_8).flush();
      return StandIn.JSON.readTree(process.inputReader(UTF_8).readLine());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
