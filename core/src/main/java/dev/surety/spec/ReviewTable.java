package dev.surety.spec;

import dev.surety.git.Commit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The `## Reviews` section of a spec's file: a view of the ledger, which nothing reads back.
public final class ReviewTable {
  private static final String NOTICE =
      "<!-- Written by Surety from the ledger. Editing it grants nothing. -->";

  private ReviewTable() {}

  /// The file with a fresh table. Its core, its line ends and any prose below the heading stay.
  public static String rewrite(String markdown, Reviews reviews) {
    var lines = markdown.lines().toList();
    int coreLines = Spec.parse(markdown).coreLines();
    var written = new ArrayList<>(lines.subList(0, coreLines));
    if (!written.getLast().isBlank()) {
      written.add("");
    }
    Collections.addAll(
        written,
        "## Reviews",
        "",
        NOTICE,
        "",
        "| Role | Verdict | Reviewer | Standing | Source | Hash | State |",
        "|---|---|---|---|---|---|---|");
    for (var entry : reviews.entries()) {
      var review = entry.review();
      written.add(
          Stream.of(
                  review.role(),
                  review.verdict(),
                  entry.reviewer().toString(),
                  entry.standing().label(),
                  review.source(),
                  Commit.abbreviate(review.hash()),
                  entry.state())
              .map(cell ->
                  cell.replaceAll("[\\\\|<>`*\\[\\]&]", "\\\\$0").replaceAll("[\\s\\p{Cc}]+", " "))
              .collect(Collectors.joining(" | ", "| ", " |")));
    }
    var prose = prose(lines.stream().skip(coreLines + 1L).toList());
    if (!prose.isEmpty()) {
      written.add("");
      written.addAll(prose);
    }
    var lineEnd = markdown.contains("\r\n") ? "\r\n" : "\n";
    return String.join(lineEnd, written) + lineEnd;
  }

  /// What people wrote below the heading: all but its underline, the notice and the table.
  private static List<String> prose(List<String> below) {
    var kept = new ArrayList<String>();
    boolean inTable = false;
    for (var line : below) {
      var bare = line.replace(" ", "");
      inTable = bare.startsWith(inTable ? "|" : "|Role|");
      boolean leading = kept.isEmpty() && bare.matches("-*");
      if (!inTable && !leading && !line.equals(NOTICE)) {
        kept.add(line);
      }
    }
    return kept.reversed().stream().dropWhile(String::isBlank).toList().reversed();
  }
}
