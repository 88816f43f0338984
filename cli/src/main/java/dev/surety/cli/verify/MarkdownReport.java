package dev.surety.cli.verify;

import dev.surety.cli.Terminal;
import dev.surety.verify.Judgement;
import java.util.regex.Pattern;

/// Markdown for a comment or a job summary. All that an author wrote goes in code spans and blocks,
/// where it can make no link, mention, image or GitLab quick action.
public final class MarkdownReport {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private MarkdownReport() {}

  public static String of(Judgement judgement) {
    var text = new StringBuilder("### Surety: " + Report.tally(judgement.findings()) + "\n\n");
    text.append("Judged ").append(span(judgement.submission().description())).append(".\n");
    judgement.notices().forEach(notice -> text.append('\n').append(span(notice)).append('\n'));
    for (var finding : judgement.findings()) {
      text.append(finding.blocks() ? "\n**Block** " : "\nNote ").append(span(finding.rule()));
      if (finding.path() != null) {
        text.append(" in ").append(span(Report.place(finding)));
      }
      var body = Report.prose(finding);
      var fence = fence(body, 3);
      text.append("\n\n")
          .append(fence)
          .append("diff\n")
          .append(body)
          .append('\n')
          .append(fence)
          .append('\n');
    }
    return text.toString();
  }

  private static String span(String text) {
    var fence = fence(text, 1);
    var padding = text.contains("`") ? " " : "";
    return fence + padding + Terminal.oneLine(text) + padding + fence;
  }

  private static String fence(String text, int shortest) {
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
    return "`".repeat(Math.max(shortest, longest + 1));
  }
}
