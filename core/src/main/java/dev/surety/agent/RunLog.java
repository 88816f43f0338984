package dev.surety.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Json;
import dev.surety.base.Secrets;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// A run's transcript, written line by line with secrets removed.
final class RunLog implements AutoCloseable {
  private static final long LIMIT = 32 << 20;
  private static final int SHORTEST_SECRET = 5;
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)key|token|secret|passw|credential|headers|auth|cookie");
  private static final Pattern URL_PASSWORD = Pattern.compile("://[^/:@\\s]*:([^/@\\s]+)@");
  private static final Pattern KEY_START =
      Pattern.compile("^\\W*-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\\s*$");

  /// Longest first, so that a secret which holds another goes whole.
  private final Set<String> secrets =
      new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(text -> text));

  private final Writer file;
  private long size;
  private boolean inPrivateKey;

  RunLog(Path path) throws IOException {
    Files.createDirectories(path.getParent());
    Files.createFile(
        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    file = new OutputStreamWriter(Files.newOutputStream(path), UTF_8);
  }

  synchronized void hide(String secret) {
    if (secret.length() >= SHORTEST_SECRET) {
      var escaped = Json.write(secret);
      secrets.add(secret);
      secrets.add(escaped.substring(1, escaped.length() - 1));
    }
  }

  /// Hides a variable or a field if its name suggests a credential, and any password in a URL.
  void hide(String name, String value) {
    if (SECRET_NAME.matcher(name).find()) {
      hide(value);
    }
    hidePasswords(value);
  }

  /// Hides the credentials among a CLI's settings.
  void hideFields(JsonNode settings) {
    settings.forEachEntry((name, value) -> {
      hide(name.replace("env_key", ""), value.isString() ? value.stringValue() : "");
      hideFields(value);
    });
  }

  void hidePasswords(String value) {
    URL_PASSWORD.matcher(value).results().forEach(password -> hide(password.group(1)));
  }

  synchronized String redact(String text) {
    var redacted = text;
    for (var secret : secrets) {
      redacted = redacted.replace(secret, "[redacted]");
    }
    return Secrets.redact(redacted);
  }

  synchronized void line(String text) {
    if (size > LIMIT) {
      return;
    }
    // A key's body spans lines that do not look like a secret one at a time.
    inPrivateKey = inPrivateKey && text.matches("\\W*+[\\w+/=]*+\\s*+|[\\w-]++: .*");
    var kept = inPrivateKey ? "[redacted]" : redact(text);
    inPrivateKey |= KEY_START.matcher(text).matches();
    size += kept.length() + 1;
    try {
      file.write(kept + (size > LIMIT ? "\n[the rest is left out]\n" : "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized void flush() {
    try {
      file.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    size = Long.MAX_VALUE;
    file.close();
  }
}
