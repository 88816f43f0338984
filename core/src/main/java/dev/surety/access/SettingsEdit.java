package dev.surety.access;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.base.Secrets;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.config.Config;
import dev.surety.git.Hunk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// An edit in one place of a settings file. Only its diff is ever printed or recorded, since the
/// rest of the file may hold credentials.
public record SettingsEdit(String before, String after) {
  /// As `git apply --unidiff-zero` reads it.
  @JsonValue
  public String unified() {
    var text = new StringBuilder();
    for (var hunk : Hunk.between(before, after)) {
      text.append(
          "@@ -%s +%s @@%s\n"
              .formatted(
                  range(hunk.oldStart(), hunk.removed().size()),
                  range(hunk.newStart(), hunk.added().size()),
                  heading(hunk)));
      hunk.removed().forEach(line -> text.append('-').append(line).append('\n'));
      hunk.added().forEach(line -> text.append('+').append(line).append('\n'));
    }
    var header =
        "--- %s\n+++ b/%s\n"
            .formatted(before.isEmpty() ? "/dev/null" : "a/" + Config.FILE_NAME, Config.FILE_NAME);
    return text.isEmpty() ? "" : Secrets.redact(header + text);
  }

  void requireFitting(Path file) {
    if (!TextInput.withoutByteOrderMark(content(file))
        .equals(TextInput.withoutByteOrderMark(before))) {
      throw new UserError(
          file + " has changed since the proposal was made", "Run `surety access tailor` again.");
    }
  }

  void applyTo(Path file) {
    var old = content(file);
    var mark = old.substring(0, old.length() - TextInput.withoutByteOrderMark(old).length());
    WholeFile.write(file, mark + TextInput.withoutByteOrderMark(after));
  }

  private static String content(Path file) {
    try {
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw new UserError(
          "Could not read " + file + " as UTF-8 text", "Apply the diff by hand.", e);
    }
  }

  private String heading(Hunk hunk) {
    return Hunk.lines(before).subList(0, hunk.oldStart()).reversed().stream()
        .map(String::strip)
        .filter(line -> line.startsWith("["))
        .findFirst()
        .map(line -> " " + line)
        .orElse("");
  }

  private static String range(int start, int count) {
    return (count == 0 ? start : start + 1) + "," + count;
  }
}
