package dev.surety.testkit;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A stand-in for the vendors' APIs, for tests that drive the real agent CLIs. It and the command
/// under test run in a network namespace that has nothing but loopback.
///
/// A script is a list of steps. The server keeps no state: a request gets the step whose number is
/// that of the tool results in it, or the last one.
public final class ScriptedModel {
  /// Free in every new namespace.
  public static final String URL = "http://127.0.0.1:" + ModelServer.PORT;

  public static final String KEY = "dummy-key-for-tests";

  private final Path folder;
  private final ArrayList<ModelServer.Script> scripts = new ArrayList<>();

  public ScriptedModel(Path folder) {
    try {
      this.folder = Files.createTempDirectory(folder, "model");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    scripts.add(new ModelServer.Script("", new ArrayList<>()));
  }

  /// What points each CLI at the server. Codex needs a provider as well, unless Surety starts it.
  public static Map<String, String> variables() {
    return Map.of(
        "ANTHROPIC_BASE_URL", URL,
        "ANTHROPIC_API_KEY", KEY,
        "OPENAI_BASE_URL", URL + "/v1",
        "OPENAI_API_KEY", KEY,
        "GOOGLE_GEMINI_BASE_URL", URL,
        "GEMINI_API_KEY", KEY);
  }

  /// Skips the test unless `cli` and the sandbox are installed, and gives a name for `--agent`.
  public static String agent(String cli) {
    List.of(cli, "bwrap", "srt").forEach(Tools::require);
    return switch (cli) {
      case "codex" -> "codex:gpt-5.5";
      case "opencode" -> "opencode:anthropic/claude-sonnet-4-5";
      default -> cli;
    };
  }

  /// The steps that follow answer requests that hold `text`, such as a model's name or a word of a
  /// prompt. A later script outranks an earlier one.
  public ScriptedModel when(String text) {
    scripts.add(new ModelServer.Script(text, new ArrayList<>()));
    return this;
  }

  /// Calls the CLI's shell tool.
  public ScriptedModel runs(String command) {
    return add(new ModelServer.Step.Shell(command));
  }

  /// Calls a tool by the name that the CLI gives it.
  public ScriptedModel calls(String tool, String jsonArguments) {
    return add(new ModelServer.Step.Call(tool, jsonArguments));
  }

  public ScriptedModel says(String text) {
    return add(new ModelServer.Step.Say(text));
  }

  public ScriptedModel fails(int status, String message) {
    return add(new ModelServer.Step.Fail(status, message));
  }

  public Transcript serve(TestRepository repository, String... command) {
    return serve(repository, List.of(command));
  }

  /// Runs `command` in the repository, beside the server. The repository's own variables outrank
  /// [#variables].
  public Transcript serve(TestRepository repository, List<String> command) {
    var line = new ArrayList<>(List.of(Tools.require("bwrap").toString()));
    line.addAll(List.of("--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"));
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp"));
    try (var out = new ObjectOutputStream(Files.newOutputStream(folder.resolve("scripts")))) {
      out.writeObject(scripts.toArray(ModelServer.Script[]::new));
      line.add(
          Path.of(ModelServer.class.getProtectionDomain().getCodeSource().getLocation().toURI())
              .toString());
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    line.addAll(List.of(ModelServer.class.getName(), folder.toString()));
    line.addAll(command);
    var environment = new HashMap<>(variables());
    environment.putAll(repository.environment());
    return Transcript.of(repository.root(), environment, line.toArray(String[]::new));
  }

  /// Each request so far, on one line: its path, its headers and its body.
  public List<String> requests() {
    var file = folder.resolve("requests");
    try {
      return Files.exists(file) ? Files.readAllLines(file) : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ScriptedModel add(ModelServer.Step step) {
    scripts.getLast().steps().add(step);
    return this;
  }
}
