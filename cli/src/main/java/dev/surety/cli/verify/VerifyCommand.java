package dev.surety.cli.verify;

import dev.surety.base.FileRole;
import dev.surety.base.Glob;
import dev.surety.base.Parallel;
import dev.surety.base.Scratch;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.rules.Claim;
import dev.surety.rules.Rules;
import dev.surety.rules.Tuning;
import dev.surety.verify.CurrentWork;
import dev.surety.verify.Judgement;
import dev.surety.verify.Range;
import dev.surety.verify.Submission;
import dev.surety.verify.Verifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/// `surety verify`.
final class VerifyCommand implements Command {
  private static final Flag CLAIM =
      Flag.value(
          "claim", "TEXT", "What the author says was done. By default, the commit messages.");
  private static final Flag CLAIM_FILE =
      Flag.value("claim-file", "FILE", "Read the claim from FILE, or from standard input for -.");
  private static final Flag STAGED =
      Flag.toggle("staged", "Judge what is staged, as a pre-commit hook should.");
  private static final Flag EACH =
      Flag.toggle("each", "Judge each first-parent commit of BASE..HEAD on its own.");
  private static final Flag SCOPE =
      Flag.value("scope", "GLOB", "Block changes outside these paths. May be repeated.");
  private static final Flag FORMAT =
      Flag.value("format", "NAME", "text, json, sarif, markdown, github or gitlab.");
  private static final int CLAIM_LIMIT_IN_MEGABYTES = 1;

  /// More than most machines need for their cores: results keep their order, so one slow commit
  /// holds up those behind it. More still would cost memory.
  private static final int COMMITS_AT_ONCE = 4;

  /// In the order they apply: a pull request's comment comes last, to hold every finding.
  private static final List<VerifyOption> OPTIONS =
      List.of(new RunOption(), new OpinionOption(), new PullRequestOption());

  @Override
  public Usage usage() {
    var flags = new ArrayList<>(List.of(CLAIM, CLAIM_FILE, STAGED, EACH, SCOPE, FORMAT));
    OPTIONS.forEach(option -> flags.addAll(option.flags()));
    return new Usage(
        "verify",
        "[REV | BASE..HEAD]",
        "Judge a change against its author's claim.",
        "surety verify main..HEAD --claim \"Added retries, with tests\"",
        flags);
  }

  @Override
  public Exit run(Invocation call) {
    // The rules compile their patterns while this thread waits for git.
    var _ = Parallel.start(() -> Rules.ALL.size() + FileRole.values().length);
    refuseTogether(call, CLAIM, CLAIM_FILE);
    Stream.of(CLAIM, CLAIM_FILE, STAGED).forEach(flag -> refuseTogether(call, EACH, flag));
    if (call.has(STAGED) && !call.operands().isEmpty()) {
      throw call.misuse("--staged takes no revision");
    }
    var format = call.choice(FORMAT, Report.formats()).orElse(call.wantsJson() ? "json" : "text");
    var report = Report.in(format, call.out(), call.has(EACH));
    var verifier =
        new Verifier(call.configOverride(), call.values(SCOPE).stream().map(Glob::new).toList());
    var options =
        OPTIONS.stream().filter(option -> option.flags().stream().anyMatch(call::has)).toList();
    boolean blocked;
    if (call.operands().isEmpty() || !options.isEmpty()) {
      try (var objects = Scratch.create();
          var writable = call.repository().writingObjectsTo(objects.path())) {
        blocked = judge(call, writable, verifier, options, report);
      }
    } else {
      blocked = judge(call, call.repository(), verifier, options, report);
    }
    report.finish();
    return blocked ? Exit.REFUSED : Exit.OK;
  }

  private static boolean judge(
      Invocation call,
      Repository repository,
      Verifier verifier,
      List<VerifyOption> options,
      Report report) {
    boolean blocked = false;
    var judgements =
        call.has(EACH)
            ? each(call, repository, verifier)
            : Stream.of(one(call, repository, verifier, options));
    for (var iterator = judgements.iterator();
        iterator.hasNext() && !(blocked && call.out().isClosed()); ) {
      if (call.out().isClosed()) {
        throw new UserError(
            "The output was closed before every commit was judged",
            "Read all of it, or send it to a file.");
      }
      var judgement = iterator.next();
      Tuning.requireKnownNames(judgement.change().config(), RuleBook::ids);
      for (var option : options) {
        judgement = option.refine(call, judgement);
      }
      report.add(judgement);
      blocked |= judgement.blocks();
    }
    return blocked;
  }

  private static Stream<Judgement> each(Invocation call, Repository repository, Verifier verifier) {
    var range =
        call.operands().stream()
            .findFirst()
            .flatMap(text -> Range.parse(repository, text))
            .orElseThrow(() -> call.misuse("--each needs a range, BASE..HEAD"));
    return range.firstParents(repository).stream()
        .gather(
            Gatherers.mapConcurrent(
                COMMITS_AT_ONCE,
                id ->
                    verifier.judge(
                        Submission.of(repository, repository.commit(id)), Optional.empty())));
  }

  private static Judgement one(
      Invocation call, Repository repository, Verifier verifier, List<VerifyOption> options) {
    var given =
        call.value(CLAIM)
            .or(() -> call.value(CLAIM_FILE).map(file -> call.read(file, CLAIM_LIMIT_IN_MEGABYTES)))
            .map(Claim::new);
    var offer =
        options.stream().flatMap(option -> option.offer(call, repository).stream()).findFirst();
    var submission =
        offer
            .map(VerifyOption.Offer::submission)
            .orElseGet(() -> choose(call, repository, verifier));
    var judgement =
        verifier.judge(submission, given.or(() -> offer.map(VerifyOption.Offer::claim)));
    return verifier.override().isEmpty() && settingsDiffer(repository, judgement.change().before())
        ? judgement.withNotice(
            "The settings come from the base commit, and your surety.toml differs. To use yours, pass --config surety.toml.")
        : judgement;
  }

  private static Submission choose(Invocation call, Repository repository, Verifier verifier) {
    if (!call.operands().isEmpty()) {
      return Submission.named(repository, call.operands().getFirst());
    }
    return call.has(STAGED)
        ? CurrentWork.staged(repository)
        : CurrentWork.choose(repository, verifier.override());
  }

  private static boolean settingsDiffer(Repository repository, Tree base) {
    var file = repository.root().resolve(Config.FILE_NAME);
    try {
      var mine = Files.isRegularFile(file) ? TextInput.read(file, 1) : "";
      return !repository.isBare()
          && !mine.replace("\r\n", "\n").equals(base.text(Config.FILE_NAME).orElse(""));
    } catch (UserError _) {
      // The base's could be read, so this one is not the same.
      return true;
    }
  }

  private static void refuseTogether(Invocation call, Flag one, Flag other) {
    if (call.has(one) && call.has(other)) {
      throw call.misuse("--" + one.name() + " and --" + other.name() + " cannot be used together");
    }
  }
}
