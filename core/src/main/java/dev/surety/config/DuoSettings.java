package dev.surety.config;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// `[duo]`, and what a Duo agent adds to `[agents]`: where flows are tried, and which.
public final class DuoSettings {
  public static final Setting<Optional<String>> SHADOW =
      Setting.optional(
          "duo.shadow",
          ValueType.TEXT.then(
              "a project's path without its server, such as \"group/shop-shadow\"",
              path ->
                  Optional.of(path).filter(text -> text.matches("\\w[\\w.+-]*(/\\w[\\w.+-]*)+"))),
          "The private, empty GitLab project in which flows are tried. It is created if it is missing.");

  public static final Setting<String> TRANSFER =
      new Setting<>(
          "duo.transfer",
          ValueType.oneOf("auto", "push", "api"),
          "auto",
          "How tasks reach the shadow: by git push, by the commits API, or (auto) by the API once a push has failed.");

  public static final Setting<Optional<String>> JOB =
      Setting.optional(
          "duo.job",
          ValueType.TEXT,
          "The job of .gitlab-ci.yml that runs the tests, whose image and scripts the shadow uses. Detected when absent.");

  public static final Setting<Optional<String>> IMAGE =
      Setting.optional(
          "duo.image",
          ValueType.TEXT,
          "The image for flows and the shadow's pipelines, in place of that job's.");

  public static final Setting<Optional<List<String>>> SETUP =
      Setting.optional(
          "duo.setup",
          ValueType.TEXTS,
          "The commands that prepare that image, in place of the job's before_script.");

  public static final Setting<Optional<List<String>>> SCRIPT =
      Setting.optional(
          "duo.script",
          ValueType.TEXTS,
          "The commands that run the tests there, in place of the job's script.");

  public static final Setting<Duration> POLL =
      new Setting<>(
          "duo.poll",
          ValueType.DURATION,
          Duration.ofSeconds(10),
          "The wait between two looks at a pipeline or a flow.");

  public static final Setting<Duration> PIPELINE_TIMEOUT =
      new Setting<>(
          "duo.pipeline_timeout",
          ValueType.DURATION,
          Duration.ofMinutes(30),
          "How long a task's pipeline may take to turn red.");

  public static final Setting<String> CLERK =
      new Setting<>(
          "duo.clerk", ValueType.TEXT, "surety-clerk", "The catalog's name for flows/clerk.yml.");

  public static final Setting<String> TAILOR =
      new Setting<>(
          "duo.tailor",
          ValueType.TEXT,
          "surety-tailor",
          "The catalog's name for flows/tailor.yml.");

  public static final Setting<Optional<String>> FLOW =
      Setting.optional(
          "agents.*.flow",
          ValueType.TEXT,
          "For the duo back end: a catalog flow's name or consumer id, or a built-in flow such as developer/v1."
              + " By default, fix_pipeline/v1 in the ci form and developer/v1 in the issue form.");

  public static final Setting<Optional<String>> FLOW_FILE =
      Setting.optional(
          "agents.*.flow_file",
          ValueType.TEXT,
          "For the duo back end: the path of the flow's definition, from the folder of surety.toml. Editing that file makes a verdict stale.");

  static final List<Setting<?>> ALL =
      List.of(
          SHADOW,
          TRANSFER,
          JOB,
          IMAGE,
          SETUP,
          SCRIPT,
          POLL,
          PIPELINE_TIMEOUT,
          CLERK,
          TAILOR,
          FLOW,
          FLOW_FILE);

  private DuoSettings() {}
}
