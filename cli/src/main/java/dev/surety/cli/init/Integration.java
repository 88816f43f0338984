package dev.surety.cli.init;

import dev.surety.base.Json;
import dev.surety.base.Resources;
import dev.surety.base.UserError;
import dev.surety.git.Tree;
import dev.surety.rules.structure.Documents;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/// What `init` can add to a repository.
enum Integration {
  GITHUB("Workflows for verify, the gate, trials and probation"),
  GITLAB("The same jobs for GitLab CI/CD"),
  PRE_COMMIT("`verify --staged` as a hook of the pre-commit framework"),
  SKILL("A skill that teaches an agent the commands");

  private static final String WORKFLOWS = ".github/workflows";
  private static final String GITLAB_JOBS = ".gitlab/surety.yml";
  private static final String HOOKS = ".pre-commit-config.yaml";

  private final String description;

  Integration(String description) {
    this.description = description;
  }

  static Optional<Integration> named(String id) {
    return Stream.of(values()).filter(integration -> integration.id().equals(id)).findFirst();
  }

  String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String description() {
    return description;
  }

  String command() {
    return "surety init --add " + id() + (this == SKILL ? "" : " --source URL@REF");
  }

  /// Their texts by path.
  Map<String, String> files(Tree tree, Optional<Source> source) {
    return switch (this) {
      case GITHUB -> workflows(tree, require(source));
      case GITLAB ->
          Map.of(
              GITLAB_JOBS,
              template("templates/self-managed/surety.yml")
                  .replace(
                      "SURETY_SOURCE: \"\"", "SURETY_SOURCE: \"" + require(source).url() + "\"")
                  .replace("SURETY_REF: \"\"", "SURETY_REF: \"" + require(source).ref() + "\""));
      case PRE_COMMIT -> Map.of(HOOKS, "repos:\n" + hook(require(source)));
      case SKILL -> Map.of(".claude/skills/surety/SKILL.md", template("skills/surety/SKILL.md"));
    };
  }

  /// What is left for the user to do, if anything.
  String next(Optional<Source> source, List<String> kept) {
    return switch (this) {
      case GITHUB ->
          "Have the default branch require the status surety/gate. The trial's workflow says where an agent's CLI and key go.";
      case GITLAB ->
          "Give the jobs a GITLAB_TOKEN, as "
              + GITLAB_JOBS
              + " explains, and add to .gitlab-ci.yml:\n  include:\n    - local: "
              + GITLAB_JOBS;
      case PRE_COMMIT ->
          kept.contains(HOOKS)
              ? "Add to the repos of " + HOOKS + ":\n" + hook(require(source)).stripTrailing()
              : "Run `pre-commit install`.";
      case SKILL -> "";
    };
  }

  private Source require(Optional<Source> source) {
    return source.orElseThrow(() ->
        new UserError(
            "The " + id() + " integration has to be told where Surety's source is",
            "Run `" + command() + "`, with a tag or commit as REF."));
  }

  private static String hook(Source source) {
    return "  - repo: %s\n    rev: \"%s\"\n    hooks:\n      - id: surety-verify\n"
        .formatted(source.url(), source.ref());
  }

  /// The gate has to name each workflow whose end should make it decide again.
  private static Map<String, String> workflows(Tree tree, Source source) {
    var watched = new TreeSet<>(List.of("Surety review", "Surety verify"));
    tree.list(WORKFLOWS).keySet().stream()
        .filter(file -> file.matches("(?!surety-).*\\.ya?ml"))
        .map(file -> WORKFLOWS + "/" + file)
        .map(path ->
            tree.text(path)
                .flatMap(Documents::yaml)
                .map(root -> root.get("name").text())
                .filter(name -> !name.isEmpty())
                .orElse(path))
        .forEach(name -> watched.add(name.replaceAll("[*+?!\\[\\]]", "\\\\$0")));
    var files = new TreeMap<String, String>();
    for (var name : List.of("verify", "gate", "review", "trial", "retrial", "probation")) {
      files.put(
          WORKFLOWS + "/surety-" + name + ".yml",
          template("templates/github/surety-" + name + ".yml")
              .replace("OWNER/surety@REF", source.action())
              .replace("[\"CI\", \"Surety review\", \"Surety verify\"]", Json.write(watched)));
    }
    return files;
  }

  private static String template(String path) {
    return Resources.text(Integration.class, path);
  }
}
