package dev.surety.sandbox;

import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Words made safe for a POSIX shell's command line.
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private Shell() {}

  public static String quote(Object word) {
    var text = word.toString();
    return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  public static String line(Collection<?> words) {
    return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
  }
}
