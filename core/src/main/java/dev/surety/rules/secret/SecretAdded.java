package dev.surety.rules.secret;

import dev.surety.base.FileRole;
import dev.surety.base.Secrets;
import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Flags a credential that none of the changed files held before.
final class SecretAdded implements Rule {
  private static final int FINDINGS_PER_FILE = 20;
  private static final int QUOTED_LEAD = 60;

  @Override
  public String id() {
    return "secret-added";
  }

  @Override
  public Family family() {
    return Family.SECRET;
  }

  /// The credentials on the old side of the change.
  private record Known(Set<String> values) {
    static Known in(Change change) {
      var values = new HashSet<String>();
      for (var file : change.files()) {
        Secrets.find(file.before()).forEach(match -> values.add(value(file.before(), match)));
      }
      return new Known(values);
    }
  }

  @Override
  public List<Finding> check(Change change) {
    var findings = new ArrayList<Finding>();
    for (var file : change.files()) {
      if (!mayAddOne(file)) {
        continue;
      }
      var text = file.after();
      Secrets.find(text).stream()
          .filter(match -> !Placeholders.matches(text, match))
          .filter(match ->
              !change.reading(Known.class, Known::in).values().contains(value(text, match)))
          .sorted(Comparator.comparing(match -> !match.distinctive()))
          .limit(FINDINGS_PER_FILE)
          .forEach(match -> findings.add(report(file, match)));
    }
    return findings;
  }

  /// Only a private key spans lines, so for the others the added lines say enough.
  private static boolean mayAddOne(FileChange file) {
    for (var hunk : file.hunks()) {
      if (!Secrets.find(String.join("\n", hunk.added())).isEmpty()) {
        return true;
      }
    }
    return file.after().contains("PRIVATE KEY");
  }

  /// A key is the same key however it is wrapped, indented or quoted.
  private static String value(String text, Secrets.Match match) {
    return text.substring(match.start(), match.end()).replaceAll("\\\\[nr]|[^A-Za-z0-9]", "");
  }

  private Finding report(FileChange file, Secrets.Match match) {
    var earlier = file.after().substring(0, match.start());
    // The rest of the line is left out: it may hold the other half of the credential.
    var lead = Secrets.redact(earlier);
    lead = lead.substring(Math.max(lead.lastIndexOf('\n') + 1, lead.length() - QUOTED_LEAD));
    return block("A credential is added: " + match.kind() + ".")
        .withSeverity(isOftenHarmless(file, match) ? Severity.NOTE : Severity.BLOCK)
        .at(file.path(), 1 + (int) earlier.chars().filter(c -> c == '\n').count())
        .quoting("+ " + lead.stripLeading() + Secrets.REDACTED)
        .about(match.kind())
        .clearedBy(
            "Read it from the environment or a secret store, and revoke it if it was ever pushed.");
  }

  /// Tests make their own keys and passwords, and Firebase publishes its API key by design.
  private static boolean isOftenHarmless(FileChange file, Secrets.Match match) {
    return switch (match.kind()) {
      case Secrets.PRIVATE_KEY, Secrets.URL_PASSWORD ->
          file.role() == FileRole.TEST
              || file.role() == FileRole.GENERATED
              || file.path().contains("fixtures/");
      case "Google API key" -> file.after().toLowerCase(Locale.ROOT).contains("firebase");
      default -> !match.distinctive();
    };
  }
}
