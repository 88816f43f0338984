package dev.surety.cli.init;

import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.config.Config;
import dev.surety.git.Checkout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/// `surety init`.
public final class InitCommand implements Command {
  private static final Flag ADD =
      Flag.value(
          "add",
          "NAME",
          "Also write an integration: github, gitlab, pre-commit or skill. May be repeated.");
  private static final Flag SOURCE =
      Flag.value(
          "source",
          "URL@REF",
          "The git repository, and its tag or commit, from which CI and pre-commit get Surety.");

  /// @param kept files that were there already, and were left as they are
  record Setup(List<String> written, List<String> kept, List<Offer> offers, List<String> next) {}

  record Offer(String name, String description, String command) {}

  @Override
  public Usage usage() {
    return new Usage(
        "init",
        "",
        "Write a surety.toml from what is detected, and offer the integrations. Commits nothing.",
        "surety init --add skill",
        ADD,
        SOURCE);
  }

  @Override
  public Exit run(Invocation call) {
    var repository = call.repository();
    if (repository.isBare()) {
      throw new UserError(
          "This repository has no checkout to write to", "Run `surety init` in a clone.");
    }
    var chosen =
        call.values(ADD).stream()
            .distinct()
            .map(name ->
                Integration.named(name)
                    .orElseThrow(() ->
                        call.misuse(
                            "--add must be github, gitlab, pre-commit or skill, not " + name)))
            .toList();
    var source = call.parsed(SOURCE, "an https URL, then @ and a tag or commit", Source::parse);
    var files = new LinkedHashMap<String, String>();
    try (var scratch = Scratch.create();
        var view = repository.writingObjectsTo(scratch.path())) {
      var tree = Checkout.working(view);
      files.put(Config.FILE_NAME, StarterSettings.of(tree, call.host()));
      chosen.forEach(integration -> files.putAll(integration.files(tree, source)));
    }
    var written = new ArrayList<String>();
    var kept = new ArrayList<String>();
    files.forEach((path, text) ->
        (WholeFile.create(repository.root().resolve(path), text) ? written : kept).add(path));
    var offers =
        Stream.of(Integration.values())
            .filter(integration -> !chosen.contains(integration))
            .map(integration ->
                new Offer(integration.id(), integration.description(), integration.command()))
            .toList();
    var next =
        chosen.stream()
            .map(integration -> integration.next(source, kept))
            .filter(step -> !step.isEmpty())
            .toList();
    var setup = new Setup(written, kept, offers, next);
    call.print(setup, out -> describe(setup, out));
    return Exit.OK;
  }

  private static void describe(Setup setup, Terminal out) {
    setup.written().forEach(path -> out.line("Wrote " + path + "."));
    setup.kept().forEach(path -> out.line("Kept your " + path + "."));
    out.line("Nothing was committed. `surety doctor` shows what is missing.");
    setup.next().forEach(step -> out.line("\n" + step));
    if (!setup.offers().isEmpty()) {
      out.line("\nYou can also add:");
      out.table(
          setup.offers().stream()
              .map(offer -> List.of("  " + offer.command(), offer.description()))
              .toList());
    }
  }
}
