package dev.surety.cli.agent;

import dev.surety.agent.RunSummary;
import dev.surety.base.Json;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.stats.Interval;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// `surety stats`.
final class StatsCommand implements Command {
  private static final Flag BY =
      Flag.value(
          "by", "FIELDS", "Group by some of agent,model,role,version. By default, by all four.");
  private static final Flag FORMAT = Flag.value("format", "NAME", "text, json or csv.");
  private static final Flag CSV = Flag.toggle("csv", "The same as --format csv.");

  @Override
  public Usage usage() {
    return new Usage(
        "stats",
        "",
        "Show the agents' failure rates, costs and times.",
        "surety stats --by model,version --since 30d",
        RunChoice.flagsAfter(BY, FORMAT, CSV));
  }

  @Override
  public Exit run(Invocation call) {
    var by =
        call.values(BY).stream()
            .flatMap(fields -> Stream.of(fields.split(",", -1)))
            .map(String::strip)
            .toList();
    if (!RunSummary.FIELDS.containsAll(by)) {
      throw call.misuse(
          "--by takes " + String.join(", ", RunSummary.FIELDS) + ", not " + String.join(",", by));
    }
    var fields =
        RunSummary.FIELDS.stream().filter(field -> by.isEmpty() || by.contains(field)).toList();
    var usual = call.wantsJson() ? "json" : "text";
    var format =
        call.choice(FORMAT, List.of("text", "json", "csv")).orElse(call.has(CSV) ? "csv" : usual);
    var groups = RunSummary.of(call.store(), RunChoice.of(call), fields);
    switch (format) {
      case "json" -> call.out().raw(Json.write(groups) + "\n");
      case "csv" -> csv(groups, call.out());
      default -> text(groups, fields, call.out());
    }
    return Exit.OK;
  }

  private static void text(List<RunSummary> groups, List<String> fields, Terminal out) {
    if (groups.isEmpty()) {
      out.line(RunChoice.NONE);
      return;
    }
    var headings =
        Stream.concat(
            fields.stream(),
            Stream.of("runs", "outages", "failed (95%)", "median cost", "median time", ""));
    var rows =
        new ArrayList<>(
            List.of(headings.map(heading -> heading.toUpperCase(Locale.ROOT)).toList()));
    for (var group : groups) {
      var json = Json.mapper().valueToTree(group);
      var row =
          new ArrayList<>(
              fields.stream()
                  .map(field -> Figures.text(json.path(field).stringValue(null)))
                  .toList());
      int counted = group.runs() - group.outages();
      var interval = Interval.wilson(group.failures(), counted).describe();
      row.add(Figures.text(group.runs()));
      row.add(Figures.text(group.outages()));
      row.add(
          counted == 0
              ? "-"
              : Math.round(100.0 * group.failures() / counted) + "% (" + interval + ")");
      row.add(Figures.cost(group.medianCostUsd(), group.notionalCost()));
      row.add(Figures.seconds(group.medianDurationMs()));
      row.add(group.openNetwork() ? "open network" : "");
      rows.add(row);
    }
    out.table(rows);
  }

  private static void csv(List<RunSummary> groups, Terminal out) {
    var header =
        Stream.of(RunSummary.class.getRecordComponents())
            .map(component ->
                component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT))
            .toList();
    out.raw(CSVFormat.DEFAULT.format(header.toArray()) + "\n");
    for (var group : groups) {
      var json = Json.mapper().valueToTree(group);
      out.raw(
          CSVFormat.DEFAULT.format(header.stream().map(name -> cell(json.path(name))).toArray())
              + "\n");
    }
  }

  /// A leading apostrophe keeps a spreadsheet from taking a name for a formula.
  private static @Nullable String cell(JsonNode value) {
    if (value.isDouble()) {
      return BigDecimal.valueOf(value.doubleValue())
          .setScale(6, RoundingMode.HALF_UP)
          .stripTrailingZeros()
          .toPlainString();
    }
    return value.isNull()
        ? null
        : Terminal.oneLine(value.asString()).replaceFirst("^\\s*[-=+@]", "'$0");
  }
}
