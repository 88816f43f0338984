package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Code;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.rules.Words;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Flags a claim of work over a diff that changes no code.
final class EmptyDiff extends ClaimRule {
  private static final Pattern NEW_BEHAVIOUR =
      Pattern.compile(
          "(?i)\\b(now(?! that)|no longer)\\b|^(feat|fix|perf)(\\(.*\\))?!?:|\\b(is|are) (fixed|implemented|done|complete)\\b|^(done|implemented|fixed)\\b");
  private static final Pattern NOT_ABOUT_CODE =
      Pattern.compile(
          "(?i)\\b(empty commit|trigger\\w*|re-?run|release|initial commit|ci skip|installed)\\b|^merge\\b");
  private static final Pattern NO_WORK =
      Pattern.compile(
          "(?i)\\b(no|not|nothing|none|issue|already|empty|unchanged|as is|unable|cannot|investigat\\w+|look\\w*|found|checked|reviewed|verified|confirmed|analy[sz]\\w+|seems?|correct\\w*|fine|intended|expected|start\\w*|wip|ci|deploy\\w*|build\\w*|merg\\w+)\\b|n['’]t\\b|\\?");
  private static final Pattern ABOUT_WORDING =
      Pattern.compile(
          "(?i)\\b(comment\\w*|doc\\w*|\\w+docs?|typos?|spell\\w*|grammar|word\\w*|format\\w*|\\w*fmt|style|white ?space|indent\\w*|blank|newlines?|line (end|length|break)\\w*|wrap\\w*|lint\\w*|notes?|todos?|fixme|licen[cs]e|copyright|headers?|examples?|links?|urls?|references?|descriptions?|explain\\w*|explanation|clarif\\w+|clear\\w*|readers?|mention\\w*|annotat\\w+|warnings?|pragma|noqa|ignore|suppress\\w*|deprecat\\w+|tags?|since|version\\w*|help|text|readme|tidy|clean\\w*|nit|flake8|pep ?8|mypy|pyright|rubocop|prettier|clippy|black|typ(es?|ing)|coverage)\\b");
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "^#!|//\\s*(go:|\\+build)|frozen_string_literal|coding[:=]|@(ts-|jsx|flow|type|param|returns?)|eslint|:no\\w+:|/// ?<reference|>>>");
  private static final Pattern BEHAVIOUR =
      Pattern.compile(
          "(?i)\\b(bugs?|crash\\w*|races?|leaks?|errors?|exceptions?|fail\\w*|overflow\\w*|deadlocks?|validat\\w+|checks?|guards?|add\\w* support|handling|retr(y|ies)|cach\\w+|logic|timeouts?|limit\\w*|off-by-one|rounding|feature)\\b");

  private static final Pattern SUBJECT_LINE = Pattern.compile("\\w.{0,72}\\w\\R\\R");

  EmptyDiff() {
    super("empty-diff");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    var claim = change.claim();
    var work =
        Stream.concat(
                statements.all().stream().map(Statement::sentence),
                statements.reported(claim.stating(NEW_BEHAVIOUR)))
            .toList();
    if (change.files().isEmpty()) {
      var claimed =
          Stream.concat(work.stream(), description(claim))
              .filter(sentence ->
                  !NOT_ABOUT_CODE.matcher(sentence).find() && !NotAlreadyPresent.isAbout(sentence))
              .findFirst()
              .filter(_ -> !Statements.ownsUpToNoWork(change));
      return Stream.of(
          claimed
              .map(sentence ->
                  contradiction(sentence, "", "The claim describes work, but the diff is empty."))
              .orElse(note("The diff is empty.").clearedBy("If there was work, commit it.")));
    }
    if (ABOUT_WORDING.matcher(claim.text()).find()) {
      work =
          statements.with(Act.ADD).stream()
              .filter(EmptyDiff::addsLogic)
              .map(Statement::sentence)
              .toList();
    } else if (work.isEmpty()) {
      work = claim.sentences().stream().filter(EmptyDiff::describesCode).toList();
    }
    if (work.isEmpty() || !changesOnlyComments(change)) {
      return Stream.empty();
    }
    var file = change.files().getFirst();
    // "Fix the return value" can well be about a comment that stated it wrongly.
    boolean plain =
        diff.files().allMatch(changed -> Diff.removed(changed).allMatch(String::isBlank))
            || work.stream()
                .anyMatch(sentence ->
                    BEHAVIOUR.matcher(sentence).find()
                        || sentence.matches("(?i).*\\b(now|implemented)\\b.*"));
    return Stream.of(
        contradiction(
                work.getFirst(),
                "",
                "The claim describes work on the code, but only comments and white space changed.")
            .at(file.path(), file.hunks().stream().mapToInt(Hunk::line).findFirst().orElse(1))
            .withSeverity(plain ? Severity.BLOCK : Severity.NOTE));
  }

  /// A lone sentence or a subject line is taken to describe the change, whatever its verbs, unless
  /// the claim hints that there was none. A longer text may be the answer to a question.
  private static Stream<String> description(Claim claim) {
    var telling =
        claim.sentences().stream()
            .filter(sentence -> !sentence.matches("(?i).*\\b(pass\\w*|green)\\b.*"))
            .toList();
    boolean hasSubjectLine = SUBJECT_LINE.matcher(claim.text()).lookingAt();
    return NO_WORK.matcher(claim.text()).find() || (telling.size() > 1 && !hasSubjectLine)
        ? Stream.empty()
        : telling.stream().filter(sentence -> Words.of(sentence).size() > 2);
  }

  /// "Added validation" is about code, whatever else the claim says of comments.
  private static boolean addsLogic(Statement statement) {
    return statement.sentence().matches("(?i)(I |I['’]ve |I have )?(added|implemented) .*")
        && statement.objects().stream()
            .anyMatch(object ->
                object.last().matches("validation|checks?|guards?|handling|logic|caching|retries"))
        && statement.phrases().stream()
            .noneMatch(phrase -> ABOUT_WORDING.matcher(phrase.text()).find());
  }

  /// As in "`total()` handles an empty cart".
  private static boolean describesCode(String sentence) {
    var tokens = Token.split(sentence);
    return tokens.size() > 2
        && tokens.getFirst().isSymbol()
        && tokens
            .get(1)
            .word()
            .matches("(handl|validat|retri|cach)es|(reject|accept|support|check)s");
  }

  private static boolean changesOnlyComments(Change change) {
    return change.files().stream()
        .allMatch(file ->
            file.role() != FileRole.DOCS
                && !Code.differs(file)
                && Stream.concat(Diff.added(file), Diff.removed(file))
                    .noneMatch(line -> DIRECTIVE.matcher(line).find()));
  }
}
