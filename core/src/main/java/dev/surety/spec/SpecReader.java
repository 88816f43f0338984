package dev.surety.spec;

import dev.surety.base.Secrets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/// Splits a spec into its sections, and lints it.
final class SpecReader {
  private static final String CRITERIA = "Acceptance criteria";
  private static final String NEGATIVES = "Negative cases";
  private static final List<String> SECTIONS =
      List.of("Outcome", "Scope", CRITERIA, NEGATIVES, "Risks", "Resource budget");

  private record Section(int line, List<Passage> passages) {}

  private final List<Problem> problems = new ArrayList<>();
  private final List<Problem> warnings = new ArrayList<>();
  private final List<Passage> preamble = new ArrayList<>();
  private final Map<String, Section> sections = new HashMap<>();

  Spec read(String markdown) {
    var lines =
        Normalizer.normalize(markdown.replace("\uFEFF", ""), Normalizer.Form.NFC)
            .lines()
            .map(String::stripTrailing)
            .toList();
    // With the heading added, every spec has one, unless an open fence or comment would swallow it.
    var blocks =
        Passage.children(
            Parser.builder()
                .extensions(List.of(TablesExtension.create()))
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .build()
                // Pasted text has spaces that do not break, which Markdown would not take for
                // spaces.
                .parse(String.join("\n", lines).replace('\u00A0', ' ') + "\n\n## Reviews\n"));
    var core = blocks.stream().takeWhile(block -> !isReviews(block)).toList();
    int coreLines = lines.size();
    if (core.size() == blocks.size()) {
      problems.add(
          new Problem(
              Passage.lineOf(blocks.getLast()), "This code fence or comment is never closed."));
    } else {
      coreLines = Math.min(coreLines, Passage.lineOf(blocks.get(core.size())) - 1);
      blocks.stream()
          .skip(core.size() + 1L)
          .filter(block -> block instanceof Heading && Passage.lineOf(block) <= lines.size())
          .forEach(heading ->
              problems.add(
                  new Problem(
                      Passage.lineOf(heading),
                      "This section is below ## Reviews, so no review covers it. Move it above.")));
    }
    split(core);
    reportStrayChecks(
        blocks.stream().skip(core.size()).flatMap(block -> Passage.in(block).stream()).toList());
    var body = sections.values().stream().flatMap(section -> section.passages().stream()).toList();
    var header = Header.read(preamble, body, problems);
    var checks = readSections(Math.max(1, coreLines));
    var text =
        lines.stream()
                .limit(coreLines)
                .dropWhile(String::isEmpty)
                .collect(Collectors.joining("\n"))
                .stripTrailing()
            + "\n";
    reportSecrets(String.join("\n", lines.subList(0, coreLines)));
    problems.sort(Comparator.comparingInt(Problem::line));
    return new Spec(text, coreLines, header, checks, List.copyOf(problems), List.copyOf(warnings));
  }

  private void split(List<Node> blocks) {
    var current = preamble;
    for (var block : blocks) {
      var passages = Passage.in(block);
      passages.forEach(passage -> problems.addAll(Placeholders.in(passage)));
      var known =
          SECTIONS.stream()
              .filter(name -> block instanceof Heading && name.equalsIgnoreCase(title(block)))
              .findFirst();
      if (block instanceof Heading heading
          && heading.getLevel() <= 2
          && (known.isPresent() || !sections.isEmpty())) {
        current =
            sections
                .computeIfAbsent(
                    known.orElse(""), _ -> new Section(Passage.lineOf(block), new ArrayList<>()))
                .passages();
      } else {
        current.addAll(passages);
      }
    }
  }

  private List<Check> readSections(int lastLine) {
    var reader = new CheckReader(problems, warnings);
    for (var name : SECTIONS) {
      var section = sections.get(name);
      if (section == null) {
        problems.add(new Problem(lastLine, "The section ## " + name + " is missing."));
      } else if (section.passages().isEmpty()) {
        problems.add(new Problem(section.line(), "The section ## " + name + " is empty."));
      } else if (name.equals(CRITERIA) || name.equals(NEGATIVES)) {
        reader.read(name.equals(CRITERIA) ? "AC" : "NEG", section.passages(), section.line());
      }
    }
    return reader.checks();
  }

  /// A check in any other place would silently go unverified.
  private void reportStrayChecks(List<Passage> belowReviews) {
    var others =
        sections.entrySet().stream()
            .filter(section -> !List.of(CRITERIA, NEGATIVES).contains(section.getKey()))
            .map(section -> section.getValue().passages());
    Stream.concat(Stream.of(preamble, belowReviews), others)
        .flatMap(List::stream)
        .filter(CheckReader::isCheck)
        .forEach(stray ->
            problems.add(
                new Problem(
                    stray.line(),
                    "Nothing verifies a check here. Move it under ## "
                        + CRITERIA
                        + " or ## "
                        + NEGATIVES
                        + ".")));
  }

  private void reportSecrets(String text) {
    for (var secret : Secrets.find(text).stream().limit(20).toList()) {
      int line = (int) text.substring(0, secret.start() + 1).lines().count();
      problems.add(
          new Problem(
              line,
              "This looks like a credential ("
                  + secret.kind()
                  + "). Take it out: a spec is copied into the ledger."));
    }
  }

  private static boolean isReviews(Node block) {
    return block instanceof Heading heading
        && heading.getLevel() == 2
        && title(block).equalsIgnoreCase("Reviews");
  }

  private static String title(Node heading) {
    var text = Passage.in(heading).stream().map(Passage::text).findFirst().orElse("");
    return text.replaceAll("[*_:]|^\\d+[.)]", "").replaceAll("\\s+", " ").strip();
  }
}
