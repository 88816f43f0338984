package dev.surety.access;

import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.config.Toml;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Sets one agent's `tools` in the text of a settings file, and leaves every other byte alone.
///
/// TOML can spell a table in several ways. Rather than parse them all, this tries an edit for each
/// and takes the first after which the file means the same but for that key.
final class ToolsSetting {
  private static final String STRING = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'[^'\\n]*+'";
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "\\btools[\"']?[ \\t]*=[ \\t]*(\\[(?:"
              + STRING
              + "|#[^\\n]*+|[\\s,]++)*+]|"
              + STRING
              + ")");

  private ToolsSetting() {}

  static String written(String text, String agent, List<String> tools) {
    var wanted = (ObjectNode) meaning(text).orElseThrow();
    if (agent.contains(":") && !wanted.path("agents").has(agent)) {
      throw new UserError(
          agent + " has no table of its own in which to set its tools",
          "Describe it under [agents] in surety.toml, and try it under that name.");
    }
    wanted
        .withObjectProperty("agents")
        .withObjectProperty(agent)
        .set("tools", Json.mapper().valueToTree(tools));
    return candidates(
            text,
            agent,
            tools.stream().map(Json::write).collect(Collectors.joining(", ", "[", "]")))
        .filter(candidate -> meaning(candidate).filter(wanted::equals).isPresent())
        .findFirst()
        .orElseThrow(() ->
            new UserError(
                "The settings of " + agent + " are written in a way that Surety cannot edit",
                "Give it a table of its own, [agents." + agent + "]."));
  }

  private static Stream<String> candidates(String text, String agent, String value) {
    var end = text.contains("\r\n") ? "\r\n" : "\n";
    var name = "[\"']?" + Pattern.quote(agent) + "[\"']?[ \\t]*";
    var whole = text.isEmpty() || text.endsWith("\n") ? text : text + end;
    var setting = "tools = " + value;
    return Stream.of(
            ASSIGNMENT
                .matcher(text)
                .results()
                .map(old -> text.substring(0, old.start(1)) + value + text.substring(old.end(1))),
            inserting(whole, name + "][^\\n]*\\n", _ -> setting + end),
            inserting(text, name + "=[ \\t]*\\{", _ -> " " + setting + ","),
            inserting(
                text,
                "(?m)^(?=([^\\n=#\\[]*" + name + "\\.))",
                dotted -> dotted.group(1) + setting + end),
            Stream.of(
                whole
                    + (text.isEmpty() ? "" : end)
                    + "[agents."
                    + agent
                    + "]"
                    + end
                    + setting
                    + end))
        .flatMap(edits -> edits);
  }

  private static Stream<String> inserting(
      String text, String after, Function<MatchResult, String> addition) {
    return Pattern.compile(after)
        .matcher(text)
        .results()
        .map(found ->
            text.substring(0, found.end()) + addition.apply(found) + text.substring(found.end()));
  }

  private static Optional<JsonNode> meaning(String text) {
    try {
      return Optional.of(Json.mapper().valueToTree(Toml.parse(text)));
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }
}
