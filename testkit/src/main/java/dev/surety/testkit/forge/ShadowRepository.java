package dev.surety.testkit.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// The bare repository behind the Duo stand-in's shadow project.
public final class ShadowRepository {
  private final TestRepository clone;
  private final Path bare;

  ShadowRepository(TestRepository clone, String url) {
    this.clone = clone;
    bare = clone.root().resolveSibling("shadow.git");
    clone.git("init", "--quiet", "--bare", "--initial-branch=main", bare.toString());
    clone.git("config", "url." + bare.toUri() + ".insteadOf", url + ".git");
  }

  public String git(String... arguments) {
    return run(arguments).check().out().strip();
  }

  /// Commits by branch name.
  public Map<String, String> branches() {
    return git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
        .lines()
        .map(row -> row.split(" ", -1))
        .collect(Collectors.toMap(row -> row[0], row -> row[1]));
  }

  public Optional<String> read(String revision, String path) {
    return Optional.of(run("cat-file", "blob", revision + ":" + path))
        .filter(shown -> shown.exit() == 0)
        .map(Transcript::out);
  }

  /// Refuses every push from now on, as a push rule would.
  public void closePushes() {
    git("config", "receive.hideRefs", "refs");
  }

  /// Commits actions in the shape that GitLab's commits API takes, and returns the commit. As
  /// there, creating a file that exists, or changing one that does not, is refused.
  Optional<String> commit(
      String branch, Optional<String> start, String message, Iterable<JsonNode> actions) {
    var tips = branches();
    var parent = Optional.ofNullable(tips.get(start.orElse(branch)));
    if ((start.isPresent() && tips.containsKey(branch)) || (parent.isEmpty() && !tips.isEmpty())) {
      return Optional.empty();
    }
    var present =
        new HashSet<>(
            parent.map(id -> git("ls-tree", "-r", "--name-only", id)).orElse("").lines().toList());
    var contents = new HashMap<String, String>();
    var stream =
        new StringBuilder(
            "commit refs/heads/"
                + branch
                + "\ncommitter Duo <duo@example.org> now\n"
                + data(message.getBytes(UTF_8)));
    parent.ifPresent(id -> stream.append("from ").append(id).append('\n'));
    for (var action : actions) {
      var kind = action.path("action").asString();
      var path = action.path("file_path").asString();
      if (present.add(path) != kind.equals("create")) {
        return Optional.empty();
      }
      if (action.has("content")) {
        var content = action.path("content").asString();
        contents.put(
            path,
            data(
                action.path("encoding").asString("").equals("base64")
                    ? Base64.getDecoder().decode(content)
                    : content.getBytes(UTF_8)));
      }
      var mode = action.path("execute_filemode").asBoolean(false) ? "100755" : "100644";
      stream.append(
          kind.equals("delete")
              ? "D " + path + "\n"
              : "M " + mode + " inline " + path + "\n" + contents.get(path));
    }
    try {
      Files.writeString(bare.resolve("import"), stream, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var script =
        "git fast-import --quiet --date-format=now <\"$GIT_DIR/import\" && git rev-parse \"$0\"";
    return Optional.of(
        clone
            .run(Map.of("GIT_DIR", bare.toString()), "sh", "-c", script, branch)
            .check()
            .out()
            .strip());
  }

  /// Runs a job's script on a commit's files, as a runner would.
  Transcript runJob(String commit, JsonNode job) {
    var variables = new HashMap<String, String>();
    job.path("variables").forEachEntry((name, value) -> variables.put(name, value.asString()));
    var checkout =
        "exec 2>&1; mkdir \"$0/job-$1\"; cd \"$0/job-$1\"; git --git-dir=\"$0\" archive \"$1\" | tar x\n";
    var script =
        job.path("script").valueStream().map(JsonNode::asString).collect(Collectors.joining("\n"));
    return clone.run(variables, "sh", "-ec", checkout + script, bare.toString(), commit);
  }

  private Transcript run(String... arguments) {
    return clone.run(
        Map.of(),
        Stream.concat(Stream.of("git", "--git-dir=" + bare), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private static String data(byte[] bytes) {
    return "data " + bytes.length + "\n" + new String(bytes, StandardCharsets.ISO_8859_1) + "\n";
  }
}
