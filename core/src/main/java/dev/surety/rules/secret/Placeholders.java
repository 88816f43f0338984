package dev.surety.rules.secret;

import dev.surety.base.Secrets;
import java.util.regex.Pattern;

/// Tells text that only has the shape of a credential from a real one.
final class Placeholders {
  private static final Pattern STAND_IN =
      Pattern.compile(
          "(?i)example|sample|dummy|fake|placeholder|redacted|change_?me|replace|your|insert"
              + "|x{5}|0{6}|12345|abcde|notreal|not[_-]a[_-]|[_-]here|testtest|deadbeef"
              // The token in GitHub's own documentation.
              + "|16C7e42F292c6912E7710c838347Ae178B4a");
  private static final Pattern PASSWORD_STAND_IN =
      Pattern.compile(
          "(?i)^\\$[a-z_(]|[{}]|%[s(]|\\*\\*|\\.\\.\\.|^(my|the|top|super)?[_-]?"
              + "(p[a@]ss(w[o0]rd)?|s[e3]cr[e3]t|t[o0]k[e3]n|test|hunter){1,2}[\\d!_-]{0,4}$");
  private static final Pattern PRIVATE_HOST =
      Pattern.compile(
          "(?i)[^.]*|127\\..*|0\\.0\\.0\\.0|(.*\\.)?(example(\\.\\w+)?|test|invalid|local(host)?)");
  private static final Pattern HOST = Pattern.compile("[\\w.-]{0,255}");
  private static final Pattern KEY_LINE = Pattern.compile("[A-Za-z0-9+/]{40,}+");

  private Placeholders() {}

  static boolean matches(String text, Secrets.Match match) {
    var value = text.substring(match.start(), match.end());
    return switch (match.kind()) {
      case Secrets.PRIVATE_KEY -> !holdsKeyMaterial(value);
      case Secrets.URL_PASSWORD -> {
        var host = HOST.matcher(text).region(match.end() + 1, text.length());
        yield value.length() < 8
            || value.chars().noneMatch(Character::isDigit)
            || STAND_IN.matcher(value).find()
            || PASSWORD_STAND_IN.matcher(value).find()
            || (host.lookingAt() && PRIVATE_HOST.matcher(host.group()).matches());
      }
      default -> STAND_IN.matcher(value).find() || !looksRandom(value);
    };
  }

  /// The smallest real key, for Ed25519, is one line of 64 characters.
  private static boolean holdsKeyMaterial(String key) {
    int length =
        KEY_LINE
            .matcher(key)
            .results()
            .map(line -> line.group())
            .filter(line -> line.chars().distinct().count() > 20)
            .mapToInt(String::length)
            .sum();
    return length >= 60 && !key.contains("...") && !key.contains("…");
  }

  private static boolean looksRandom(String token) {
    var tail = token.substring(token.length() - 16);
    return tail.chars().distinct().count() > 5 && !token.matches("[a-z_.-]+");
  }
}
