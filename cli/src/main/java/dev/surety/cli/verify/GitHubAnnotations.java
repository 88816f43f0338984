package dev.surety.cli.verify;

import dev.surety.verify.Judgement;

/// GitHub Actions' workflow commands, which pin findings to lines.
final class GitHubAnnotations {
  private GitHubAnnotations() {}

  static String of(Judgement judgement) {
    var text = new StringBuilder();
    for (var finding : judgement.findings()) {
      text.append(finding.blocks() ? "::error " : "::notice ");
      if (finding.path() != null) {
        text.append("file=").append(property(finding.path())).append(',');
      }
      if (finding.line() != null) {
        text.append("line=").append(finding.line()).append(',');
      }
      text.append("title=").append(property("Surety " + finding.rule()));
      text.append("::").append(data(Report.prose(finding))).append('\n');
    }
    judgement
        .notices()
        .forEach(
            notice -> text.append("::notice title=Surety::").append(data(notice)).append('\n'));
    return text.append(Report.tally(judgement.findings())).append(".\n").toString();
  }

  private static String data(String text) {
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
