package dev.surety.spec;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.ledger.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/// A review that a model wrote elsewhere. It must say which stage and which text it judged.
public record ModelReport(String verdict, Optional<String> model) {
  static final String STAGE = "Stage";
  static final String HASH = "Reviewed packet SHA-256";
  private static final String RESULT = "PLAN_RESULT";

  public static ModelReport read(String text, String role, String hash) {
    var hint =
        "A report has the lines `"
            + STAGE
            + ": "
            + role
            + "`, `"
            + HASH
            + ": "
            + hash
            + "` and `"
            + RESULT
            + ": ACCEPT` or BLOCK.";
    var stages = values(text, STAGE);
    if (stages.size() != 1 || !List.of(role, "plan").containsAll(stages)) {
      throw new Refusal(
          "The report's stage is " + shown(stages) + ", not " + role + " or plan", hint);
    }
    var hashes = values(text, HASH);
    if (!hashes.equals(List.of(hash))) {
      throw new Refusal(
          "The report's hash is " + shown(hashes) + ", but the spec's is " + hash,
          "Have the model review what `surety spec packet` writes now. " + hint);
    }
    var verdicts = values(text, RESULT);
    if (verdicts.size() != 1 || !List.of(Review.ACCEPT, Review.BLOCK).containsAll(verdicts)) {
      throw new Refusal(
          "The report's result is " + shown(verdicts) + ", not one of ACCEPT and BLOCK", hint);
    }
    return new ModelReport(verdicts.getFirst(), values(text, "Model").stream().findFirst());
  }

  /// The model line of any name, so that two versions of one model are one family.
  public static String family(Config config, String model) {
    try {
      return Agents.family(config, model);
    } catch (UserError _) {
      var name = model.substring(model.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
      return Stream.of(name.split("\\P{L}+", -1))
          .filter(word -> !word.isEmpty())
          .findFirst()
          .orElse(Agent.UNKNOWN_FAMILY);
    }
  }

  /// The distinct values of a field, however the model decorated its line.
  private static List<String> values(String text, String field) {
    var label = field.toLowerCase(Locale.ROOT) + ":";
    return text.lines()
        .map(line -> line.replaceAll("[*`]|^[ #-]+", "").strip().toLowerCase(Locale.ROOT))
        .filter(line -> line.startsWith(label) && line.length() > label.length())
        .map(line -> line.substring(label.length()).strip())
        .distinct()
        .limit(3)
        .toList();
  }

  private static String shown(List<String> values) {
    return values.isEmpty() ? "missing" : String.join(" and ", values);
  }
}
