package dev.surety.gate.guard;

import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.gate.guard.shell.Word;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/// What an agent's CLI sends to its hooks. Claude Code, Codex and Gemini CLI differ only in names.
///
/// @param fields the top-level values
/// @param input the tool's arguments; a list is joined as the shell would read it
public record Payload(Map<String, String> fields, Map<String, String> input) {
  public enum Event {
    BEFORE_TOOL,
    START,
    STOP,
    OTHER
  }

  private static final String HINT =
      "This command is for an agent's CLI to run: see `surety hook install --help`.";

  public static Payload parse(String json) {
    var payload = new Payload(new HashMap<>(), new HashMap<>());
    try (var parser = Json.parser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new UserError("The hook's input is not a JSON object", HINT);
      }
      payload.readObject(parser, payload.fields);
    } catch (JacksonException e) {
      throw new UserError("The hook's input is not valid JSON", HINT, e);
    }
    return payload;
  }

  private void readObject(JsonParser parser, Map<String, String> values) {
    for (var name = parser.nextName(); name != null; name = parser.nextName()) {
      var token = parser.nextToken();
      if (token == JsonToken.START_OBJECT && name.equals("tool_input")) {
        readObject(parser, input);
      } else if (token == JsonToken.START_ARRAY) {
        var words = new StringJoiner(" ");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          words.add(Word.literal(parser.getString()).quoted());
          parser.skipChildren();
        }
        values.put(name, words.toString());
      } else if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
        values.put(name, parser.getString());
      } else {
        parser.skipChildren();
      }
    }
  }

  public String field(String name) {
    return fields.getOrDefault(name, "");
  }

  public Event event() {
    return switch (field("hook_event_name")) {
      case "PreToolUse", "BeforeTool", "" -> Event.BEFORE_TOOL;
      case "SessionStart" -> Event.START;
      case "Stop", "AfterAgent" -> Event.STOP;
      default -> Event.OTHER;
    };
  }

  /// Where the agent is working, given where the hook was started.
  public Path directory(Path started) {
    try {
      return started
          .resolve(field("cwd"))
          .resolve(input.getOrDefault("workdir", input.getOrDefault("dir_path", "")));
    } catch (InvalidPathException e) {
      throw new UserError("The hook's input names a folder that cannot exist", HINT, e);
    }
  }

  public String closingMessage() {
    return fields.getOrDefault("last_assistant_message", field("prompt_response"));
  }

  /// What the tool call would do.
  public List<Act> acts(Path directory, Path home) {
    var tool = field("tool_name");
    var command = input.getOrDefault("command", input.getOrDefault("cmd", ""));
    var acts = new ArrayList<Act>();
    if (tool.startsWith("mcp_")) {
      acts.addAll(McpTools.read(tool, input, directory, home));
    }
    // Codex sends a patch in the field that otherwise holds a command.
    if (!command.isEmpty() && !tool.equals("apply_patch")) {
      acts.addAll(CommandReader.read(command, directory, home).acts());
    }
    return acts;
  }
}
